/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Values alone cannot tell one quantity that is measured twice from two evenly balanced replicas.
 * Names can: replicas report the same family of metrics, under different labels. So the series of
 * one family are always summed, and two families are one quantity if their totals agree row by row.
 * Comparing totals also finds a quantity that one exporter splits, as into user and system time.
 *
 * An exporter may also report a whole beside its parts, as cAdvisor does a pod beside its
 * containers. The whole has fewer labels, and counts as a family of its own.
 *
 * Names without labels do not say which part is the family, and are always summed.
 *
 * Takes O((metrics + families²) × rows) time. */

#include "config.h"

#include "metrics/services/plumb-repeats.h"

#include <math.h>
#include <string.h>

#include "metrics/series/plumb-labels.h"
#include "metrics/services/plumb-lifetime.h"
#include "metrics/services/plumb-replica-sum.h"
#include "stats/plumb-sums.h"

/* Exporters are scraped at different moments, so they agree closely but not exactly. */
#define MAX_MEAN_DIFFERENCE 0.05
#define MIN_CONCORDANCE 0.9
#define MIN_SHARED_ROWS 12

/* A pattern that matches more families than this is half typed, and its sum means nothing. */
#define MAX_FAMILIES 64

typedef struct
{
  char *name;
  GArray *metrics;
  PlumbReplicaSum total;
  gboolean is_current;
  guint n_hosts;
  guint original; /* As plumb_repeats_find() returns it. */
} Family;

static void
free_family (Family *self)
{
  g_free (self->name);
  g_array_unref (self->metrics);
  plumb_replica_sum_clear (&self->total);
  g_free (self);
}

static guint
get_first (const Family *self)
{
  return g_array_index (self->metrics, guint, 0);
}

/* The labels that narrow a series down, which "all" or an empty value does not. */
static guint
count_labels (const char *metric)
{
  static const char *const wholes[] = { "", "all", "total", "_Total", "cpu-total", NULL };
  g_auto (GStrv) labels = plumb_labels_split (metric);
  guint count = 0;

  for (guint i = 0; labels[i] != NULL; i += 2)
    count += !g_strv_contains (wholes, labels[i + 1]);

  return count;
}

static char *
name_source (const char *metric)
{
  g_autofree char *host = plumb_labels_get_group (metric, NULL);

  return g_strdup_printf ("%.*s{%s", (int) strcspn (metric, "{"), metric, host != NULL ? host : "");
}

/* For each family on each host, the most labels that one of its series has. */
static GHashTable *
find_finest (const PlumbTable *table, const GArray *matches)
{
  GHashTable *finest = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < matches->len; i++)
    {
      const char *metric = table->metrics[g_array_index (matches, guint, i)].name;
      char *source = name_source (metric);
      guint most = GPOINTER_TO_UINT (g_hash_table_lookup (finest, source));

      g_hash_table_insert (finest, source, GUINT_TO_POINTER (MAX (most, count_labels (metric))));
    }

  return finest;
}

static gboolean
is_whole (const char *metric, GHashTable *finest)
{
  g_autofree char *source = name_source (metric);

  return count_labels (metric) < GPOINTER_TO_UINT (g_hash_table_lookup (finest, source));
}

/* Also sets the family of each match in @family_of, where it has one. */
static GPtrArray *
find_families (const PlumbTable *table, const GArray *matches, const Family **family_of)
{
  GPtrArray *families = g_ptr_array_new_with_free_func ((GDestroyNotify) free_family);
  g_autoptr (GHashTable) parts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) wholes = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) finest = find_finest (table, matches);

  for (guint i = 0; i < matches->len; i++)
    {
      guint metric = g_array_index (matches, guint, i);
      g_autofree char *name = plumb_labels_get_family (table->metrics[metric].name);
      GHashTable *by_name = is_whole (table->metrics[metric].name, finest) ? wholes : parts;
      Family *family;

      if (name == NULL)
        continue;

      family = g_hash_table_lookup (by_name, name);
      if (family == NULL)
        {
          family = g_new0 (Family, 1);
          family->name = g_steal_pointer (&name);
          family->metrics = g_array_new (FALSE, FALSE, sizeof (guint));
          family->original = PLUMB_NO_METRIC;
          g_hash_table_insert (by_name, family->name, family);
          g_ptr_array_add (families, family);
        }
      g_array_append_val (family->metrics, metric);
      family_of[i] = family;
    }

  return families;
}

/* An exporter does not report one quantity twice. So families with the very same labels differ,
 * even if they are as alike as the bytes that a proxy receives and sends. */
static gboolean
share_an_exporter (const PlumbTable *table, const Family *a, const Family *b)
{
  const char *labels = table->metrics[get_first (a)].name + strlen (a->name);
  g_autofree char *sibling = g_strconcat (b->name, labels, NULL);

  return !g_str_equal (a->name, b->name) && plumb_table_find (table, sibling) != PLUMB_NO_METRIC;
}

/* Lin's concordance (Biometrics 45, 1989) is a correlation that also asks for equal size. */
static gboolean
totals_agree (const PlumbTable *table, const Family *a, const Family *b)
{
  double origin = plumb_mean (a->total.values, table->n_rows);
  PlumbPairSums sums =
      plumb_sum_pairs (a->total.values, b->total.values, table->n_rows, origin, origin);
  double shared = 2 * sums.x * sums.y / sums.count;
  double concordance = (2 * sums.xy - shared) / (sums.xx + sums.yy - shared);

  return sums.count >= MIN_SHARED_ROWS && concordance >= MIN_CONCORDANCE
         && fabs (sums.x - sums.y) <= MAX_MEAN_DIFFERENCE * fabs (sums.x + origin * sums.count);
}

static guint
count_hosts (const PlumbTable *table, const GArray *metrics)
{
  g_autoptr (GHashTable) hosts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < metrics->len; i++)
    {
      char *host =
          plumb_labels_get_group (table->metrics[g_array_index (metrics, guint, i)].name, NULL);

      if (host != NULL)
        g_hash_table_add (hosts, host);
    }

  return g_hash_table_size (hosts);
}

/* The best to keep still reports, and comes closest to one series for each replica: it tells the
 * most hosts or pods apart, with the fewest series. */
static int
compare_families (gconstpointer a, gconstpointer b)
{
  const Family *first = *(const Family *const *) a, *second = *(const Family *const *) b;

  if (first->is_current != second->is_current)
    return second->is_current - first->is_current;
  if (first->n_hosts != second->n_hosts)
    return first->n_hosts > second->n_hosts ? -1 : 1;

  return (first->metrics->len > second->metrics->len)
         - (first->metrics->len < second->metrics->len);
}

static void
find_originals (const PlumbTable *table, GPtrArray *families)
{
  for (guint i = 0; i < families->len; i++)
    {
      Family *family = families->pdata[i];

      family->total =
          plumb_replica_sum_compute (table, (guint *) family->metrics->data, family->metrics->len);
      family->n_hosts = count_hosts (table, family->metrics);
      family->is_current =
          table->n_rows - family->total.end <= plumb_lifetime_get_grace_rows (table);
    }
  g_ptr_array_sort (families, compare_families);

  for (guint i = 1; i < families->len; i++)
    {
      Family *family = families->pdata[i];

      for (guint j = 0; j < i && family->original == PLUMB_NO_METRIC; j++)
        {
          const Family *kept = families->pdata[j];

          if (kept->original == PLUMB_NO_METRIC && !share_an_exporter (table, kept, family)
              && totals_agree (table, kept, family))
            family->original = get_first (kept);
        }
    }
}

char *
plumb_repeats_name (const PlumbTable *table, guint metric, guint other)
{
  const char *name = table->metrics[metric].name;
  gboolean is_same_family =
      strncmp (name, table->metrics[other].name, strcspn (name, "{") + 1) == 0;

  return is_same_family ? g_strdup (name) : plumb_labels_get_family (name);
}

guint *
plumb_repeats_find (const PlumbTable *table, const GArray *matches)
{
  g_autofree const Family **family_of = g_new0 (const Family *, matches->len);
  g_autoptr (GPtrArray) families = find_families (table, matches, family_of);
  guint *originals = g_new (guint, matches->len);

  if (families->len > 1 && families->len <= MAX_FAMILIES)
    find_originals (table, families);
  for (guint i = 0; i < matches->len; i++)
    originals[i] = family_of[i] != NULL ? family_of[i]->original : PLUMB_NO_METRIC;

  return originals;
}
