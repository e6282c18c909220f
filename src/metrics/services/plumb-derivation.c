/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/services/plumb-derivation-private.h"

#include <string.h>

#include "metrics/series/plumb-labels.h"

PlumbDerivation *
plumb_derive_search_add (PlumbDeriveSearch *self,
                         PlumbDeriveFunc compute,
                         char *name,
                         const char *unit,
                         const char *definition)
{
  PlumbDerivation derivation = {
    .compute = compute,
    .unit = g_strdup (unit),
    .kind = PLUMB_KIND_GAUGE,
    .definition = g_strdup (definition),
    .sources = g_array_new (FALSE, FALSE, sizeof (guint)),
  };

  derivation.name = name;
  g_array_append_val (self->found, derivation);

  return &g_array_index (self->found, PlumbDerivation, self->found->len - 1);
}

guint
plumb_derive_search_find_partner (const PlumbDeriveSearch *self, guint metric, const char *name)
{
  const PlumbMetric *metrics = self->table->metrics;
  guint partner = plumb_table_find (self->table, name);

  return partner != PLUMB_NO_METRIC && metrics[partner].kind == metrics[metric].kind
                 && metrics[partner].service == metrics[metric].service
                 && metrics[partner].replica == metrics[metric].replica
             ? partner
             : PLUMB_NO_METRIC;
}

void
plumb_derivation_add_source (PlumbDerivation *self, guint metric)
{
  g_array_append_val (self->sources, metric);
}

void
plumb_derivation_compute (PlumbDerivation *self, const PlumbTable *table)
{
  const guint n_sources = self->sources->len;
  g_autofree PlumbSpan *spans = g_new (PlumbSpan, n_sources);
  g_autofree double *inputs = g_new (double, n_sources);
  guint first = table->n_rows, end = 0;
  double *values;

  for (guint i = 0; i < n_sources; i++)
    {
      spans[i] = table->metrics[g_array_index (self->sources, guint, i)].span;
      if (spans[i].n_rows == 0)
        continue;

      first = MIN (first, spans[i].first_row);
      end = MAX (end, spans[i].first_row + spans[i].n_rows);
    }

  first = MIN (first, end);
  values = g_new (double, end - first);
  for (guint row = first; row < end; row++)
    {
      for (guint i = 0; i < n_sources; i++)
        inputs[i] = plumb_span_get (&spans[i], row);
      values[row - first] = self->compute (self, inputs);
    }

  self->first_row = first;
  self->values = g_bytes_new_take (values, (end - first) * sizeof (double));
}

void
plumb_derivation_clear (PlumbDerivation *self)
{
  g_free (self->name);
  g_free (self->unit);
  g_free (self->definition);
  g_array_unref (self->sources);
  g_clear_pointer (&self->bounds, g_array_unref);
  g_bytes_unref (self->values);
}

const char *
plumb_name_find_ending (const char *name, const char *ending)
{
  const gsize family_length = strcspn (name, "{"), length = strlen (ending);

  return family_length >= length
                 && g_ascii_strncasecmp (name + family_length - length, ending, length) == 0
             ? name + family_length - length
             : NULL;
}

char *
plumb_name_splice (const char *name, const char *place, gsize length, const char *text)
{
  g_autofree char *before = g_strndup (name, place - name);

  return g_strconcat (before, text, place + length, NULL);
}

/* Keeps the labels whose keys are among @keys if @are_kept, and the others if not. */
static char *
filter_labels (const char *name, const char *const *keys, gboolean are_kept)
{
  g_auto (GStrv) labels = plumb_labels_split (name);
  GString *filtered = g_string_new_len (name, (gssize) strcspn (name, "{"));

  for (guint i = 0; labels[i] != NULL; i += 2)
    if ((plumb_labels_find (keys, labels[i]) != NULL) == are_kept)
      plumb_labels_append (filtered, labels[i], labels[i + 1]);

  return g_string_free (filtered, FALSE);
}

char *
plumb_name_drop_label (const char *name, const char *key)
{
  return filter_labels (name, (const char *const[]){ key, "", NULL }, FALSE);
}

char *
plumb_name_keep_labels_of (const char *name, const char *model)
{
  g_auto (GStrv) labels = plumb_labels_split (model);

  return filter_labels (name, (const char *const *) labels, TRUE);
}
