/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-output.h"
#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-private.h"
#include "jobs/automata/plumb-private-part.h"

static void
write_source (const PlumbSource *source, PlumbJsonWriter *json)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "id", source->id);
  plumb_json_add_int (json, "revision", source->revision);
  plumb_json_add_boolean (json, "named", source->is_named);
  plumb_json_add_boolean (json, "shareable", source->is_shareable);
  if (source->is_screened)
    plumb_json_add_boolean (json, "screened", TRUE);
  plumb_json_add_double (json, "jobs", source->n_jobs);
  if (source->n_cut_off > 0)
    plumb_json_add_double (json, "cut_off", source->n_cut_off);
  plumb_json_add_int (json, "max_length", source->max_length);
  plumb_json_add_double (json, "lg_density", source->lg_density);

  if (source->traces != NULL)
    {
      plumb_json_begin_object (json, "private");
      plumb_private_part_write (source->traces, json);
      plumb_json_end_object (json);
    }
  plumb_json_end_object (json);
}

static void
write_tallies (const PlumbModel *self, guint32 slot, const char *key, PlumbJsonWriter *json)
{
  guint n_tallies;
  const PlumbTally *tallies = plumb_model_get_tallies (self, slot, &n_tallies);

  plumb_json_begin_array (json, key);
  for (guint i = 0; i < n_tallies;)
    {
      guint source = tallies[i].source;

      plumb_json_begin_array (json, NULL);
      plumb_json_add_int (json, NULL, source);
      for (; i < n_tallies && tallies[i].source == source; i++)
        {
          plumb_json_add_int (json, NULL, tallies[i].wait);
          plumb_json_add_double (json, NULL, tallies[i].count);
        }
      plumb_json_end_array (json);
    }
  plumb_json_end_array (json);
}

static void
write_state (const PlumbModel *self, guint32 state, PlumbJsonWriter *json)
{
  const PlumbStateLabel *label = &self->labels[state];

  plumb_json_begin_object (json, NULL);
  write_tallies (self, plumb_dfa_get_end_slot (self->dfa, state), "ends", json);
  if (self->dfa->cuts[state] > 0)
    write_tallies (self, plumb_dfa_get_cut_slot (self->dfa, state), "cuts", json);
  if (label->name != NULL)
    plumb_json_add_string (json, "name", label->name);
  if (label->is_placed)
    {
      plumb_json_add_double (json, "x", label->x);
      plumb_json_add_double (json, "y", label->y);
    }
  plumb_json_end_object (json);
}

static void
write_edge (const PlumbModel *self, guint32 edge, PlumbJsonWriter *json)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_add_int (json, "from", self->dfa->edges[edge].from);
  plumb_json_add_int (json, "symbol", self->dfa->edges[edge].symbol);
  plumb_json_add_int (json, "to", self->dfa->edges[edge].to);
  write_tallies (self, edge, "counts", json);
  plumb_json_end_object (json);
}

void
plumb_model_write_open_ends (const PlumbModel *self, PlumbJsonWriter *json)
{
  plumb_json_begin_array (json, "open_ends");
  for (guint i = 0; i < self->open_ends->len; i++)
    {
      const PlumbOpenEnd *end = &g_array_index (self->open_ends, PlumbOpenEnd, i);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "symbol", end->symbol);
      plumb_json_add_boolean (json, "start", end->is_start);
      plumb_json_add_double (json, "jobs", end->n_jobs);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

/* A stitched model counts the jobs of its first stage, but has the cuts of all. */
static gboolean
has_cut_off_jobs (const PlumbModel *self)
{
  for (guint32 state = 0; state < self->dfa->n_states; state++)
    if (self->dfa->cuts[state] > 0)
      return TRUE;

  return plumb_model_get_n_cut_off (self) > 0;
}

void
plumb_model_write (const PlumbModel *self, PlumbJsonWriter *json)
{
  plumb_json_add_string (json, "format", PLUMB_MODEL_FORMAT);
  plumb_json_add_int (json, "version", has_cut_off_jobs (self) ? PLUMB_MODEL_VERSION : 1);
  plumb_json_add_string (json, "score", plumb_model_score_names[self->score]);
  plumb_json_add_double (json, "prefix_tree_bits", self->prefix_tree_bits);
  plumb_json_add_double (json, "removed_bits", self->removed_bits);
  plumb_json_add_double (json, "lg_sentences", self->sample.lg_sentences);
  plumb_json_add_int (json, "max_length", self->sample.max_length);

  plumb_json_begin_array (json, "symbols");
  for (guint32 symbol = 0; symbol < self->n_symbols; symbol++)
    plumb_json_add_string (json, NULL, self->symbols[symbol]);
  plumb_json_end_array (json);

  plumb_json_begin_array (json, "states");
  for (guint32 state = 0; state < self->dfa->n_states; state++)
    write_state (self, state, json);
  plumb_json_end_array (json);

  plumb_json_begin_array (json, "transitions");
  for (guint32 edge = 0; edge < self->dfa->n_edges; edge++)
    write_edge (self, edge, json);
  plumb_json_end_array (json);

  plumb_model_write_open_ends (self, json);

  plumb_json_begin_array (json, "sources");
  for (guint i = 0; i < self->sources->len; i++)
    write_source (plumb_model_get_source (self, i), json);
  plumb_json_end_array (json);
}

GBytes *
plumb_model_to_bytes (const PlumbModel *self)
{
  PlumbJsonWriter *json = plumb_json_writer_new ();
  const char *text;
  gsize length;

  plumb_json_begin_object (json, NULL);
  plumb_model_write (self, json);
  plumb_json_end_object (json);

  text = plumb_json_writer_get_text (json, &length);
  return g_bytes_new_with_free_func (text, length, (GDestroyNotify) plumb_json_writer_free, json);
}

gboolean
plumb_model_save (const PlumbModel *self, const char *path, PlumbFileTag *tag, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;

  if (!plumb_private_part_check_size (plumb_model_count_private_jobs (self), error))
    return FALSE;

  bytes = plumb_model_to_bytes (self);
  return plumb_model_limits_check_size (&plumb_model_limits_file, g_bytes_get_size (bytes), error)
         && plumb_output_replace_version (path, tag, g_bytes_get_data (bytes, NULL),
                                          g_bytes_get_size (bytes), error);
}
