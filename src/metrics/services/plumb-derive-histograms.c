/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A percentile is interpolated within its bucket, as Prometheus' histogram_quantile() does, so it
 * agrees with the user's dashboards. */

#include "config.h"

#include "metrics/services/plumb-derive-histograms-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "metrics/series/plumb-labels.h"

#define BUCKET "_bucket"

typedef struct
{
  guint percent;
  const char *definition;
} Percentile;

static const Percentile percentiles[] = {
  { 50, N_ ("The median, interpolated within the histogram’s buckets") },
  { 95, N_ ("Percentile 95, interpolated within the histogram’s buckets") },
  { 99, N_ ("Percentile 99, interpolated within the histogram’s buckets") },
};

typedef struct
{
  double bound;
  guint metric;
} Bucket;

/* The unit of what was observed, from the word that comes before @ending in @name. */
static const char *
find_observed_unit (const char *name, const char *ending)
{
  static const char *const units[][2] = {
    { "_seconds", "s" },       { "_milliseconds", "ms" }, { "_ms", "ms" },
    { "_microseconds", "µs" }, { "_usec", "µs" },         { "_bytes", "B" },
  };
  g_autofree char *stem = g_strndup (name, ending - name);

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_str_has_suffix (stem, units[i][0]))
      return units[i][1];

  return NULL;
}

static double
compute_mean (const PlumbDerivation *self, const double *inputs)
{
  return inputs[1] > 0 ? inputs[0] / inputs[1] : NAN;
}

static void
add_mean (PlumbDeriveSearch *search, guint sum, const char *word)
{
  const char *name = search->table->metrics[sum].name;
  g_autofree char *count_name = plumb_name_splice (name, word, strlen ("sum"), "count");
  guint count = plumb_derive_search_find_partner (search, sum, count_name);
  PlumbDerivation *mean;

  if (count == PLUMB_NO_METRIC)
    return;

  mean = plumb_derive_search_add (
      search, compute_mean, plumb_name_splice (name, word, strlen ("sum"), "mean"),
      find_observed_unit (name, word - 1), N_ ("The sum divided by the count"));
  plumb_derivation_add_source (mean, sum);
  plumb_derivation_add_source (mean, count);
}

void
plumb_derive_means (PlumbDeriveSearch *search)
{
  for (guint metric = search->first; metric < search->end; metric++)
    {
      const char *name = search->table->metrics[metric].name;
      const char *word = plumb_name_find_ending (name, "sum");

      if (word != NULL && word > name && (word[-1] == '_' || word[-1] == '.'))
        add_mean (search, metric, word);
    }
}

/* The inputs are cumulative, and the last is the count of all observations. */
static double
compute_percentile (const PlumbDerivation *self, const double *inputs)
{
  const double *bounds = (const double *) self->bounds->data;
  const guint last = self->bounds->len - 1;
  const double wanted = self->rank * inputs[last];
  double lower = fmin (bounds[0], 0), below = 0;

  if (!(wanted > 0))
    return NAN;

  for (guint i = 0; i < last; i++)
    {
      if (isnan (inputs[i]))
        return NAN;
      if (inputs[i] >= wanted)
        return lower + (bounds[i] - lower) * (wanted - below) / (inputs[i] - below);

      lower = bounds[i];
      below = inputs[i];
    }

  /* The last bucket has no upper end, so its lower one is all that is known. */
  return lower;
}

/* Files a bucket under its histogram's name, which is its own without the label "le". */
static void
file_bucket (GHashTable *by_name, GPtrArray *names, const char *name, guint metric)
{
  g_autofree char *bound_text = plumb_labels_get_group (name, "le");
  g_autofree char *histogram = NULL;
  Bucket bucket = { .metric = metric };
  GArray *buckets;
  char *end;

  if (bound_text == NULL)
    return;

  bucket.bound = g_ascii_strtod (bound_text, &end);
  if (end == bound_text || *end != '\0' || !(bucket.bound > -INFINITY))
    return;

  histogram = plumb_name_drop_label (name, "le");
  buckets = g_hash_table_lookup (by_name, histogram);
  if (buckets == NULL)
    {
      buckets = g_array_new (FALSE, FALSE, sizeof (Bucket));
      g_hash_table_insert (by_name, histogram, buckets);
      g_ptr_array_add (names, g_steal_pointer (&histogram));
    }
  g_array_append_val (buckets, bucket);
}

static int
compare_bounds (gconstpointer a, gconstpointer b)
{
  const Bucket *first = a, *second = b;

  return (first->bound > second->bound) - (first->bound < second->bound);
}

/* Rates cannot be compared with running totals. An empty bucket looks like either. */
static gboolean
is_whole (const PlumbTable *table, const Bucket *buckets, guint n_buckets)
{
  const Bucket *top = &buckets[n_buckets - 1];

  for (const Bucket *bucket = buckets; bucket < top; bucket++)
    {
      const PlumbMetric *metric = &table->metrics[bucket->metric];

      if (bucket->bound == bucket[1].bound
          || (metric->kind != table->metrics[top->metric].kind && metric->max > 0))
        return FALSE;
    }

  return n_buckets > 1 && top->bound == INFINITY;
}

static void
add_percentile (PlumbDeriveSearch *search,
                const char *name,
                const GArray *buckets,
                Percentile which)
{
  const char *ending = plumb_name_find_ending (name, BUCKET);
  g_autofree char *new_ending = g_strdup_printf ("_p%u", which.percent);
  PlumbDerivation *percentile = plumb_derive_search_add (
      search, compute_percentile, plumb_name_splice (name, ending, strlen (BUCKET), new_ending),
      find_observed_unit (name, ending), which.definition);

  percentile->rank = which.percent / 100.0;
  percentile->bounds = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint i = 0; i < buckets->len; i++)
    {
      const Bucket *bucket = &g_array_index (buckets, Bucket, i);

      plumb_derivation_add_source (percentile, bucket->metric);
      g_array_append_val (percentile->bounds, bucket->bound);
    }
}

/* The top bucket counts all observations, so it stays in use where no other series does that. */
static void
set_aside (PlumbTable *table, const char *name, const GArray *buckets)
{
  g_autofree char *count_name =
      plumb_name_splice (name, plumb_name_find_ending (name, BUCKET), strlen (BUCKET), "_count");
  gboolean has_count = plumb_table_find (table, count_name) != PLUMB_NO_METRIC;

  for (guint i = 0; i < buckets->len - !has_count; i++)
    {
      PlumbMetric *metric = &table->metrics[g_array_index (buckets, Bucket, i).metric];

      if (metric->status != PLUMB_METRIC_PASSING)
        metric->status = PLUMB_METRIC_INGREDIENT;
    }
}

void
plumb_derive_percentiles (PlumbDeriveSearch *search, gboolean keeps_buckets)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) by_name =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_array_unref);

  for (guint metric = search->first; metric < search->end; metric++)
    if (plumb_name_find_ending (search->table->metrics[metric].name, BUCKET) != NULL)
      file_bucket (by_name, names, search->table->metrics[metric].name, metric);

  for (guint i = 0; i < names->len; i++)
    {
      GArray *buckets = g_hash_table_lookup (by_name, names->pdata[i]);

      g_array_sort (buckets, compare_bounds);
      if (!is_whole (search->table, (const Bucket *) buckets->data, buckets->len))
        continue;

      for (gsize j = 0; j < G_N_ELEMENTS (percentiles); j++)
        add_percentile (search, names->pdata[i], buckets, percentiles[j]);
      if (!keeps_buckets)
        set_aside (search->table, names->pdata[i], buckets);
    }
}
