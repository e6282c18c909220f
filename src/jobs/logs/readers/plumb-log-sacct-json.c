/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The output of "sacct --json", or the jobs that were taken out of it. Releases differ in whether a
 * number stands alone or in an object, and in whether a job has one state or a list. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "jobs/logs/readers/plumb-log-json.h"
#include "jobs/logs/readers/plumb-log-slurm.h"

/* What is gathered beside the columns of a row. */
enum
{
  TEXT_RETURN_CODE = PLUMB_SLURM_N_COLUMNS,
  TEXT_SIGNAL,
  TEXT_ARRAY,
  TEXT_TASK,
  TEXT_HAS_TASK,
  TEXT_WAITING_TASKS,
  TEXT_RESOURCE_TYPE,
  TEXT_RESOURCE_NAME,
  TEXT_RESOURCE_COUNT,
  N_TEXTS,
};

static const struct
{
  const char *path;
  guint text;
} MEMBERS[] = {
  { "job_id", PLUMB_SLURM_RAW_ID },
  { "cluster", PLUMB_SLURM_CLUSTER },
  { "partition", PLUMB_SLURM_PARTITION },
  { "account", PLUMB_SLURM_ACCOUNT },
  { "group", PLUMB_SLURM_GROUP },
  { "user", PLUMB_SLURM_USER },
  { "time/submission", PLUMB_SLURM_SUBMIT },
  { "time/start", PLUMB_SLURM_START },
  { "time/end", PLUMB_SLURM_END },
  { "state/current", PLUMB_SLURM_STATE },
  { "nodes", PLUMB_SLURM_NODE_LIST },
  { "allocation_nodes", PLUMB_SLURM_NODES },
  { "required/CPUs", PLUMB_SLURM_REQUESTED_CPUS },
  { "exit_code/return_code", TEXT_RETURN_CODE },
  { "exit_code/signal/id", TEXT_SIGNAL },
  { "exit_code/signal/signal_id", TEXT_SIGNAL },
  { "array/job_id", TEXT_ARRAY },
  { "array/task_id", TEXT_TASK },
  { "array/task_id/set", TEXT_HAS_TASK },
  { "array/task", TEXT_WAITING_TASKS },
  { "tres/allocated/type", TEXT_RESOURCE_TYPE },
  { "tres/allocated/name", TEXT_RESOURCE_NAME },
  { "tres/allocated/count", TEXT_RESOURCE_COUNT },
  { "tres/requested/type", TEXT_RESOURCE_TYPE },
  { "tres/requested/name", TEXT_RESOURCE_NAME },
  { "tres/requested/count", TEXT_RESOURCE_COUNT },
};

typedef struct
{
  PlumbLogJson *json;
  GString *texts[N_TEXTS];
} State;

static gboolean
recognise (PlumbSlice head, const PlumbLogOptions *options)
{
  head = plumb_slice_trim (head);

  return (plumb_slice_starts_with (head, "{") || plumb_slice_starts_with (head, "["))
         && !plumb_slice_contains (head, "\"job_state\"")
         && ((plumb_slice_contains (head, "\"job_id\"")
              && plumb_slice_contains (head, "\"submission\""))
             || plumb_slice_contains (head, "\"allocation_nodes\""));
}

static void
on_value (PlumbSlice path, PlumbSlice text, gpointer user_data)
{
  const State *state = ((PlumbLogReader *) user_data)->state;

  plumb_slice_skip (&path, "jobs/");
  if (plumb_slice_starts_with (path, "steps/"))
    return;

  for (gsize i = 0; i < G_N_ELEMENTS (MEMBERS); i++)
    {
      PlumbSlice rest = path;

      /* A flag such as REQUEUED follows the state that it overrules. */
      if (plumb_slice_skip (&rest, MEMBERS[i].path)
          && (rest.length == 0 || plumb_slice_is (rest, "/number"))
          && (MEMBERS[i].text != PLUMB_SLURM_STATE || plumb_slurm_is_state (text)))
        g_string_append_len (g_string_truncate (state->texts[MEMBERS[i].text], 0), text.data,
                             (gssize) text.length);
    }
}

static void
forget (const State *state, guint first_text)
{
  for (guint i = first_text; i < N_TEXTS; i++)
    g_string_truncate (state->texts[i], 0);
}

static void
add_resource (const State *state, PlumbSlurmColumn column)
{
  const GString *name = state->texts[TEXT_RESOURCE_NAME];

  g_string_append_printf (state->texts[column], "%s%s%s=%s,", state->texts[TEXT_RESOURCE_TYPE]->str,
                          name->len > 0 ? "/" : "", name->str,
                          state->texts[TEXT_RESOURCE_COUNT]->str);
  forget (state, TEXT_RESOURCE_TYPE);
}

static void
spell_task_id (GString *const *texts)
{
  const char *array = texts[TEXT_ARRAY]->str;

  if (*array == '\0' || *array == '0')
    return;

  if (texts[TEXT_WAITING_TASKS]->len > 0)
    g_string_printf (texts[PLUMB_SLURM_ID], "%s_[%s]", array, texts[TEXT_WAITING_TASKS]->str);
  else if (!g_str_equal (texts[TEXT_HAS_TASK]->str, "false"))
    g_string_printf (texts[PLUMB_SLURM_ID], "%s_%s", array, texts[TEXT_TASK]->str);
}

static void
add_job (PlumbLogReader *reader)
{
  const State *state = reader->state;
  GString *const *texts = state->texts;
  PlumbSlurmRow row;

  spell_task_id (texts);
  g_string_printf (texts[PLUMB_SLURM_EXIT_CODE], "0%s:0%s", texts[TEXT_RETURN_CODE]->str,
                   texts[TEXT_SIGNAL]->str);
  for (PlumbSlurmColumn column = 0; column < PLUMB_SLURM_N_COLUMNS; column++)
    row.cells[column] = (PlumbSlice){ texts[column]->str, texts[column]->len };

  if (texts[PLUMB_SLURM_RAW_ID]->len > 0 && !plumb_slurm_read_row (reader, &row))
    plumb_log_summary_add_unknown (reader->summary, reader->summary->n_lines,
                                   row.cells[PLUMB_SLURM_RAW_ID]);
  forget (state, 0);
}

static void
on_object_end (PlumbSlice path, gpointer user_data)
{
  PlumbLogReader *reader = user_data;

  plumb_slice_skip (&path, "jobs/");
  if (path.length == 0 || plumb_slice_is (path, "jobs"))
    add_job (reader);
  else if (plumb_slice_is (path, "tres/allocated"))
    add_resource (reader->state, PLUMB_SLURM_TRES);
  else if (plumb_slice_is (path, "tres/requested"))
    add_resource (reader->state, PLUMB_SLURM_REQUESTED_TRES);
}

static gboolean
prepare (PlumbLogReader *reader, PlumbSlice beginning, GError **error)
{
  static const PlumbLogJsonHandler handler = { on_value, on_object_end };
  State *state = reader->state;

  state->json = plumb_log_json_new (&handler, reader);
  for (guint i = 0; i < N_TEXTS; i++)
    state->texts[i] = g_string_new (NULL);
  return TRUE;
}

static void
read_text (PlumbLogReader *reader, PlumbSlice text)
{
  const State *state = reader->state;

  if (!plumb_log_json_feed (state->json, text))
    g_set_error_literal (&reader->error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                         _ ("The JSON is damaged, or nested too deeply"));
  reader->is_inside_record = plumb_log_json_is_inside_object (state->json);
}

static void
clear (PlumbLogReader *reader)
{
  State *state = reader->state;

  for (guint i = 0; state->json != NULL && i < N_TEXTS; i++)
    g_string_free (state->texts[i], TRUE);
  g_clear_pointer (&state->json, plumb_log_json_free);
}

const PlumbLogFormat plumb_log_format_sacct_json = {
  .name = "sacct-json",
  .title = N_ ("Slurm accounting in JSON"),
  .is_from_scheduler = TRUE,
  .state_size = sizeof (State),
  .recognise = recognise,
  .prepare = prepare,
  .read_text = read_text,
  .clear = clear,
};
