/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads model files, which may come from anyone. Whatever passes is a model as the rest of the code
 * assumes it: in canonical order, with every index in range and every count finite and positive.
 * Like the getters of plumb-json-reader.h, the helpers here leave an error that is already set. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "io/plumb-input.h"
#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-private.h"
#include "jobs/automata/plumb-prefix-tree.h"
#include "jobs/automata/plumb-private-part.h"
#include "jobs/automata/plumb-waits.h"

/* Far above any real figure, and so far below the range of a double that no sum leaves it. */
#define MAX_FIGURE 1e30

#define HEAD_BYTES 4096

const PlumbModelLimits plumb_model_limits_file = {
  .max_bytes = (gsize) 512 << 20,
  .max_states = PLUMB_PREFIX_TREE_MAX_STATES,
  .max_edges = PLUMB_PREFIX_TREE_MAX_STATES,
  .max_sources = PLUMB_MODEL_MAX_SOURCES,
};

const PlumbModelLimits plumb_model_limits_received = {
  .max_bytes = 1 << 20,
  .max_states = 2000,
  .max_edges = 20000,
  .max_sources = 16,
  .only_shareable = TRUE,
};

static void
require (gboolean holds, const char *complaint, GError **error)
{
  if (!holds && *error == NULL)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, complaint);
}

static JsonArray *
get_limited_array (JsonObject *object, const char *key, guint32 max_length, GError **error)
{
  JsonArray *array = plumb_json_get_array (object, key, error);

  if (*error == NULL && plumb_json_get_length (array) > max_length)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                 _ ("The model has more than %u entries in “%s”"), max_length, key);

  return array;
}

static double
check_count (double count, GError **error)
{
  require (count >= G_MINFLOAT && count <= MAX_FIGURE, _ ("A count of jobs is out of range"),
           error);
  return count;
}

/* A number from @min to @max or, with @may_be_null, NaN. */
static double
get_figure (JsonObject *object,
            const char *key,
            double min,
            double max,
            gboolean may_be_null,
            GError **error)
{
  double value = plumb_json_get_double (object, key, error);

  if (*error == NULL && !(value >= min && value <= max) && !(may_be_null && isnan (value)))
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("“%s” is out of range"), key);

  return value;
}

static void
check_format (JsonObject *object, GError **error)
{
  const char *format = plumb_json_get_optional_string (object, "format", NULL);

  require (g_strcmp0 (format, PLUMB_MODEL_FORMAT) == 0, _ ("This is not a Plumbline model"), error);
  if (plumb_json_get_int (object, "version", 1, G_MAXINT64, error) > PLUMB_MODEL_VERSION
      && *error == NULL)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_NEWER_VERSION,
                         _ ("A later release of Plumbline wrote this model"));
}

static GPtrArray *
read_symbols (JsonArray *array, GError **error)
{
  GPtrArray *symbols = g_ptr_array_new ();

  for (guint i = 0; i < plumb_json_get_length (array) && *error == NULL; i++)
    {
      const char *symbol = plumb_json_string_at (array, i, error);

      if (*error == NULL && i > 0)
        require (strcmp (symbols->pdata[i - 1], symbol) < 0,
                 _ ("The symbols are not in order, or one is repeated"), error);
      g_ptr_array_add (symbols, (gpointer) symbol);
    }

  return symbols;
}

/* Returns their sum. */
static double
read_tallies (JsonArray *rows, guint32 slot, guint n_sources, GArray *tallies, GError **error)
{
  double sum = 0;

  for (guint i = 0; i < plumb_json_get_length (rows) && *error == NULL; i++)
    {
      JsonArray *row = plumb_json_array_at (rows, i, error);
      PlumbTally tally = { slot, plumb_json_int_at (row, 0, 0, n_sources - 1, error) };

      for (guint j = 1; j < plumb_json_get_length (row) && *error == NULL; j += 2)
        {
          tally.wait = plumb_json_int_at (row, j, 0, PLUMB_N_WAITS - 1, error);
          tally.count = check_count (plumb_json_double_at (row, j + 1, error), error);
          sum += tally.count;
          g_array_append_val (tallies, tally);
        }
    }

  return sum;
}

static gboolean
has_shape (const PlumbDfa *dfa, guint32 n_states, guint32 n_edges, const PlumbEdge *edges)
{
  if (dfa->n_states != n_states || dfa->n_edges != n_edges || plumb_dfa_get_visits (dfa, 0) == 0)
    return FALSE;

  for (guint32 i = 0; i < n_edges; i++)
    if (dfa->edges[i].from != edges[i].from || dfa->edges[i].symbol != edges[i].symbol
        || dfa->edges[i].to != edges[i].to)
      return FALSE;

  return TRUE;
}

static PlumbDfa *
read_dfa (JsonArray *states,
          JsonArray *transitions,
          guint n_symbols,
          guint n_sources,
          GArray *tallies,
          GError **error)
{
  guint32 n_states = plumb_json_get_length (states);
  guint32 n_edges = plumb_json_get_length (transitions);
  g_autofree PlumbEdge *edges = g_new0 (PlumbEdge, n_edges + 1);
  g_autofree double *ends = g_new0 (double, n_states);
  g_autofree double *cuts = g_new0 (double, n_states);
  g_autoptr (PlumbDfa) dfa = NULL;

  for (guint32 i = 0; i < n_edges && *error == NULL; i++)
    {
      JsonObject *edge = plumb_json_object_at (transitions, i, error);

      edges[i].from = plumb_json_get_int (edge, "from", 0, n_states - 1, error);
      edges[i].symbol = plumb_json_get_int (edge, "symbol", 0, (gint64) n_symbols - 1, error);
      edges[i].to = plumb_json_get_int (edge, "to", 0, n_states - 1, error);
      edges[i].count = check_count (
          read_tallies (plumb_json_get_array (edge, "counts", error), i, n_sources, tallies, error),
          error);
      if (*error != NULL)
        g_prefix_error (error, _ ("Transition %u: "), i);
    }

  for (guint32 state = 0; state < n_states && *error == NULL; state++)
    {
      JsonObject *object = plumb_json_object_at (states, state, error);

      ends[state] = read_tallies (plumb_json_get_array (object, "ends", error), n_edges + state,
                                  n_sources, tallies, error);
      if (*error == NULL && json_object_has_member (object, "cuts"))
        cuts[state] = read_tallies (plumb_json_get_array (object, "cuts", error),
                                    n_edges + n_states + state, n_sources, tallies, error);
      if (*error != NULL)
        g_prefix_error (error, _ ("State %u: "), state);
    }

  if (*error != NULL)
    return NULL;

  dfa = plumb_dfa_new (n_states, ends, cuts, n_edges, edges);
  require (has_shape (dfa, n_states, n_edges, edges),
           _ ("The transitions are repeated or out of order, or a state lies on no job’s path"),
           error);

  return *error == NULL ? g_steal_pointer (&dfa) : NULL;
}

static void
read_labels (PlumbModel *model, JsonArray *states, GError **error)
{
  for (guint32 state = 0; state < model->dfa->n_states && *error == NULL; state++)
    {
      JsonObject *object = plumb_json_object_at (states, state, error);
      PlumbStateLabel *label = &model->labels[state];

      label->name = g_strdup (plumb_json_get_optional_string (object, "name", error));
      label->is_placed = json_object_has_member (object, "x");
      if (label->is_placed)
        {
          label->x = get_figure (object, "x", -PLUMB_MODEL_MAX_COORDINATE,
                                 PLUMB_MODEL_MAX_COORDINATE, FALSE, error);
          label->y = get_figure (object, "y", -PLUMB_MODEL_MAX_COORDINATE,
                                 PLUMB_MODEL_MAX_COORDINATE, FALSE, error);
        }
    }
}

static void
read_source (PlumbModel *model, JsonObject *object, const PlumbModelLimits *limits, GError **error)
{
  g_autofree char *id = g_strdup (plumb_json_get_string (object, "id", error));
  g_autoptr (PlumbTraces) traces = NULL;
  PlumbSource source = { id };
  gboolean has_private;

  source.revision = plumb_json_get_int (object, "revision", 0, PLUMB_MODEL_MAX_REVISION, error);
  source.is_named = plumb_json_get_boolean (object, "named", error);
  source.is_shareable = plumb_json_get_boolean (object, "shareable", error);
  source.n_jobs = check_count (plumb_json_get_double (object, "jobs", error), error);
  source.max_length = plumb_json_get_int (object, "max_length", 0, G_MAXINT32, error);
  source.lg_density = get_figure (object, "lg_density", -MAX_FIGURE, 1, TRUE, error);
  if (*error != NULL)
    return;

  source.is_screened = json_object_has_member (object, "screened")
                       && plumb_json_get_boolean (object, "screened", error);
  if (json_object_has_member (object, "cut_off"))
    source.n_cut_off = get_figure (object, "cut_off", 0, source.n_jobs, FALSE, error);

  has_private = json_object_has_member (object, "private");
  require (strcmp (model->sources->len > 0
                       ? plumb_model_get_source (model, model->sources->len - 1)->id
                       : "",
                   id)
               < 0,
           _ ("The sources are not in order, or one is repeated or has no id"), error);
  require (source.is_shareable ? !has_private : !limits->only_shareable,
           _ ("The model is private, and was not made for sharing"), error);
  if (has_private && *error == NULL)
    {
      JsonObject *part = plumb_json_get_object (object, "private", error);

      source.traces = traces =
          *error == NULL
              ? plumb_private_part_read (part, plumb_model_count_private_jobs (model), error)
              : NULL;
    }

  plumb_model_add_source (model, &source);
}

static void
read_open_ends (PlumbModel *model, JsonArray *ends, GError **error)
{
  for (guint i = 0; i < plumb_json_get_length (ends) && *error == NULL; i++)
    {
      JsonObject *object = plumb_json_object_at (ends, i, error);
      PlumbOpenEnd end = { g_strdup (plumb_json_get_string (object, "symbol", error)) };

      end.is_start = plumb_json_get_boolean (object, "start", error);
      end.n_jobs = get_figure (object, "jobs", 0, MAX_FIGURE, FALSE, error);
      g_array_append_val (model->open_ends, end);
    }
}

static void
read_scores (PlumbModel *model, JsonObject *object, GError **error)
{
  model->score = plumb_json_get_choice (object, "score", plumb_model_score_names, error);
  model->prefix_tree_bits = get_figure (object, "prefix_tree_bits", 0, G_MAXDOUBLE, TRUE, error);
  model->removed_bits = get_figure (object, "removed_bits", 0, MAX_FIGURE, FALSE, error);
  model->sample.lg_sentences = get_figure (object, "lg_sentences", 0, MAX_FIGURE, TRUE, error);
  model->sample.max_length = plumb_json_get_int (object, "max_length", 0, G_MAXINT32, error);
}

static PlumbModel *
read_model (JsonObject *object, const PlumbModelLimits *limits, GError **error)
{
  JsonArray *states = get_limited_array (object, "states", limits->max_states, error);
  JsonArray *transitions = get_limited_array (object, "transitions", limits->max_edges, error);
  JsonArray *sources = get_limited_array (object, "sources", limits->max_sources, error);
  g_autoptr (GPtrArray) symbols =
      read_symbols (get_limited_array (object, "symbols", limits->max_edges, error), error);
  g_autoptr (GArray) tallies = g_array_new (FALSE, FALSE, sizeof (PlumbTally));
  g_autoptr (PlumbModel) model = NULL;
  guint n_sources = plumb_json_get_length (sources);
  PlumbDfa *dfa;

  require (plumb_json_get_length (states) > 0 && n_sources > 0,
           _ ("The model has no states or no sources"), error);
  dfa = *error == NULL ? read_dfa (states, transitions, symbols->len, n_sources, tallies, error)
                       : NULL;
  if (dfa == NULL)
    return NULL;

  model = plumb_model_new (dfa, (const char *const *) symbols->pdata, symbols->len);
  g_array_append_vals (model->tallies, tallies->data, tallies->len);
  read_scores (model, object, error);
  read_labels (model, states, error);
  read_open_ends (model, get_limited_array (object, "open_ends", limits->max_edges, error), error);
  for (guint i = 0; i < n_sources && *error == NULL; i++)
    read_source (model, plumb_json_object_at (sources, i, error), limits, error);
  if (*error != NULL)
    return NULL;

  plumb_model_finish (model);
  return g_steal_pointer (&model);
}

PlumbModel *
plumb_model_read (JsonObject *object, const PlumbModelLimits *limits, GError **error)
{
  GError *failure = NULL;
  PlumbModel *model;

  check_format (object, &failure);
  model = failure == NULL ? read_model (object, limits, &failure) : NULL;
  if (failure != NULL)
    g_propagate_error (error, failure);

  return model;
}

gboolean
plumb_model_limits_check_size (const PlumbModelLimits *self, gsize size, GError **error)
{
  if (size > self->max_bytes)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE, _ ("The model is larger than %zu MiB"),
                 self->max_bytes >> 20);
  return size <= self->max_bytes;
}

PlumbModel *
plumb_model_from_bytes (GBytes *bytes, const PlumbModelLimits *limits, GError **error)
{
  g_autoptr (JsonObject) object = NULL;

  if (!plumb_model_limits_check_size (limits, g_bytes_get_size (bytes), error))
    return NULL;

  object = plumb_json_parse (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), error);
  return object != NULL ? plumb_model_read (object, limits, error) : NULL;
}

gboolean
plumb_model_file_recognise (const char *path)
{
  g_autoptr (PlumbInput) input =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? plumb_input_open_start (path, NULL) : NULL;
  gsize size = input != NULL ? g_bytes_get_size (input->bytes) : 0;
  g_autofree char *head =
      size > 0 ? g_strndup (g_bytes_get_data (input->bytes, NULL), MIN (size, HEAD_BYTES)) : NULL;

  return head != NULL
         && g_regex_match_simple ("\"format\"\\s*:\\s*\"" PLUMB_MODEL_FORMAT "\"", head,
                                  G_REGEX_RAW, 0);
}

PlumbModel *
plumb_model_load (const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = plumb_input_read_text (path, NULL, error);
  g_autofree char *name = plumb_input_get_display_name (path);
  PlumbModel *model;

  if (bytes == NULL)
    return NULL;

  model = plumb_model_from_bytes (bytes, &plumb_model_limits_file, error);
  if (model == NULL)
    g_prefix_error (error, "%s: ", name);

  return model;
}
