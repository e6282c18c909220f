/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "cli/plumb-commands.h"
#include "cli/plumb-model-arguments.h"
#include "io/plumb-format.h"
#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-learn.h"
#include "jobs/automata/plumb-model-traffic.h"
#include "present/tables/plumb-flow-listings.h"
#include "present/tables/plumb-listing-writers.h"

/* Every transition with the symbol @step or, given @after, the one at the end of that path. */
static GArray *
find_edges (const PlumbModel *model, const char *step, GStrv after, GError **error)
{
  g_autoptr (GArray) edges = plumb_model_find_edges (model, step);
  guint32 state = after != NULL ? plumb_model_follow (model, (const char *const *) after) : 0;

  for (guint i = edges->len; after != NULL && i-- > 0;)
    if (model->dfa->edges[g_array_index (edges, guint32, i)].from != state)
      g_array_remove_index_fast (edges, i);

  if (edges->len > 1)
    plumb_command_note (
        _ ("The model has the step “%s” in %u places, and all are counted. To count one, give the steps that lead to it with --after"),
        step, edges->len);
  if (edges->len > 0)
    return g_steal_pointer (&edges);

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
               after != NULL ? _ ("The model has no step “%s” after those steps")
                             : _ ("The model has no step “%s”"),
               step);
  return NULL;
}

static void
print_csv (const PlumbTraffic *traffic, const char *name)
{
  g_autoptr (PlumbListing) listing = plumb_listing_of_traffic (traffic, name);
  g_autofree char *csv = plumb_listing_to_csv (listing);

  plumb_command_print ("%s", csv);
}

static void
print_json (const PlumbTraffic *traffic, const char *name)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "metric", name);
  plumb_json_add_double (json, "interval", traffic->interval);

  plumb_json_begin_array (json, "points");
  for (gsize i = 0; i < traffic->n_intervals; i++)
    {
      plumb_json_begin_object (json, NULL);
      plumb_json_add_double (json, "time", plumb_traffic_get_end (traffic, i));
      plumb_json_add_double (json, "jobs", traffic->counts[i]);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);

  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

static gboolean
check_options (const char *step, const char *interval_text, double *interval, GError **error)
{
  if (step == NULL)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("Name a step with --step"));
      return FALSE;
    }

  return interval_text == NULL || plumb_duration_parse (interval_text, interval, error);
}

static PlumbModel *
read_input (const char *model_path,
            PlumbTraceArguments *logs,
            const char *const *paths,
            PlumbTraces **traces,
            GError **error)
{
  g_autoptr (PlumbModel) model = NULL;

  if (model_path == NULL)
    {
      *traces = plumb_trace_arguments_read (logs, paths, error);
      return *traces != NULL
                 ? plumb_model_learn (*traces, NULL, NULL, plumb_command_get_monitor (), error)
                 : NULL;
    }

  model = plumb_model_load (model_path, error);
  *traces = model != NULL ? plumb_model_read_logs (model, logs, paths, error) : NULL;
  return *traces != NULL ? g_steal_pointer (&model) : NULL;
}

PlumbExit
plumb_command_dfa_traffic (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_autofree char *step = NULL;
  g_auto (GStrv) after = NULL;
  g_autofree char *model_path = NULL;
  g_autofree char *interval_text = NULL;
  gboolean wants_json = FALSE;
  const GOptionEntry entries[] = {
    { "step", 0, 0, G_OPTION_ARG_STRING, &step, N_ ("The step whose jobs to count"), N_ ("STEP") },
    { "after", 0, 0, G_OPTION_ARG_STRING_ARRAY, &after,
      N_ ("Each step on a path from the start to that step"), N_ ("STEP") },
    { "model", 0, 0, G_OPTION_ARG_FILENAME, &model_path,
      N_ ("Use this model, and not one learnt from the files"), N_ ("MODEL.json") },
    { "interval", 0, 0, G_OPTION_ARG_STRING, &interval_text,
      N_ ("The time that each row covers, such as 5m"), N_ ("DURATION") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print the result as JSON") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (PlumbTraceArguments) logs = plumb_trace_arguments_new (context);
  g_autoptr (PlumbTraces) traces = NULL;
  g_autoptr (PlumbModel) model = NULL;
  g_autoptr (PlumbTraffic) traffic = NULL;
  g_autofree char *name = NULL;
  g_autoptr (GArray) edges = NULL;
  double interval = 0;

  if (!plumb_command_parse (context, entries, arguments, 1, G_MAXUINT, error)
      || !check_options (step, interval_text, &interval, error))
    return PLUMB_EXIT_FAILED;

  model = read_input (model_path, logs, (const char *const *) *arguments, &traces, error);
  edges = model != NULL ? find_edges (model, step, after, error) : NULL;
  if (edges != NULL)
    traffic = plumb_model_count_traffic (model, traces, edges, interval, error);
  if (traffic == NULL)
    return PLUMB_EXIT_FAILED;

  name = plumb_model_dup_traffic_name (model, edges);
  (wants_json ? print_json : print_csv) (traffic, name);

  return PLUMB_EXIT_DONE;
}
