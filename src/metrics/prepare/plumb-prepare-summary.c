/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/prepare/plumb-prepare.h"

#include <glib/gi18n.h>

#include "io/plumb-format.h"

typedef struct
{
  guint by_status[PLUMB_METRIC_INGREDIENT + 1];
  guint counters;
  guint resets;
  guint with_gaps;
  guint excessive;
  guint derived;
  guint negated;
} Counts;

static Counts
count_metrics (const PlumbTable *table)
{
  Counts counts = { 0 };

  for (guint i = 0; i < table->n_metrics; i++)
    {
      const PlumbMetric *metric = &table->metrics[i];

      counts.by_status[metric->status]++;
      counts.counters += metric->kind == PLUMB_KIND_COUNTER && i < table->n_measured;
      counts.excessive += metric->had_excessive_values;
      counts.derived += metric->origin == PLUMB_ORIGIN_DERIVED;
      counts.negated += metric->is_negated && i < table->n_measured;
      counts.resets += metric->n_resets;
      counts.with_gaps += metric->status == PLUMB_METRIC_ACTIVE && metric->n_gaps > 0;
    }

  return counts;
}

static void add_sentence (GPtrArray *sentences, guint count, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Says nothing where there is nothing to count. */
static void
add_sentence (GPtrArray *sentences, guint count, const char *format, ...)
{
  va_list arguments;

  if (count == 0)
    return;

  va_start (arguments, format);
  g_ptr_array_add (sentences, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

static void
describe_grid (GPtrArray *sentences, const PlumbTable *table)
{
  g_autofree char *step = plumb_format_duration (table->step_seconds);
  g_autofree char *window = plumb_format_duration (table->step_seconds * table->window_rows);
  g_autofree char *first = plumb_format_time (table->start_seconds);
  g_autofree char *last = plumb_format_time (plumb_table_get_time (table, table->n_rows - 1));
  guint n = table->n_rows;

  if (table->has_clock)
    {
      add_sentence (
          sentences, n,
          ngettext ("%u row, every %s, from %s to %s.", "%u rows, every %s, from %s to %s.", n), n,
          step, first, last);
      add_sentence (sentences, table->window_rows - 1,
                    _ ("Each row is an average over %s, which evens "
                       "out the times at which targets are scraped."),
                    window);
    }
  else
    {
      add_sentence (
          sentences, n,
          ngettext ("%u row, taken to be evenly spaced.", "%u rows, taken to be evenly spaced.", n),
          n);
      n = table->window_rows;
      add_sentence (
          sentences, n - 1,
          ngettext ("Each is an average over %u row.", "Each is an average over %u rows.", n), n);
    }
}

static void
describe_computed (GPtrArray *sentences, const PlumbTable *table, const Counts *counts)
{
  guint n = counts->negated;

  add_sentence (sentences, n,
                ngettext ("%u metric had its sign turned round.",
                          "%u metrics had their signs turned round.", n),
                n);
  n = counts->derived;
  add_sentence (
      sentences, n,
      ngettext ("%u metric was derived from others.", "%u metrics were derived from others.", n),
      n);
  n = counts->by_status[PLUMB_METRIC_INGREDIENT];
  add_sentence (sentences, n,
                ngettext ("%u bucket counts only through its histogram’s percentiles.",
                          "%u buckets count only through their histograms’ percentiles.", n),
                n);

  for (guint i = table->n_measured; i < table->n_metrics; i++)
    add_sentence (sentences,
                  table->metrics[i].origin == PLUMB_ORIGIN_FORMULA
                      && table->metrics[i].n_sources == 0,
                  _ ("“%s” has no values, because its formula uses a metric that is missing."),
                  table->metrics[i].name);
}

static void
describe_services (GPtrArray *sentences, const PlumbTable *table, const Counts *counts)
{
  guint n = 0;

  for (guint i = 0; i < table->services->len; i++)
    n += plumb_table_get_service (table, i)->replicas->len > 0;
  add_sentence (sentences, n,
                ngettext ("%u service has replicas, and got totals over them.",
                          "%u services have replicas, and got totals over them.", n),
                n);
  n = counts->by_status[PLUMB_METRIC_PASSING];
  add_sentence (
      sentences, n,
      ngettext ("%u metric is of a replica that comes and goes, and counts through its total.",
                "%u metrics are of replicas that come and go, and count through their totals.", n),
      n);
}

GStrv
plumb_prepare_summarise (const PlumbTable *table)
{
  GPtrArray *sentences = g_ptr_array_new ();
  const Counts counts = count_metrics (table);
  guint n;

  describe_grid (sentences, table);

  n = counts.counters;
  add_sentence (
      sentences, n,
      ngettext ("%u counter became a rate per second.", "%u counters became rates per second.", n),
      n);
  n = counts.resets;
  add_sentence (sentences, n,
                ngettext ("%u counter reset was bridged.", "%u counter resets were bridged.", n),
                n);
  n = counts.excessive;
  add_sentence (sentences, n,
                ngettext ("%u metric has values beyond ±1e100, which count as gaps.",
                          "%u metrics have values beyond ±1e100, which count as gaps.", n),
                n);
  describe_services (sentences, table, &counts);
  describe_computed (sentences, table, &counts);
  n = counts.by_status[PLUMB_METRIC_CONSTANT];
  add_sentence (sentences, n,
                ngettext ("%u constant was set aside.", "%u constants were set aside.", n), n);
  n = counts.by_status[PLUMB_METRIC_DUPLICATE];
  add_sentence (sentences, n,
                ngettext ("%u duplicate was folded into its twin.",
                          "%u duplicates were folded into their twins.", n),
                n);
  n = counts.by_status[PLUMB_METRIC_SPARSE];
  add_sentence (sentences, n,
                ngettext ("%u metric has too few values to use.",
                          "%u metrics have too few values to use.", n),
                n);
  n = counts.with_gaps;
  add_sentence (sentences, n,
                ngettext ("%u metric has gaps, and takes part with the rows it has.",
                          "%u metrics have gaps, and take part with the rows they have.", n),
                n);
  n = table->n_metrics;
  add_sentence (sentences, n,
                ngettext ("Learning uses %u of %u metric.", "Learning uses %u of %u metrics.", n),
                counts.by_status[PLUMB_METRIC_ACTIVE], n);

  g_ptr_array_add (sentences, NULL);

  return (GStrv) g_ptr_array_free (sentences, FALSE);
}
