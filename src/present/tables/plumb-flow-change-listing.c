/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-flow-change-listing.h"

#include <glib/gi18n.h>

#include "present/text/plumb-flow-change-words.h"

#define STEP_CHARS 40
#define MEASURE_CHARS 17
#define LEAST_TEXT_CHARS 12
#define COUNTS_CHARS 30

enum
{
  CHANGE_STEP,
  CHANGE_MEASURE,
  CHANGE_BEFORE,
  CHANGE_AFTER,
  CHANGE_COUNTS,
  CHANGE_COUNT_BEFORE,
  CHANGE_COUNT_AFTER,
  CHANGE_P_VALUE,
};

PlumbTone
plumb_flow_change_get_tone (const PlumbFlowChange *self)
{
  gboolean is_failure = self->measure == PLUMB_MEASURE_FAILURES
                        || (self->measure == PLUMB_MEASURE_SHARE && self->symbol != NULL
                            && plumb_symbol_is_failure (self->symbol));

  if (!is_failure && self->measure != PLUMB_MEASURE_WAIT)
    return PLUMB_TONE_PLAIN;
  if (!plumb_flow_change_is_rise (self))
    return PLUMB_TONE_GOOD;

  return is_failure ? PLUMB_TONE_DANGER : PLUMB_TONE_WARNING;
}

static double
get_number (gconstpointer data, guint row, guint id)
{
  const PlumbFlowChange *change = plumb_flow_comparison_get_change (data, row);
  const double numbers[] = {
    [CHANGE_BEFORE] = change->values[PLUMB_SIDE_BEFORE],
    [CHANGE_AFTER] = change->values[PLUMB_SIDE_AFTER],
    [CHANGE_COUNT_BEFORE] = change->counts[PLUMB_SIDE_BEFORE],
    [CHANGE_COUNT_AFTER] = change->counts[PLUMB_SIDE_AFTER],
    [CHANGE_P_VALUE] = change->p_value,
  };

  return numbers[id];
}

static PlumbCell
describe_result (const PlumbFlowChange *change)
{
  g_autofree char *value = plumb_flow_change_format_value (change, PLUMB_SIDE_AFTER);

  return (PlumbCell){ g_strconcat (value, plumb_flow_change_is_rise (change) ? " ↑" : " ↓", NULL),
                      .tone = plumb_flow_change_get_tone (change) };
}

/* Each count is ten or more. */
static char *
describe_counts (const PlumbFlowChange *change)
{
  double before = change->counts[PLUMB_SIDE_BEFORE], after = change->counts[PLUMB_SIDE_AFTER];

  switch (change->measure)
    {
    case PLUMB_MEASURE_FAILURES:
      /* Translators: here and in the next three, how many were seen before and after. */
      return g_strdup_printf (_ ("%'.0f and %'.0f outcomes"), before, after);
    case PLUMB_MEASURE_WAIT:
      return g_strdup_printf (_ ("%'.0f and %'.0f waits"), before, after);
    case PLUMB_MEASURE_RUN_TIME:
      return g_strdup_printf (_ ("%'.0f and %'.0f runs"), before, after);
    default:
      return g_strdup_printf (_ ("%'.0f and %'.0f steps"), before, after);
    }
}

static PlumbCell
get_cell (gconstpointer data, guint row, guint id)
{
  const PlumbFlowChange *change = plumb_flow_comparison_get_change (data, row);

  switch (id)
    {
    case CHANGE_STEP:
      return (PlumbCell){ plumb_flow_change_name_subject (change) };
    case CHANGE_MEASURE:
      return (PlumbCell){ g_strdup (plumb_flow_change_name_measure (change)) };
    case CHANGE_BEFORE:
      return (PlumbCell){ plumb_flow_change_format_value (change, PLUMB_SIDE_BEFORE) };
    case CHANGE_AFTER:
      return describe_result (change);
    default:
      return (PlumbCell){ describe_counts (change) };
    }
}

PlumbListing *
plumb_listing_of_flow_changes (const PlumbFlowComparison *comparison)
{
  static const PlumbListingSource source = { get_cell, get_number,
                                             (GDestroyNotify) plumb_flow_comparison_unref };
  const PlumbColumn columns[] = {
    { CHANGE_STEP, _ ("Step"), "step", .width_chars = STEP_CHARS, .least_chars = LEAST_TEXT_CHARS },
    { CHANGE_MEASURE, _ ("Measure"), "measure", .width_chars = MEASURE_CHARS,
      .least_chars = LEAST_TEXT_CHARS },
    { CHANGE_BEFORE, _ ("Before"), "before", PLUMB_COLUMN_NUMBER },
    { CHANGE_AFTER, _ ("After"), "after", PLUMB_COLUMN_NUMBER },
    { CHANGE_COUNTS, _ ("Based On"), .least_chars = COUNTS_CHARS },
    { CHANGE_COUNT_BEFORE, NULL, "before_out_of", PLUMB_COLUMN_NUMBER },
    { CHANGE_COUNT_AFTER, NULL, "after_out_of", PLUMB_COLUMN_NUMBER },
    { CHANGE_P_VALUE, NULL, "p_value", PLUMB_COLUMN_NUMBER },
  };

  return plumb_listing_new (&source, plumb_flow_comparison_ref (comparison), columns,
                            G_N_ELEMENTS (columns), plumb_rows_new (comparison->changes->len));
}
