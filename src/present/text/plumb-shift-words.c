/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-shift-words.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/plumb-format.h"
#include "metrics/series/plumb-kind.h"
#include "metrics/services/plumb-role.h"
#include "present/text/plumb-plan-words.h"

#define SECONDS_PER_DAY 86400

/* In longer data, the day says enough. */
#define MAX_DAYS_WITH_HOURS 14

/* From here on, "times as much" is easier to picture than a percentage. */
#define MIN_MULTIPLE 2
#define MAX_FACTOR 20
#define MIN_PERCENT 0.5

/* A slope is worth a sentence if it is well known, and changed clearly more than the level did. */
#define MIN_FITNESS_FOR_SLOPE 0.8
#define MIN_HIDDEN_RATIO 1.05

/* What one unit of a load is called, by a word in its name. */
static const struct
{
  const char *words[4];
  const char *unit;
} load_units[] = {
  /* Translators: these are the subjects of “Since 7 Sep, %s costs 60% more CPU”. */
  { { "query", "queries", "qps" }, N_ ("a query") },
  { { "transaction", "transactions", "tps" }, N_ ("a transaction") },
  { { "request", "requests", "rps" }, N_ ("a request") },
  { { "order", "orders" }, N_ ("an order") },
  { { "message", "messages" }, N_ ("a message") },
  { { "session", "sessions" }, N_ ("a session") },
  { { "users" }, N_ ("a user") },
  { { "jobs" }, N_ ("a job") },
};

/* Words that do not narrow a CPU or memory metric down to a part, as "system" or "free" would. */
static const char *const plain_words[] = {
  "bytes",       "container",   "cores",   "gb",      "gib",   "m",       "mb",
  "mi",          "mib",         "pct",     "percent", "pod",   "process", "rate",
  "resident",    "seconds",     "set",     "total",   "usage", "used",    "util",
  "utilisation", "utilization", "working", NULL
};

static const char *
find_load_unit (const PlumbTable *table, guint metric)
{
  g_auto (GStrv) words = plumb_kind_split_words (table->metrics[metric].name);

  if (plumb_metric_role_judge (table, metric, NULL) != PLUMB_METRIC_ROLE_LOAD)
    return NULL;

  for (guint i = g_strv_length (words); i-- > 0;)
    for (gsize unit = 0; unit < G_N_ELEMENTS (load_units); unit++)
      if (g_strv_contains (load_units[unit].words, words[i]))
        return _ (load_units[unit].unit);

  return NULL;
}

/* Where the word for the resource stands in @name, or NULL if more than a unit follows it. */
static const char *
find_resource_word (const char *name, gboolean is_cpu)
{
  g_autofree char *family = g_strndup (name, strcspn (name, "{"));
  const char *word = strcasestr (family, is_cpu ? "cpu" : "mem");
  g_auto (GStrv) words = word != NULL ? plumb_kind_split_words (word) : NULL;

  if (word == NULL || !g_strv_contains ((const char *[]){ "cpu", "mem", "memory", NULL }, words[0])
      || strstr (name, "mode=") != NULL)
    return NULL;

  for (guint i = 1; words[i] != NULL; i++)
    if (!g_strv_contains (plain_words, words[i]))
      return NULL;

  return name + (word - family);
}

/* "CPU on web", or NULL if the metric is not plainly someone's CPU or memory. */
static char *
name_resource (const PlumbTable *table, guint index)
{
  const PlumbMetric *metric = &table->metrics[index];
  const PlumbMetricRole role = plumb_metric_role_judge (table, index, NULL);
  const gboolean is_cpu = role == PLUMB_METRIC_ROLE_CPU;
  const char *word =
      is_cpu || role == PLUMB_METRIC_ROLE_MEMORY ? find_resource_word (metric->name, is_cpu) : NULL;
  g_autofree char *owner = NULL;

  if (word == NULL)
    return NULL;

  if (metric->replica != NULL)
    owner = g_strdup (metric->replica);
  else if (metric->service != PLUMB_NO_SERVICE)
    owner = g_strdup (plumb_table_get_service (table, metric->service)->name);
  else if (strchr (metric->name, '{') != NULL)
    return NULL;
  else
    {
      while (word > metric->name && (g_ascii_ispunct (word[-1]) || word[-1] == ' '))
        word--;
      owner = g_strndup (metric->name, word - metric->name);
    }

  if (*owner == '\0' || g_strv_contains (plain_words, owner))
    return g_strdup (is_cpu ? _ ("CPU") : C_ ("what a request costs", "memory"));

  return g_strdup_printf (is_cpu ? _ ("CPU on %s") : _ ("memory on %s"), owner);
}

/* After "cart/cpu", "cart/requests" is just "requests". */
static const char *
name_input (const PlumbShift *shift, const char *const *names)
{
  const char *input = names[shift->input];
  const gsize length = strcspn (input, "/") + 1;

  return strlen (input) > length && strncmp (input, names[shift->metric], length) == 0
             ? input + length
             : input;
}

static char *
format_percent (double factor)
{
  return g_strdup_printf (_ ("%.0f%%"), 100 * fabs (factor - 1));
}

static char *
format_multiple (double factor)
{
  return plumb_format_value (round (10 * factor) / 10, NULL);
}

static gboolean
is_negligible (const PlumbShift *shift)
{
  return 100 * fabs (shift->factor - 1) <= MIN_PERCENT;
}

static char *
describe_cost (const char *time, const char *unit, double factor, const char *resource)
{
  g_autofree char *size =
      factor >= MIN_MULTIPLE ? format_multiple (factor) : format_percent (factor);

  if (factor >= MIN_MULTIPLE)
    /* Translators: “Since 7 Sep, a request costs 2.4 times as much CPU on web” */
    return g_strdup_printf (_ ("Since %s, %s costs %s times as much %s"), time, unit, size,
                            resource);

  /* Translators: “Since 7 Sep, a request costs 60% more CPU on web” */
  return g_strdup_printf (factor > 1 ? _ ("Since %s, %s costs %s more %s")
                                     : _ ("Since %s, %s costs %s less %s"),
                          time, unit, size, resource);
}

/* A factor says little about a value that was or is about zero, or below it. */
static gboolean
has_telling_factor (const PlumbShift *shift)
{
  return shift->factor > 1.0 / MAX_FACTOR
         && shift->factor < (shift->is_gradual ? MIN_MULTIPLE : MAX_FACTOR);
}

static char *
describe_values (const PlumbShift *shift,
                 const PlumbTable *table,
                 const char *time,
                 const char *const *names)
{
  g_autofree char *before = plumb_word_value (table, shift->metric, shift->before);
  g_autofree char *after = plumb_word_value (table, shift->metric, shift->after);

  /* Translators: “Since 7 Sep, errors has gone from 0 to 12 for the same requests” */
  return g_strdup_printf (_ ("Since %s, %s has gone from %s to %s for the same %s"), time,
                          names[shift->metric], before, after, name_input (shift, names));
}

static char *
describe_level (const PlumbShift *shift, const char *time, const char *const *names)
{
  const char *metric = names[shift->metric], *input = name_input (shift, names);
  g_autofree char *size = format_percent (shift->factor);
  g_autofree char *multiple = format_multiple (shift->factor);

  if (is_negligible (shift))
    return g_strdup_printf (_ ("Since %s, %s is as it was for the same %s"), time, metric, input);

  if (shift->is_gradual)
    return g_strdup_printf (
        shift->factor > 1
            /* Translators: “Since about 7 Sep, cpu has crept up by 12% for the same requests” */
            ? _ ("Since about %s, %s has crept up by %s for the same %s")
            : _ ("Since about %s, %s has crept down by %s for the same %s"),
        time, metric, size, input);

  if (shift->factor >= MIN_MULTIPLE)
    return g_strdup_printf (_ ("Since %s, %s is %s times as high for the same %s"), time, metric,
                            multiple, input);

  /* Translators: “Since 7 Sep, queries is 60% higher for the same requests” */
  return g_strdup_printf (shift->factor > 1 ? _ ("Since %s, %s is %s higher for the same %s")
                                            : _ ("Since %s, %s is %s lower for the same %s"),
                          time, metric, size, input);
}

static char *
describe_lone_level (const PlumbShift *shift,
                     const PlumbTable *table,
                     const char *time,
                     const char *const *names)
{
  g_autofree char *before = plumb_word_value (table, shift->metric, shift->before);
  g_autofree char *after = plumb_word_value (table, shift->metric, shift->after);

  /* Translators: “Since 7 Sep, threads has gone from 40 to 120” */
  return g_strdup_printf (_ ("Since %s, %s has gone from %s to %s"), time, names[shift->metric],
                          before, after);
}

char *
plumb_shift_describe (const PlumbShift *shift, const PlumbTable *table, const char *const *names)
{
  g_autofree char *time = plumb_shift_format_time (table, shift->seconds);
  g_autofree char *resource = name_resource (table, shift->metric);
  const char *unit;

  if (shift->input == PLUMB_NO_METRIC)
    return describe_lone_level (shift, table, time, names);

  unit = find_load_unit (table, shift->input);
  if (!has_telling_factor (shift))
    return describe_values (shift, table, time, names);
  if (unit != NULL && resource != NULL && !shift->is_gradual && !is_negligible (shift))
    return describe_cost (time, unit, shift->factor, resource);

  return describe_level (shift, time, names);
}

static const PlumbShift *
find_next (const PlumbShift *shift, const PlumbNetwork *network)
{
  for (const PlumbShift *next = shift + 1; next < network->shifts + network->n_shifts; next++)
    if (next->metric == shift->metric)
      return next;

  return NULL;
}

static guint
count_followers (const PlumbShift *shift, const PlumbNetwork *network)
{
  const PlumbSubnet *subnet = plumb_network_get_subnet (network, shift->metric);
  guint count = 0;

  for (guint i = 0; subnet != NULL && i < subnet->n_members; i++)
    count += subnet->members[i] != shift->metric
             && plumb_network_shift_together (network, shift->metric, subnet->members[i]);

  return count;
}

/* The factor includes what the metric needs when idle, which hides part of a change in cost. */
static void
append_marginal_cost (GString *text,
                      const PlumbShift *shift,
                      const PlumbTable *table,
                      const char *const *names)
{
  g_autoptr (PlumbRelation) before =
      plumb_relation_dup_period (shift->relation, shift->seconds - table->step_seconds);
  g_autoptr (PlumbRelation) after = plumb_relation_dup_period (shift->relation, shift->seconds);
  const double slope = plumb_relation_get_sensitivity (before, shift->input);
  const double factor = plumb_relation_get_sensitivity (after, shift->input) / slope;
  g_autofree char *size = format_percent (factor);

  if (shift->is_gradual || shift->is_brief || is_negligible (shift)
      || plumb_relation_get_fitness (shift->relation) < MIN_FITNESS_FOR_SLOPE
      || !(slope > 0 && factor > 0 && (factor - 1) / (shift->factor - 1) > MIN_HIDDEN_RATIO))
    return;

  g_string_append_printf (g_string_append_c (text, ' '),
                          /* Translators: “A rise in requests adds 60% more to it than it did.” */
                          factor > 1 ? _ ("A rise in %s adds %s more to it than it did.")
                                     : _ ("A rise in %s adds %s less to it than it did."),
                          name_input (shift, names), size);
}

char *
plumb_shift_explain (const PlumbShift *shift, const PlumbNetwork *network, const char *const *names)
{
  const PlumbTable *table = network->table;
  const PlumbShift *next = find_next (shift, network);
  const guint n_followers = count_followers (shift, network);
  g_autofree char *load = plumb_word_value (table, shift->input, shift->load);
  g_autofree char *before = plumb_word_value (table, shift->metric, shift->before);
  g_autofree char *after = plumb_word_value (table, shift->metric, shift->after);
  GString *text = g_string_new (NULL);

  /* Translators: “With requests at 520, cpu went from 31% to 49%.” */
  g_string_printf (text, _ ("With %s at %s, %s went from %s to %s."), name_input (shift, names),
                   load, names[shift->metric], before, after);
  append_marginal_cost (text, shift, table, names);

  if (n_followers > 0)
    g_string_append_printf (g_string_append_c (text, ' '),
                            ngettext ("%u metric that follows it changed with it.",
                                      "%u metrics that follow it changed with it.", n_followers),
                            n_followers);

  if (next != NULL)
    {
      g_autofree char *time = plumb_shift_format_time (table, next->seconds);

      g_string_append_printf (g_string_append_c (text, ' '), _ ("It changed again later (%s)."),
                              time);
    }
  else if (shift->is_brief)
    g_string_append (g_string_append_c (text, ' '),
                     _ ("Little data follows, so it may yet pass, and plans have a wide range."));

  return g_string_free (text, FALSE);
}

char *
plumb_shift_format_size (const PlumbShift *shift, const PlumbTable *table)
{
  g_autofree char *size = NULL;

  if (shift->factor >= MIN_MULTIPLE)
    {
      size = format_multiple (shift->factor);
      return g_strconcat (size, "×", NULL);
    }

  size = isnan (shift->factor)
             ? plumb_word_value (table, shift->metric, fabs (shift->after - shift->before))
             : format_percent (shift->factor);

  return g_strconcat (is_negligible (shift)          ? "±"
                      : shift->after > shift->before ? "+"
                                                     : "−",
                      size, NULL);
}

char *
plumb_shift_format_values (const PlumbShift *shift, const PlumbTable *table)
{
  g_autofree char *before = plumb_word_value (table, shift->metric, shift->before);
  g_autofree char *after = plumb_word_value (table, shift->metric, shift->after);

  /* Translators: a value before and after a change. */
  return g_strdup_printf (_ ("%s → %s"), before, after);
}

char *
plumb_shift_format_time (const PlumbTable *table, double seconds)
{
  const double last_seconds = plumb_table_get_time (table, table->n_rows - 1);
  g_autoptr (GDateTime) time =
      g_date_time_new_from_unix_local ((gint64) CLAMP (seconds, -1e12, 1e12));
  g_autoptr (GDateTime) last =
      g_date_time_new_from_unix_local ((gint64) CLAMP (last_seconds, -1e12, 1e12));

  if (!table->has_clock || time == NULL || last == NULL)
    return g_strdup_printf (_ ("row %.0f"), seconds);
  if (last_seconds - table->start_seconds <= MAX_DAYS_WITH_HOURS * SECONDS_PER_DAY)
    /* Translators: formats of g_date_time_format(): “7 Sep 14:05 CET”, “7 Sep”. */
    return g_date_time_format (time, _ ("%-d %b %H:%M %Z"));

  return g_date_time_format (time, g_date_time_get_year (time) == g_date_time_get_year (last)
                                       ? _ ("%-d %b")
                                       : _ ("%-d %b %Y"));
}
