/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/readers/plumb-log-slurm.h"

#include "jobs/logs/readers/plumb-log-values.h"

#define MIN_SHORTENED_STATE_BYTES 4
#define MAX_TASKS_IN_ROW 100000
#define MAX_TASK_ID_BYTES 48

typedef struct
{
  const char *name;
  PlumbEventKind kind; /* The last event of a row. */
  const char *outcome;
  PlumbStop stop;
} JobState;

static const JobState JOB_STATES[] = {
  { "COMPLETED", PLUMB_EVENT_ENDED, "ok" },
  { "FAILED", PLUMB_EVENT_ENDED, "failed" },
  { "CANCELLED", PLUMB_EVENT_ENDED, "cancelled" },
  { "TIMEOUT", PLUMB_EVENT_ENDED, "timeout" },
  { "DEADLINE", PLUMB_EVENT_ENDED, "timeout" },
  { "OUT_OF_MEMORY", PLUMB_EVENT_ENDED, "out-of-memory" },
  { "NODE_FAIL", PLUMB_EVENT_ENDED, "node-failure" },
  { "BOOT_FAIL", PLUMB_EVENT_ENDED, "node-failure" },
  { "PREEMPTED", PLUMB_EVENT_ENDED, "preempted", PLUMB_STOP_PREEMPTED },
  { "REQUEUED", PLUMB_EVENT_REQUEUED },
  { "REQUEUE_HOLD", PLUMB_EVENT_REQUEUED },
  { "REQUEUE_FED", PLUMB_EVENT_REQUEUED },
  { "SPECIAL_EXIT", PLUMB_EVENT_REQUEUED },
  { "EXPEDITING", PLUMB_EVENT_REQUEUED },
  { "RUNNING", PLUMB_EVENT_STARTED },
  { "COMPLETING", PLUMB_EVENT_STARTED },
  { "CONFIGURING", PLUMB_EVENT_STARTED },
  { "RESIZING", PLUMB_EVENT_STARTED },
  { "SIGNALING", PLUMB_EVENT_STARTED },
  { "STAGE_OUT", PLUMB_EVENT_STARTED },
  { "STOPPED", PLUMB_EVENT_STARTED },
  { "SUSPENDED", PLUMB_EVENT_STARTED },
  { "PENDING", PLUMB_EVENT_QUEUED },
  { "RESV_DEL_HOLD", PLUMB_EVENT_QUEUED },
  /* The copy of a job that another cluster of the federation has run. */
  { "REVOKED", PLUMB_EVENT_NOTE },
};

/* A state may be followed by "by UID", or be shortened as in "OUT_OF_ME+". */
static const JobState *
find_state (PlumbSlice cell)
{
  gsize length = 0;
  gboolean is_shortened;

  while (length < cell.length && (g_ascii_isalnum (cell.data[length]) || cell.data[length] == '_'))
    length++;
  is_shortened =
      length >= MIN_SHORTENED_STATE_BYTES && length < cell.length && cell.data[length] == '+';

  for (gsize i = 0; length > 0 && i < G_N_ELEMENTS (JOB_STATES); i++)
    if (strncmp (JOB_STATES[i].name, cell.data, length) == 0
        && (is_shortened || JOB_STATES[i].name[length] == '\0'))
      return &JOB_STATES[i];

  return NULL;
}

gboolean
plumb_slurm_is_state (PlumbSlice cell)
{
  return find_state (cell) != NULL;
}

/* Returns the first host, as "a3b1" of "a[3-5,8]b[1-2],c7", unless sacct has cut its name short. */
static PlumbSlice
get_first_host (PlumbSlice list, char buffer[PLUMB_SLURM_MAX_HOST_BYTES], gboolean *has_more)
{
  gsize length = 0;
  gboolean in_brackets = FALSE;
  gboolean skips = FALSE;

  for (gsize i = 0; i < list.length && length < PLUMB_SLURM_MAX_HOST_BYTES; i++)
    {
      char c = list.data[i];

      *has_more |= c == ',' || (in_brackets && c == '-');
      if (c == '[' || c == ']')
        {
          in_brackets = c == '[';
          skips = FALSE;
        }
      else if (in_brackets && (c == '-' || c == ','))
        skips = TRUE;
      else if (c == ',')
        break;
      else if (!skips)
        buffer[length++] = c;
    }

  return (PlumbSlice){ buffer, length > 0 && buffer[length - 1] == '+' ? 0 : length };
}

static gboolean
is_no_host (PlumbSlice list)
{
  return plumb_slice_starts_with (list, "None") || plumb_slice_is (list, "(null)");
}

void
plumb_slurm_set_hosts (PlumbEvent *event, PlumbSlice list, char buffer[PLUMB_SLURM_MAX_HOST_BYTES])
{
  gboolean has_more = FALSE;

  if (list.length == 0 || is_no_host (list))
    return;

  event->values[PLUMB_FIELD_NODE] = get_first_host (list, buffer, &has_more);
  if (has_more && list.data[list.length - 1] != '+')
    event->node_list = list;
  if (!has_more && event->values[PLUMB_FIELD_NODE].length > 0)
    event->resources.nodes = 1;
}

/* Unless it is told not to, sacct writes 2048 as "2K". */
static guint32
parse_count (PlumbSlice text)
{
  gint64 n[2];

  if (text.length == 0 || text.data[text.length - 1] != 'K')
    return plumb_log_parse_count (text);
  if (plumb_slice_scan (&text, "#.#K", n))
    return (guint32) MIN (1024 * ((double) n[0] + (double) n[1] / 100) + 0.5, G_MAXINT32);

  return plumb_log_parse_count (plumb_slice_head (text, text.length - 1)) * 1024;
}

/* Trackable resources are "cpu=4,gres/gpu=2,gres/gpu:a100=2,node=1". A cluster may track only the
 * kinds of GPU, and not their sum. */
static PlumbResources
parse_tres (PlumbSlice text)
{
  PlumbResources resources = { 0 };
  guint32 n_typed_gpus = 0;

  while (text.length > 0)
    {
      PlumbSlice value = plumb_slice_cut (&text, ',');
      PlumbSlice name = plumb_slice_cut (&value, '=');

      if (plumb_slice_is (name, "cpu"))
        resources.cores = parse_count (value);
      else if (plumb_slice_is (name, "node"))
        resources.nodes = parse_count (value);
      else if (plumb_slice_is (name, "gres/gpu"))
        resources.gpus = parse_count (value);
      else if (plumb_slice_starts_with (name, "gres/gpu:"))
        n_typed_gpus += parse_count (value);
    }

  resources.gpus = MAX (resources.gpus, n_typed_gpus);
  return resources;
}

/* What was allocated goes before what was asked for. */
static PlumbResources
get_resources (const PlumbSlice *cells)
{
  gboolean is_allocated = cells[PLUMB_SLURM_TRES].length > 0;
  PlumbResources resources =
      parse_tres (cells[is_allocated ? PLUMB_SLURM_TRES : PLUMB_SLURM_REQUESTED_TRES]);
  guint32 n_cores = parse_count (cells[PLUMB_SLURM_CPUS]);
  guint32 n_nodes = parse_count (cells[PLUMB_SLURM_NODES]);

  if (n_cores > 0)
    resources.cores = n_cores;
  if (resources.cores == 0)
    resources.cores = parse_count (cells[PLUMB_SLURM_REQUESTED_CPUS]);
  if (n_nodes > 0)
    resources.nodes = n_nodes;
  return resources;
}

/* A job that is cancelled while it waits has no nodes and, in older releases, starts as it ends. */
static gboolean
has_started (const PlumbSlice *cells, const JobState *state, const PlumbLogAttempt *attempt)
{
  if (cells[PLUMB_SLURM_NODE_LIST].length > 0)
    return !is_no_host (cells[PLUMB_SLURM_NODE_LIST]);
  if (g_strcmp0 (state->outcome, "cancelled") != 0 && !g_str_equal (state->name, "DEADLINE"))
    return TRUE;

  return cells[PLUMB_SLURM_START].length > 0 ? attempt->start_time != PLUMB_STEP_NO_TIME
                                                   && attempt->start_time != attempt->last.time
                                             : !plumb_slice_is (cells[PLUMB_SLURM_CPUS], "0");
}

/* A list of tasks that is cut short ends in dots too. */
static gboolean
is_step (PlumbSlice id)
{
  id = plumb_slice_before (id, '[');

  return plumb_slice_before (id, '.').length < id.length;
}

/* The database keeps a set of tasks as the bits of a hexadecimal number. */
static void
add_task_bits (GArray *tasks, PlumbSlice digits)
{
  for (gint64 task = 0; task < 4 * (gint64) digits.length && tasks->len <= MAX_TASKS_IN_ROW; task++)
    if (MAX (g_ascii_xdigit_value (digits.data[digits.length - 1 - task / 4]), 0) & 1 << task % 4)
      g_array_append_val (tasks, task);
}

/* Reads a list such as "1,3-9:2%4]". Where sacct has cut it short, the last number is in doubt. */
static void
add_task_ranges (GArray *tasks, PlumbSlice list)
{
  gint64 first;

  while (plumb_slice_scan (&list, "#", &first))
    {
      gint64 last = first, step = 1;
      const gboolean is_range = plumb_slice_scan (&list, "-#", &last);

      plumb_slice_scan (&list, ":#", &step);
      if (!plumb_slice_skip (&list, ",") && !plumb_slice_starts_with (list, "%")
          && !plumb_slice_starts_with (list, "]"))
        last = is_range ? first : -1;
      for (; first <= last && step > 0 && tasks->len <= MAX_TASKS_IN_ROW; first += step)
        g_array_append_val (tasks, first);
    }
}

/* The tasks of an array share one row until they start, as in "12_[3-9]". The last of them keeps
 * the row's raw id. Fails if there are too many. */
static gboolean
emit_tasks (PlumbLogReader *reader,
            PlumbLogAttempt *attempt,
            gint64 array,
            PlumbSlice list,
            PlumbSlice raw_id)
{
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (gint64));
  char id[MAX_TASK_ID_BYTES];

  if (plumb_slice_skip (&list, "0x"))
    add_task_bits (tasks, plumb_slice_before (list, ']'));
  else
    add_task_ranges (tasks, list);
  if (tasks->len > MAX_TASKS_IN_ROW)
    return FALSE;

  if (tasks->len == 0)
    plumb_log_reader_emit_attempt (reader, attempt);
  for (guint i = 0; i < tasks->len; i++)
    {
      g_snprintf (id, sizeof id, "%" G_GINT64_FORMAT "_%" G_GINT64_FORMAT, array,
                  g_array_index (tasks, gint64, i));
      attempt->last.job = plumb_slice_of (id);
      attempt->last.alias = i + 1 == tasks->len ? raw_id : plumb_slice_of (NULL);
      plumb_log_reader_emit_attempt (reader, attempt);
    }

  return TRUE;
}

gboolean
plumb_slurm_read_row (PlumbLogReader *reader, const PlumbSlurmRow *row)
{
  const PlumbSlice *cells = row->cells;
  const JobState *state = find_state (cells[PLUMB_SLURM_STATE]);
  PlumbSlice id = cells[cells[PLUMB_SLURM_RAW_ID].length > 0 ? PLUMB_SLURM_RAW_ID : PLUMB_SLURM_ID];
  PlumbSlice exit_code = cells[PLUMB_SLURM_EXIT_CODE], task_id = cells[PLUMB_SLURM_ID];
  PlumbLogAttempt attempt = { .last.job = id };
  PlumbEvent *event = &attempt.last;
  char host[PLUMB_SLURM_MAX_HOST_BYTES];
  gint64 n[2];

  if (state == NULL || id.length == 0 || !g_ascii_isdigit (id.data[0]))
    return FALSE;
  if (state->kind == PLUMB_EVENT_NOTE || is_step (id))
    return TRUE;

  attempt.submit_time = plumb_log_reader_parse_time (reader, cells[PLUMB_SLURM_SUBMIT]);
  attempt.start_time = plumb_log_reader_parse_time (reader, cells[PLUMB_SLURM_START]);
  event->time = plumb_log_reader_parse_time (reader, cells[PLUMB_SLURM_END]);
  attempt.has_started = has_started (cells, state, &attempt);

  event->kind = state->kind;
  event->stop = state->stop;
  event->cluster = cells[PLUMB_SLURM_CLUSTER];
  event->values[PLUMB_FIELD_USER] = cells[PLUMB_SLURM_USER];
  event->values[PLUMB_FIELD_ACCOUNT] =
      cells[cells[PLUMB_SLURM_ACCOUNT].length > 0 ? PLUMB_SLURM_ACCOUNT : PLUMB_SLURM_GROUP];
  event->values[PLUMB_FIELD_QUEUE] = cells[PLUMB_SLURM_PARTITION];
  event->values[PLUMB_FIELD_OUTCOME] = plumb_slice_of (state->outcome);
  event->resources = get_resources (cells);
  plumb_slurm_set_hosts (event, cells[PLUMB_SLURM_NODE_LIST], host);

  /* The signal 125 is only how Slurm marks a lack of memory. */
  if (plumb_slice_scan (&exit_code, "#:#", n) && g_strcmp0 (state->outcome, "out-of-memory") != 0)
    event->exit = plumb_log_make_exit (n[0], n[1]);

  if (plumb_slice_scan (&task_id, "#_[", n))
    return emit_tasks (reader, &attempt, n[0], task_id, cells[PLUMB_SLURM_RAW_ID]);

  /* An earlier export knows the task only by its place in the array. */
  if (cells[PLUMB_SLURM_RAW_ID].length > 0 && plumb_slice_scan (&task_id, "#_#", n)
      && task_id.length == 0)
    event->alias = cells[PLUMB_SLURM_ID];

  plumb_log_reader_emit_attempt (reader, &attempt);
  return TRUE;
}
