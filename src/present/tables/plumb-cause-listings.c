/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-cause-listings.h"

#include <glib/gi18n.h>

#include "io/plumb-format.h"
#include "present/text/plumb-cause-words.h"

#define CAUSE_CHARS 18
#define MODES_CHARS 32
#define ADVICE_CHARS 28
#define NAME_CHARS 24

enum
{
  CAUSE_NAME,
  CAUSE_FIELD,
  CAUSE_VALUE,
  CAUSE_SITE,
  CAUSE_RELATIONS,
  CAUSE_STARTS,
  CAUSE_FAILURES,
  CAUSE_RATE,
  CAUSE_EXPECTED_RATE,
  CAUSE_P_VALUE,
  CAUSE_COMMONEST_MODE,
  CAUSE_MODES,
  CAUSE_ADVICE,
};

enum
{
  DURATIONS_PLACE,
  DURATIONS_COUNT,
  DURATIONS_MEDIAN,
  DURATIONS_LONG,
};

static double
get_cause_number (gconstpointer data, guint row, guint id)
{
  const PlumbCause *cause = plumb_causes_get (data, row);
  const double numbers[] = {
    [CAUSE_STARTS] = cause->starts,
    [CAUSE_FAILURES] = cause->failures,
    [CAUSE_RATE] = (double) cause->failures / cause->starts,
    [CAUSE_EXPECTED_RATE] = cause->expected_rate,
    [CAUSE_P_VALUE] = cause->p_value,
  };

  return numbers[id];
}

static PlumbCell
get_cause_cell (gconstpointer data, guint row, guint id)
{
  const PlumbCause *cause = plumb_causes_get (data, row);

  switch (id)
    {
    case CAUSE_NAME:
      return (PlumbCell){ plumb_party_describe (&cause->party),
                          plumb_cause_relate_to_others (cause) };
    case CAUSE_FIELD:
      return (PlumbCell){ g_strdup (plumb_field_get_name (cause->party.field)) };
    case CAUSE_VALUE:
      return (PlumbCell){ g_strdup (cause->party.value) };
    case CAUSE_SITE:
      return (PlumbCell){ g_strdup (cause->party.site) };
    case CAUSE_RELATIONS:
      return (PlumbCell){ plumb_cause_relate_to_others (cause) };
    case CAUSE_RATE:
      return (PlumbCell){ plumb_format_failure_rate (get_cause_number (data, row, id)),
                          g_strdup_printf (
                              ngettext ("%'u of %'u start", "%'u of %'u starts", cause->starts),
                              cause->failures, cause->starts) };
    case CAUSE_EXPECTED_RATE:
      return (PlumbCell){ plumb_format_failure_rate (cause->expected_rate),
                          g_strdup (plumb_cause_name_peers (cause)) };
    case CAUSE_COMMONEST_MODE:
      return (PlumbCell){ plumb_cause_describe_modes (cause, 0, 1),
                          plumb_cause_describe_modes (cause, 1, G_MAXUINT),
                          .full_text = plumb_cause_describe_modes (cause, 0, G_MAXUINT) };
    case CAUSE_MODES:
      return (PlumbCell){ plumb_cause_describe_modes (cause, 0, G_MAXUINT) };
    default:
      return (PlumbCell){ g_strdup (plumb_cause_get_advice (cause)),
                          plumb_cause_describe_spread (cause) };
    }
}

PlumbListing *
plumb_listing_of_causes (const PlumbCauses *causes)
{
  static const PlumbListingSource source = { get_cause_cell, get_cause_number,
                                             (GDestroyNotify) plumb_causes_unref };
  const PlumbColumn columns[] = {
    { CAUSE_NAME, _ ("Cause"), .has_details = TRUE, .least_chars = CAUSE_CHARS },
    { CAUSE_FIELD, NULL, "field" },
    { CAUSE_VALUE, NULL, "value" },
    { CAUSE_SITE, NULL, "site" },
    { CAUSE_RELATIONS, NULL, "note" },
    { CAUSE_STARTS, NULL, "starts", PLUMB_COLUMN_NUMBER },
    { CAUSE_FAILURES, NULL, "failures", PLUMB_COLUMN_NUMBER },
    { CAUSE_RATE, _ ("Failure Rate"), NULL, PLUMB_COLUMN_NUMBER, .has_details = TRUE },
    { CAUSE_EXPECTED_RATE, _ ("Compared With"), "expected_failure_rate", PLUMB_COLUMN_NUMBER,
      .has_details = TRUE },
    { CAUSE_P_VALUE, NULL, "p_value", PLUMB_COLUMN_NUMBER },
    { CAUSE_COMMONEST_MODE, _ ("Exit Codes and Reasons"), .has_details = TRUE,
      .least_chars = MODES_CHARS },
    { CAUSE_MODES, NULL, "failure_modes" },
    { CAUSE_ADVICE, _ ("What to Do"), "advice", .has_details = TRUE, .least_chars = ADVICE_CHARS },
  };

  return plumb_listing_new (&source, plumb_causes_ref (causes), columns, G_N_ELEMENTS (columns),
                            plumb_rows_new (causes->causes->len));
}

static double
get_durations_number (gconstpointer data, guint row, guint id)
{
  const PlumbDurations *stay = &g_array_index ((const GArray *) data, PlumbDurations, row);

  return id == DURATIONS_COUNT    ? stay->count
         : id == DURATIONS_MEDIAN ? stay->median_seconds
                                  : stay->long_seconds;
}

static PlumbCell
get_durations_cell (gconstpointer data, guint row, guint id)
{
  const PlumbDurations *stay = &g_array_index ((const GArray *) data, PlumbDurations, row);

  if (id == DURATIONS_PLACE)
    return (PlumbCell){ g_strjoin (" · ", *stay->name != '\0' ? stay->name : _ ("(no queue named)"),
                                   *stay->site != '\0' ? stay->site : NULL, NULL) };
  if (id == DURATIONS_COUNT)
    return (PlumbCell){ g_strdup_printf ("%'u", stay->count) };

  return (PlumbCell){ plumb_format_duration (get_durations_number (data, row, id)) };
}

static PlumbListing *
list_durations (GArray *stays, const PlumbColumn *columns, guint n_columns)
{
  static const PlumbListingSource source = { get_durations_cell, get_durations_number,
                                             (GDestroyNotify) g_array_unref };

  return plumb_listing_new (&source, g_array_ref (stays), columns, n_columns,
                            plumb_rows_new (stays->len));
}

PlumbListing *
plumb_listing_of_waits (const PlumbJobTimes *times)
{
  const PlumbColumn columns[] = {
    { DURATIONS_PLACE, _ ("Queue"), "queue", .width_chars = NAME_CHARS },
    { DURATIONS_COUNT, _ ("Jobs Started"), "started_jobs", PLUMB_COLUMN_NUMBER },
    { DURATIONS_MEDIAN, _ ("Median Wait"), "median_wait", PLUMB_COLUMN_NUMBER },
    { DURATIONS_LONG, _ ("9 in 10 Within"), "p90_wait", PLUMB_COLUMN_NUMBER },
  };

  return list_durations (times->waits, columns, G_N_ELEMENTS (columns));
}

PlumbListing *
plumb_listing_of_run_times (const PlumbJobTimes *times)
{
  const PlumbColumn columns[] = {
    { DURATIONS_PLACE, _ ("Node Group"), "node_group", .width_chars = NAME_CHARS },
    { DURATIONS_COUNT, _ ("Runs Ended"), "ended_runs", PLUMB_COLUMN_NUMBER },
    { DURATIONS_MEDIAN, _ ("Median Run Time"), "median_run_time", PLUMB_COLUMN_NUMBER },
    { DURATIONS_LONG, _ ("9 in 10 Within"), "p90_run_time", PLUMB_COLUMN_NUMBER },
  };

  return list_durations (times->runs, columns, G_N_ELEMENTS (columns));
}
