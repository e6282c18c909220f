/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-match-listing.h"

#include <glib/gi18n.h>

#include "io/plumb-format.h"
#include "metrics/services/plumb-lifetime.h"
#include "metrics/services/plumb-repeats.h"
#include "present/text/plumb-plan-words.h"

typedef struct
{
  PlumbCapacityModel *model;
  GPtrArray *names;
  GArray *replicas; /* If not NULL, a row is a position in this. Otherwise it is a metric. */
} Subject;

static void
free_subject (gpointer data)
{
  Subject *self = data;

  plumb_capacity_model_unref (self->model);
  g_ptr_array_unref (self->names);
  g_clear_pointer (&self->replicas, g_array_unref);
  g_free (self);
}

static gboolean
has_ended (const PlumbCapacityModel *model, guint metric)
{
  return model->fits[metric].outcome == PLUMB_OUTCOME_ENDED;
}

static char *
word_stop (const PlumbTable *table, guint metric)
{
  guint end = plumb_lifetime_measure (table, metric).end;
  g_autofree char *time = NULL;

  if (end == 0 || !table->has_clock)
    return g_strdup (_ ("Not counted: no recent values"));

  time = plumb_format_time (plumb_table_get_time (table, end - 1));

  /* Translators: %s is a date and time. */
  return g_strdup_printf (_ ("Not counted: last seen %s"), time);
}

static char *
word_peak (const PlumbCapacityModel *model, guint metric)
{
  g_autofree char *peak = plumb_word_value (model->table, metric, model->fits[metric].peak);

  return g_strdup_printf (_ ("Observed peak %s"), peak);
}

static char *
word_replica (const PlumbTable *table, const PlumbReplica *replica)
{
  g_autofree char *family = NULL;

  switch (replica->state)
    {
    case PLUMB_REPLICA_ALIVE:
      return g_strdup (C_ ("replica", "Alive"));
    case PLUMB_REPLICA_STARTING:
      return g_strdup (_ ("Not counted: only just started"));
    case PLUMB_REPLICA_STOPPED:
      return word_stop (table, replica->metric);
    case PLUMB_REPLICA_REPEAT:
      break;
    }

  family = plumb_repeats_name (table, replica->original, replica->metric);

  /* Translators: %s is the name of a metric. */
  return g_strdup_printf (_ ("Left out: the same as %s"), family);
}

static PlumbCell
get_cell (gconstpointer data, guint row, guint id)
{
  const Subject *self = data;
  const PlumbTable *table = self->model->table;
  const PlumbReplica *replica;

  if (self->replicas == NULL)
    return (PlumbCell){ g_strdup (self->names->pdata[row]), has_ended (self->model, row)
                                                                ? word_stop (table, row)
                                                                : word_peak (self->model, row) };

  replica = &g_array_index (self->replicas, PlumbReplica, row);

  return (PlumbCell){ g_strdup (self->names->pdata[replica->metric]),
                      word_replica (table, replica) };
}

/* Takes over @replicas and @rows. */
static PlumbListing *
new_listing (PlumbCapacityModel *model, GPtrArray *names, GArray *replicas, GArray *rows)
{
  static const PlumbListingSource source = { get_cell, NULL, free_subject };
  const PlumbColumn column = { 0, _ ("Metric"), "metric", .has_details = TRUE };
  Subject subject = { plumb_capacity_model_ref (model), g_ptr_array_ref (names), replicas };

  return plumb_listing_new (&source, g_memdup2 (&subject, sizeof subject), &column, 1, rows);
}

PlumbListing *
plumb_listing_of_matches (PlumbCapacityModel *model, GPtrArray *names, const GArray *matches)
{
  GArray *rows = plumb_rows_new (0);
  g_autoptr (GArray) ended = plumb_rows_new (0);

  for (guint i = 0; i < matches->len; i++)
    {
      guint metric = g_array_index (matches, guint, i);

      plumb_rows_add (has_ended (model, metric) ? ended : rows, metric);
    }

  return new_listing (model, names, NULL, g_array_append_vals (rows, ended->data, ended->len));
}

PlumbListing *
plumb_listing_of_replicas (PlumbCapacityModel *model, GPtrArray *names, const PlumbCensus *census)
{
  return new_listing (model, names, g_array_ref (census->replicas),
                      plumb_rows_new (census->replicas->len));
}
