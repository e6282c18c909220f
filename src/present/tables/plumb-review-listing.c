/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-review-listing.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-format.h"
#include "present/tables/plumb-plan-cells.h"
#include "present/text/plumb-plan-words.h"
#include "present/text/plumb-review-words.h"

enum
{
  COLUMN_NAME,
  COLUMN_KIND,
  COLUMN_FORECAST,
  COLUMN_LOW,
  COLUMN_HIGH,
  COLUMN_ACTUAL,
  COLUMN_MISS,
  COLUMN_DEMAND,
  COLUMN_COST,
};

typedef struct
{
  const PlumbReview *review;
  const char *const *names;
} Subject;

static double
get_number (gconstpointer data, guint position, guint id)
{
  const PlumbMiss *miss = &((const Subject *) data)->review->misses[position];
  const double numbers[] = {
    [COLUMN_FORECAST] = miss->forecast,
    [COLUMN_LOW] = miss->low,
    [COLUMN_HIGH] = miss->high,
    [COLUMN_ACTUAL] = miss->actual,
    [COLUMN_MISS] = miss->actual - miss->forecast,
    [COLUMN_DEMAND] = miss->demand_miss,
    [COLUMN_COST] = miss->cost_miss,
  };

  return numbers[id];
}

static PlumbCell
get_value (const PlumbReview *review, const PlumbMiss *miss, PlumbEstimate estimate)
{
  return miss->metric != PLUMB_NO_METRIC
             ? plumb_cell_of_estimate (review->table, miss->metric, estimate)
             : (PlumbCell){ plumb_format_value (estimate.value, NULL) };
}

static PlumbCell
get_cell (gconstpointer data, guint position, guint id)
{
  const Subject *self = data;
  const PlumbReview *review = self->review;
  const PlumbMiss *miss = &review->misses[position];
  PlumbCell cell = { 0 };

  switch (id)
    {
    case COLUMN_NAME:
      return (PlumbCell){ g_strdup (plumb_word_reviewed_name (review, self->names, position)),
                          miss->metric == PLUMB_NO_METRIC ? g_strdup (_ ("No longer in the data"))
                                                          : NULL };
    case COLUMN_KIND:
      return (PlumbCell){ g_strdup (
          plumb_frozen_kind_names[plumb_frozen_plan_get (review->frozen, position)->kind]) };
    case COLUMN_FORECAST:
      return get_value (review, miss,
                        (PlumbEstimate){ .value = miss->forecast, miss->low, miss->high });
    case COLUMN_ACTUAL:
      return get_value (review, miss, (PlumbEstimate){ .value = miss->actual });
    default:
      cell.text = plumb_word_miss (get_number (data, position, id) / miss->forecast);
    }

  if (id == COLUMN_MISS && plumb_miss_is_outside_range (miss))
    {
      cell.detail = g_strdup (_ ("outside the range"));
      cell.tone = miss->actual > miss->forecast ? PLUMB_TONE_DANGER : PLUMB_TONE_WARNING;
    }

  return cell;
}

PlumbListing *
plumb_listing_of_review (const PlumbReview *review, const char *const *names)
{
  static const PlumbListingSource source = { get_cell, get_number, g_free };
  const PlumbColumn columns[] = {
    { COLUMN_NAME, _ ("Metric"), "metric" },
    { COLUMN_KIND, NULL, "kind" },
    { COLUMN_FORECAST, _ ("Forecast"), "forecast", PLUMB_COLUMN_NUMBER },
    { COLUMN_LOW, NULL, "low", PLUMB_COLUMN_NUMBER },
    { COLUMN_HIGH, NULL, "high", PLUMB_COLUMN_NUMBER },
    { COLUMN_ACTUAL, _ ("Actual"), "actual", PLUMB_COLUMN_NUMBER },
    { COLUMN_MISS, _ ("Miss"), "miss", PLUMB_COLUMN_NUMBER },
    { COLUMN_DEMAND, _ ("From demand"), "demand_miss", PLUMB_COLUMN_NUMBER },
    { COLUMN_COST, _ ("From cost"), "cost_miss", PLUMB_COLUMN_NUMBER },
  };
  Subject subject = { review, names };

  return plumb_listing_new (&source, g_memdup2 (&subject, sizeof subject), columns,
                            G_N_ELEMENTS (columns), plumb_rows_new (review->frozen->metrics->len));
}

void
plumb_review_write_json (const PlumbReview *review, PlumbJsonWriter *json)
{
  const PlumbFrozenPlan *frozen = review->frozen;
  g_autoptr (PlumbListing) listing = plumb_listing_of_review (review, NULL);

  plumb_json_add_string (json, "scenario", frozen->scenario);
  plumb_json_add_double (json, "from", frozen->start_seconds);
  plumb_json_add_double (json, "to",
                         round (frozen->start_seconds + review->months * PLUMB_SECONDS_PER_MONTH));
  plumb_json_begin_array (json, "metrics");
  for (guint row = 0; row < frozen->metrics->len; row++)
    {
      const PlumbFrozenMetric *metric = plumb_frozen_plan_get (frozen, row);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "metric", metric->name);
      plumb_json_add_string (json, "kind", plumb_frozen_kind_names[metric->kind]);
      for (guint i = 0; i < listing->csv_columns->len; i++)
        {
          const PlumbColumn *column = &g_array_index (listing->csv_columns, PlumbColumn, i);

          if (column->type == PLUMB_COLUMN_NUMBER)
            plumb_json_add_double (json, column->key,
                                   plumb_listing_get_number (listing, row, column));
        }
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}
