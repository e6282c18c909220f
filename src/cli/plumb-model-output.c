/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-model-output.h"

#include <glib/gi18n.h>
#include <math.h>

#include "cli/plumb-command.h"
#include "jobs/automata/plumb-model-file.h"
#include "present/tables/plumb-flow-listings.h"

static char *
format_bits (double bits)
{
  return isnan (bits) ? g_strdup (_ ("unknown")) : g_strdup_printf ("%.1f", bits);
}

static void
print_source (const PlumbSource *source)
{
  if (source->is_shareable)
    plumb_command_print (_ ("Source %s, revision %.0f, shareable. Jobs: %.0f\n"), source->id,
                         (double) source->revision, source->n_jobs);
  else
    plumb_command_print (_ ("Source %s, revision %.0f, private. Jobs: %.0f\n"), source->id,
                         (double) source->revision, source->n_jobs);
}

static void
print_open_end (const PlumbOpenEnd *end)
{
  if (end->is_start)
    plumb_command_print (_ ("Open stitch end: no earlier path ends with %s. Jobs: %.0f\n"),
                         end->symbol, end->n_jobs);
  else
    plumb_command_print (_ ("Open stitch end: no later path starts with %s. Jobs: %.0f\n"),
                         end->symbol, end->n_jobs);
}

void
plumb_model_print_summary (const PlumbModel *self)
{
  g_autofree char *bits = format_bits (self->bits);
  g_autofree char *first_bits = format_bits (self->prefix_tree_bits);

  plumb_command_print (_ ("States: %u, transitions: %u, symbols: %u\n"), self->dfa->n_states,
                       self->dfa->n_edges, self->n_symbols);
  plumb_command_print (_ ("Bits by the %s score: %s (before merging states: %s)\n"),
                       plumb_model_score_names[self->score], bits, first_bits);

  for (guint i = 0; i < self->sources->len; i++)
    print_source (plumb_model_get_source (self, i));
  if (plumb_model_get_n_cut_off (self) > 0)
    plumb_command_print (
        _ ("Jobs that the logs cut off, whose known steps are counted: %.0f of %.0f\n"),
        plumb_model_get_n_cut_off (self), plumb_model_get_n_jobs (self));
  for (guint i = 0; i < self->open_ends->len; i++)
    print_open_end (&g_array_index (self->open_ends, PlumbOpenEnd, i));
}

static void
print_state (const PlumbStays *stays, guint32 state)
{
  const PlumbModel *self = plumb_stays_get_model (stays);

  if (self->labels[state].name != NULL)
    plumb_command_print (_ ("\nState %u, “%s”\n"), state, self->labels[state].name);
  else
    plumb_command_print (_ ("\nState %u\n"), state);

  plumb_command_print_listing (plumb_listing_of_exits (stays, state));
}

void
plumb_model_print_text (const PlumbModel *self)
{
  g_autoptr (PlumbStays) stays = plumb_stays_new (self);

  plumb_model_print_summary (self);
  for (guint32 state = 0; state < self->dfa->n_states; state++)
    print_state (stays, state);
}

static void
add_state (PlumbJsonWriter *json, const PlumbModel *self, guint32 state)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_add_int (json, "id", state);
  plumb_json_add_string (json, "name", self->labels[state].name);
  plumb_json_add_boolean (json, "accepting", self->dfa->ends[state] > 0);
  plumb_json_add_double (json, "ends", self->dfa->ends[state]);
  plumb_json_add_double (json, "cuts", self->dfa->cuts[state]);
  plumb_json_end_object (json);
}

static void
add_transition (PlumbJsonWriter *json, const PlumbStays *stays, guint32 index)
{
  const PlumbModel *self = plumb_stays_get_model (stays);
  PlumbStayKind kind = plumb_stays_get_kind (stays, index);
  double stay = plumb_stays_get_median (stays, &index, 1);
  const PlumbEdge *edge = &self->dfa->edges[index];
  double wait = kind == PLUMB_STAY_DELAY ? stay : plumb_model_get_typical_wait (self, &index, 1);
  g_autofree double *counts = plumb_model_count_by_source (self, &index, 1);

  plumb_json_begin_object (json, NULL);
  plumb_json_add_int (json, "from", edge->from);
  plumb_json_add_string (json, "symbol", self->symbols[edge->symbol]);
  plumb_json_add_int (json, "to", edge->to);
  plumb_json_add_double (json, "count", edge->count);
  plumb_json_add_double (json, "typical_wait", wait >= 0 ? wait : NAN);
  if (kind == PLUMB_STAY_WAIT || kind == PLUMB_STAY_RUN)
    plumb_json_add_double (json, kind == PLUMB_STAY_WAIT ? "median_wait" : "median_run_time",
                           stay >= 0 ? stay : NAN);

  plumb_json_begin_object (json, "sources");
  for (guint source = 0; source < self->sources->len; source++)
    if (counts[source] > 0)
      plumb_json_add_double (json, plumb_model_get_source (self, source)->id, counts[source]);
  plumb_json_end_object (json);
  plumb_json_end_object (json);
}

static void
add_source (PlumbJsonWriter *json, const PlumbSource *source)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "id", source->id);
  plumb_json_add_int (json, "revision", source->revision);
  plumb_json_add_double (json, "jobs", source->n_jobs);
  plumb_json_add_double (json, "cut_off", source->n_cut_off);
  plumb_json_add_boolean (json, "shareable", source->is_shareable);
  plumb_json_end_object (json);
}

void
plumb_model_print_json (const PlumbModel *self)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();
  g_autoptr (PlumbStays) stays = plumb_stays_new (self);

  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "score", plumb_model_score_names[self->score]);
  plumb_json_add_double (json, "bits", self->bits);
  plumb_json_add_double (json, "prefix_tree_bits", self->prefix_tree_bits);
  plumb_json_add_double (json, "jobs", plumb_model_get_n_jobs (self));
  plumb_json_add_double (json, "cut_off", plumb_model_get_n_cut_off (self));
  plumb_json_add_double (json, "distinct_paths", round (exp2 (self->sample.lg_sentences)));

  plumb_json_begin_array (json, "states");
  for (guint32 state = 0; state < self->dfa->n_states; state++)
    add_state (json, self, state);
  plumb_json_end_array (json);

  plumb_json_begin_array (json, "transitions");
  for (guint32 edge = 0; edge < self->dfa->n_edges; edge++)
    add_transition (json, stays, edge);
  plumb_json_end_array (json);

  plumb_json_begin_array (json, "sources");
  for (guint i = 0; i < self->sources->len; i++)
    add_source (json, plumb_model_get_source (self, i));
  plumb_json_end_array (json);

  plumb_model_write_open_ends (self, json);
  plumb_json_end_object (json);
  plumb_command_print_json (json);
}
