/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Two metrics are of one quantity if one is computed from the other, or if their names are the same
 * but for the words that give a unit or a statistic. The numbers cannot tell, since a real law may
 * be exact and two percentiles are not. Takes O(members) time, and that of tracing their sources.
 */

#include "config.h"

#include "metrics/relations/plumb-restatements.h"

#include <string.h>

#include "base/plumb-partition.h"
#include "metrics/series/plumb-labels.h"
#include "metrics/services/plumb-role.h"

typedef enum
{
  DIMENSION_NONE,
  DIMENSION_DATA,
  DIMENSION_TIME,
  DIMENSION_SHARE, /* Of anything, so it restates any other. */
} Dimension;

typedef struct
{
  char *subject; /* The other words of the name, and its labels. */
  Dimension dimension;
} Quantity;

static const char *const *const dimension_words[] = {
  [DIMENSION_NONE] =
      (const char *const[]){ "total", "sum", "mean", "avg", "average", "median", "min", "max",
                             "minimum", "maximum", "rate", "per", "m", "millicores", NULL },
  [DIMENSION_DATA] = (const char *const[]){ "bytes", "bits", "kb", "mb", "gb", "kib", "mib", "gib",
                                            "ki", "mi", "gi", NULL },
  [DIMENSION_TIME] = (const char *const[]){ "seconds", "milliseconds", "microseconds", "sec",
                                            "usec", "ms", "s", NULL },
  [DIMENSION_SHARE] = (const char *const[]){ "%", "percent", "percentage", "pct", "perc", "ratio",
                                             "fraction", NULL },
};

static const char *const statistic_labels[] = { "quantile", "percentile", "le",
                                                "stat",     "statistic",  NULL };

/* Such as "p99" or "p999". With one digit it is more likely a partition or a port. */
static gboolean
is_percentile (const char *word)
{
  return word[0] == 'p' && strlen (word) > 2 && word[1 + strspn (word + 1, "0123456789")] == '\0';
}

static void
add_word (GString *subject, Dimension *dimension, const char *word)
{
  for (Dimension i = 0; i < G_N_ELEMENTS (dimension_words); i++)
    if (g_strv_contains (dimension_words[i], word))
      {
        *dimension = MAX (*dimension, i);
        return;
      }

  /* This is how sysstat writes a unit, as in "kbmemused". */
  if (g_str_has_prefix (word, "kb"))
    {
      add_word (subject, dimension, "kb");
      word += strlen ("kb");
    }

  if (!is_percentile (word))
    g_string_append_c (g_string_append (subject, word), ' ');
}

static gboolean
is_in_word (char c)
{
  return g_ascii_isalnum (c) || (guchar) c >= 0x80;
}

/* Digits stay in their word, since they tell "web1" from "web2". */
static const char *
find_end_of_word (const char *word)
{
  const char *end = word + 1;

  while (*word != '%' && is_in_word (*end)
         && !(g_ascii_isupper (*end) && g_ascii_islower (end[-1])))
    end++;

  return end;
}

static Quantity
read_quantity (const char *name)
{
  g_auto (GStrv) labels = plumb_labels_split (name);
  GString *subject = g_string_new (NULL);
  Dimension dimension = DIMENSION_NONE;
  const char *next = name;

  while (*next != '\0' && (*next != '{' || labels[0] == NULL))
    if (is_in_word (*next) || *next == '%')
      {
        const char *end = find_end_of_word (next);
        g_autofree char *word = g_ascii_strdown (next, end - next);

        add_word (subject, &dimension, word);
        next = end;
      }
    else
      next++;

  /* Columns that are called just "min" and "max" may be of anything. */
  if (subject->len == 0)
    g_string_append (subject, name);

  for (guint i = 0; labels[i] != NULL; i += 2)
    if (!g_strv_contains (statistic_labels, labels[i]))
      plumb_labels_append (subject, labels[i], labels[i + 1]);

  return (Quantity){ g_string_free (subject, FALSE), dimension };
}

static const Quantity *
get_quantity (Quantity *quantities, const PlumbTable *table, guint metric)
{
  if (quantities[metric].subject == NULL)
    quantities[metric] = read_quantity (table->metrics[metric].name);

  return &quantities[metric];
}

/* A mean latency or an error share is divided by the load. How it changes with the load is news,
 * and so is what follows the number of replicas. */
static gboolean
is_made_of (const PlumbTable *table, guint metric, guint source)
{
  const PlumbOrigin origin = table->metrics[metric].origin;

  if (table->metrics[source].total == metric)
    return TRUE;

  return origin != PLUMB_ORIGIN_LIVE_COUNT && plumb_table_derives_from (table, metric, source)
         && (origin != PLUMB_ORIGIN_DERIVED
             || plumb_metric_role_judge (table, source, NULL) != PLUMB_METRIC_ROLE_LOAD);
}

static gboolean
are_one_quantity (Quantity *quantities, const PlumbTable *table, guint a, guint b)
{
  const Quantity *first = get_quantity (quantities, table, a);
  const Quantity *second = get_quantity (quantities, table, b);

  if (g_str_equal (first->subject, second->subject))
    return first->dimension == second->dimension
           || MAX (first->dimension, second->dimension) == DIMENSION_SHARE;

  return is_made_of (table, MAX (a, b), MIN (a, b));
}

/* Replicas are not of one quantity with each other, but their total joins them. */
static gboolean
is_restatement (Quantity *quantities, const PlumbTable *table, const PlumbRelation *invariant)
{
  const PlumbMembers members = plumb_relation_get_members (invariant);
  g_autofree guint *parents = plumb_partition_new (members.len);
  guint n_quantities = members.len;

  for (guint i = 0; i < members.len; i++)
    for (guint j = 0; j < i; j++)
      if (are_one_quantity (quantities, table, members.metrics[i], members.metrics[j]))
        n_quantities -= plumb_partition_join (parents, i, j);

  return n_quantities == 1;
}

gboolean *
plumb_network_find_restatements (const PlumbNetwork *network)
{
  const PlumbTable *table = network->table;
  g_autofree Quantity *quantities = g_new0 (Quantity, table->n_metrics);
  gboolean *restates = g_new (gboolean, network->n_invariants + 1);

  for (guint i = 0; i < network->n_invariants; i++)
    restates[i] = is_restatement (quantities, table, network->invariants[i]);

  for (guint i = 0; i < table->n_metrics; i++)
    g_free (quantities[i].subject);

  return restates;
}
