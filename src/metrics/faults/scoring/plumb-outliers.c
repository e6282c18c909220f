/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A replica is held against the median of its siblings, which needs no history of its own. One that
 * has just started is left to warm up, and while any does, those that fall behind may be draining.
 * O(live replicas) for most rows. */

#include "config.h"

#include "metrics/faults/scoring/plumb-outliers.h"

#include <math.h>

#include "stats/plumb-quantile.h"

/* From this share of replicas that came or went, it is a rollout rather than a step of scaling. */
#define ROLLOUT_SHARE 0.25

/* Of pods that come and go, few are about at any time. They are listed for so many rows at once. */
#define LISTED_ROWS 64

typedef struct
{
  const PlumbMetric *metric;
  char *name;
  gboolean is_alive, is_muted;
  guint n_restless_rows; /* Left until its coming or going is no longer recent. */
} Replica;

typedef struct
{
  GArray *replicas; /* Replica */
  gboolean has_begun;

  GPtrArray *about; /* The replicas that matter in the rows from @first_row up to @end_row. */
  guint first_row, end_row;
} Family;

struct _PlumbOutliers
{
  const PlumbWatch *watch;
  guint n_families;
  Family *families;
  GArray *values;
};

static void
clear_replica (gpointer replica)
{
  g_free (((Replica *) replica)->name);
}

static GArray *
new_replicas (void)
{
  GArray *replicas = g_array_new (FALSE, FALSE, sizeof (Replica));

  g_array_set_clear_func (replicas, clear_replica);

  return replicas;
}

PlumbOutliers *
plumb_outliers_new (const PlumbWatch *watch)
{
  PlumbOutliers *self = g_new0 (PlumbOutliers, 1);

  self->watch = watch;
  self->n_families = watch->n_checks - plumb_watch_get_first_sibling_check (watch);
  self->families = g_new0 (Family, self->n_families);
  self->values = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint i = 0; i < self->n_families; i++)
    self->families[i] = (Family){ new_replicas (), .about = g_ptr_array_new () };

  return self;
}

void
plumb_outliers_free (PlumbOutliers *self)
{
  for (guint i = 0; i < self->n_families; i++)
    {
      g_array_unref (self->families[i].replicas);
      g_ptr_array_unref (self->families[i].about);
    }

  g_free (self->families);
  g_array_unref (self->values);
  g_free (self);
}

static void
renew_family (Family *family, const PlumbTable *table, guint total, const PlumbMutes *mutes)
{
  g_autoptr (GArray) earlier = g_steal_pointer (&family->replicas);
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < earlier->len; i++)
    g_hash_table_insert (known, g_array_index (earlier, Replica, i).name,
                         &g_array_index (earlier, Replica, i));

  family->replicas = new_replicas ();
  family->end_row = 0;
  for (guint i = 0; total != PLUMB_NO_METRIC && i < table->n_metrics; i++)
    if (table->metrics[i].total == total)
      {
        const Replica *same = g_hash_table_lookup (known, table->metrics[i].name);
        Replica replica = same != NULL ? *same : (Replica){ 0 };

        replica.metric = &table->metrics[i];
        replica.is_muted = plumb_mutes_cover_metric (mutes, replica.metric->name);
        replica.name = g_strdup (replica.metric->name);
        g_array_append_val (family->replicas, replica);
      }
}

void
plumb_outliers_set_table (PlumbOutliers *self, const PlumbTable *table)
{
  const PlumbWatchCheck *checks =
      self->watch->checks + plumb_watch_get_first_sibling_check (self->watch);

  for (guint i = 0; i < self->n_families; i++)
    renew_family (
        &self->families[i], table,
        plumb_table_find (table, plumb_watch_get_metric (self->watch, checks[i].metric)->name),
        self->watch->mutes);
}

static void
list_replicas_about (Family *family, guint row)
{
  family->first_row = row;
  family->end_row = row + LISTED_ROWS;
  g_ptr_array_set_size (family->about, 0);

  for (guint i = 0; i < family->replicas->len; i++)
    {
      Replica *replica = &g_array_index (family->replicas, Replica, i);
      const PlumbSpan *span = &replica->metric->span;

      if (replica->is_alive || replica->n_restless_rows > 0
          || (span->first_row < family->end_row && row < span->first_row + span->n_rows))
        g_ptr_array_add (family->about, replica);
    }
}

static void
age (Replica *replica, gboolean is_alive, guint n_restless_rows)
{
  if (is_alive != replica->is_alive)
    replica->n_restless_rows = n_restless_rows;
  else if (replica->n_restless_rows > 0)
    replica->n_restless_rows--;

  replica->is_alive = is_alive;
}

/* The median of @values without the least of them, or without the greatest. */
static double
get_median_of_others (GArray *values, gboolean is_least)
{
  const double rank = is_least ? values->len / 2 : (values->len - 1) / 2;

  return plumb_quantile_in_place ((double *) values->data, values->len, rank / (values->len - 1));
}

PlumbOutlier
plumb_outliers_find (PlumbOutliers *self, guint check, guint row)
{
  const PlumbWatch *watch = self->watch;
  Family *family = &self->families[check - plumb_watch_get_first_sibling_check (watch)];
  const guint warm_up = family->has_begun ? plumb_watch_get_recovery_rows (watch) : 0;
  PlumbOutlier high = { NULL, NAN, NAN }, low = high;
  guint n_restless = 0;
  gboolean is_stock;

  if (row < family->first_row || row >= family->end_row)
    list_replicas_about (family, row);

  g_array_set_size (self->values, 0);
  for (guint i = 0; i < family->about->len; i++)
    {
      Replica *replica = family->about->pdata[i];
      double value = plumb_span_get (&replica->metric->span, row);

      age (replica, !isnan (value), warm_up);
      family->has_begun |= replica->is_alive;
      n_restless += replica->n_restless_rows > 0;
      if (!replica->is_alive || replica->is_muted || replica->n_restless_rows > 0)
        continue;

      g_array_append_val (self->values, value);
      if (!(value <= high.value))
        high = (PlumbOutlier){ replica->metric, value };
      if (!(value >= low.value))
        low = (PlumbOutlier){ replica->metric, value };
    }

  /* A stock starts afresh with each new replica, so that even one upsets its total. */
  is_stock = watch->metrics[watch->checks[check].metric].is_stock;
  if (self->values->len < 2 || (is_stock && n_restless > 0))
    {
      high = (PlumbOutlier){ NULL, NAN, NAN };
    }
  else
    {
      high.expected = get_median_of_others (self->values, FALSE);
      low.expected = get_median_of_others (self->values, TRUE);
      if (n_restless == 0 && low.expected - low.value > high.value - high.expected)
        return low;
    }

  high.is_restless = n_restless > 0;
  high.is_turning_over =
      high.is_restless
      && (is_stock || n_restless >= ROLLOUT_SHARE * (self->values->len + n_restless));

  return high;
}
