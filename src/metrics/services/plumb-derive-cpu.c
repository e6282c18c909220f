/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/services/plumb-derive-cpu-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "metrics/services/plumb-replica-sum.h"

#define IN_USE "_in_use"

/* Shares that are summed from rounded parts overshoot a little. */
#define MAX_PERCENTAGE 102

typedef struct
{
  const char *user; /* In either case. */
  const char *system[5];
} Spelling;

static const Spelling spellings[] = {
  { "user", { "system", "sys", "System", "Sys" } },
  { "usr", { "sys" } },
  { "/us", { "/sy" } },
};

/* The longer come first. What precedes one of these in a name says whose cores they are. */
static const char *const count_endings[] = { "cpu_core_count", "core_count", "cpu_count",
                                             "cpu_cores",      "num_cores",  "num_cpus",
                                             "n_cpus",         "ncpus",      "vcpus",
                                             "cores",          "cpus",       NULL };

/* What may follow that owner in the name of the busy share of all its cores. */
static const char *const busy_endings[] = { "cpu_percent",
                                            "cpu_pct",
                                            "cpu%",
                                            "cpu_usage_percent",
                                            "cpu_used_percent",
                                            "cpu_busy_percent",
                                            "cpu_utilization_percent",
                                            "cpu_utilization",
                                            "cpu_utilisation",
                                            "cpu_util",
                                            "CPUUtilization",
                                            "cpu_usage",
                                            "cpu",
                                            "User+Sys%",
                                            "cpu_user+system_percent",
                                            NULL };

static double
compute_sum (const PlumbDerivation *self, const double *inputs)
{
  return inputs[0] + inputs[1];
}

/* Looks for the metric whose name has “system” where that of @user has “user”, at @word. */
static void
add_cpu_time (PlumbDeriveSearch *search, guint user, const char *word, const Spelling *spelling)
{
  const PlumbMetric *metrics = search->table->metrics;
  const char *name = metrics[user].name;
  const gsize length = strlen (spelling->user);

  for (const char *const *other = spelling->system; *other != NULL; other++)
    {
      g_autofree char *system_name = plumb_name_splice (name, word, length, *other);
      guint system = plumb_derive_search_find_partner (search, user, system_name);
      g_autofree char *addition = NULL;
      PlumbDerivation *sum;

      if (system == PLUMB_NO_METRIC || g_strcmp0 (metrics[system].unit, metrics[user].unit) != 0)
        continue;

      addition = g_strconcat ("+", *other + (**other == '/'), NULL);
      sum = plumb_derive_search_add (search, compute_sum,
                                     plumb_name_splice (name, word + length, 0, addition),
                                     metrics[user].unit, N_ ("User time plus system time"));
      sum->kind = metrics[user].kind;
      plumb_derivation_add_source (sum, user);
      plumb_derivation_add_source (sum, system);
    }
}

void
plumb_derive_cpu_times (PlumbDeriveSearch *search)
{
  for (guint metric = search->first; metric < search->end; metric++)
    {
      const char *name = search->table->metrics[metric].name;

      if (strcasestr (name, "cpu") == NULL)
        continue;

      for (const Spelling *spelling = spellings; spelling < spellings + G_N_ELEMENTS (spellings);
           spelling++)
        for (const char *word = strcasestr (name, spelling->user); word != NULL;
             word = strcasestr (word + 1, spelling->user))
          add_cpu_time (search, metric, word, spelling);
    }
}

static double
compute_cores (const PlumbDerivation *self, const double *inputs)
{
  return inputs[0] * inputs[1] / 100;
}

/* "cpu_cores" may also be what is in use, but that is not a whole number. */
static const char *
find_count_ending (const PlumbMetric *metric)
{
  if (metric->kind != PLUMB_KIND_GAUGE || !(metric->min >= 1) || metric->max != rint (metric->max))
    return NULL;

  for (const char *const *ending = count_endings; *ending != NULL; ending++)
    {
      const char *place = plumb_name_find_ending (metric->name, *ending);

      if (place != NULL && (place == metric->name || !g_ascii_isalpha (place[-1])))
        return place;
    }

  return NULL;
}

/* A name without a unit may as well be of a ratio, or of cores. */
static gboolean
is_percentage (const PlumbMetric *metric)
{
  return metric->min >= 0 && metric->max <= MAX_PERCENTAGE
         && (g_strcmp0 (metric->unit, "%") == 0 || strchr (metric->name, '%') != NULL
             || strstr (metric->name, "_pct") != NULL || strstr (metric->name, "_percent") != NULL
             || strstr (metric->name, "CPUUtilization") != NULL);
}

static guint
find_busy_share (const PlumbDeriveSearch *search, guint count, const char *ending)
{
  for (const char *const *other = busy_endings; *other != NULL; other++)
    {
      g_autofree char *name = plumb_name_splice (search->table->metrics[count].name, ending,
                                                 strcspn (ending, "{"), *other);
      guint share = plumb_derive_search_find_partner (search, count, name);

      if (share != PLUMB_NO_METRIC && is_percentage (&search->table->metrics[share]))
        return share;
    }

  return PLUMB_NO_METRIC;
}

static char *
name_cores_in_use (const char *count)
{
  return plumb_name_splice (count, count + strcspn (count, "{"), 0, IN_USE);
}

static PlumbDerivation *
add_cores (PlumbDeriveSearch *search, const PlumbMetric *count)
{
  return plumb_derive_search_add (search, compute_cores, name_cores_in_use (count->name), "cores",
                                  N_ ("The busy share of the processors times their number"));
}

/* Replicas may differ in size, so their mean share times their cores would be wrong. */
static void
add_total_cores (PlumbDeriveSearch *search, const PlumbMetric *count)
{
  PlumbTable *table = search->table;
  g_autofree guint *parts = g_new (guint, count->n_sources);
  g_auto (PlumbReplicaSum) sum = { NULL };
  PlumbDerivation *cores;

  for (guint i = 0; i < count->n_sources; i++)
    {
      g_autofree char *name = name_cores_in_use (table->metrics[count->sources[i]].name);

      parts[i] = plumb_table_find (table, name);
      if (parts[i] == PLUMB_NO_METRIC)
        return;
    }

  sum = plumb_replica_sum_compute (table, parts, count->n_sources);
  cores = add_cores (search, count);
  cores->values = g_bytes_new_take (g_steal_pointer (&sum.values), table->n_rows * sizeof (double));
  g_array_append_vals (cores->sources, parts, count->n_sources);
}

void
plumb_derive_cores (PlumbDeriveSearch *search)
{
  for (guint count = search->first; count < search->end; count++)
    {
      const PlumbMetric *metric = &search->table->metrics[count];
      const char *ending;
      PlumbDerivation *cores;
      guint share;

      if (metric->origin == PLUMB_ORIGIN_SUM)
        {
          add_total_cores (search, metric);
          continue;
        }

      ending = find_count_ending (metric);
      share = ending != NULL ? find_busy_share (search, count, ending) : PLUMB_NO_METRIC;
      if (share == PLUMB_NO_METRIC)
        continue;

      cores = add_cores (search, metric);
      plumb_derivation_add_source (cores, share);
      plumb_derivation_add_source (cores, count);
    }
}
