/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-flow-listings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "present/tables/plumb-flow-deviations.h"
#include "present/text/plumb-flow-words.h"

#define COUNT_CHARS 10
#define STEP_CHARS 22

typedef struct
{
  PlumbCheck *check;
  GArray *deviations;
} Deviations;

enum
{
  TRANSITION_STEP,
  TRANSITION_FROM,
  TRANSITION_TO,
  TRANSITION_COUNT,
  TRANSITION_TYPICAL_WAIT,
  TRANSITION_WAIT,
  TRANSITION_RUN_TIME,
  TRANSITION_DELAY,
};

enum
{
  EXIT_STEP,
  EXIT_COUNT,
};

enum
{
  DEVIATION_STEP,
  DEVIATION_STATE,
  DEVIATION_JOBS,
};

enum
{
  TRAFFIC_TIME,
  TRAFFIC_RATE,
};

static PlumbCell
format_count (double count)
{
  return (PlumbCell){ g_strdup_printf ("%'.0f", count) };
}

static double
get_transition_number (gconstpointer data, guint edge, guint id)
{
  static const PlumbStayKind kinds[] = { [TRANSITION_WAIT] = PLUMB_STAY_WAIT,
                                         [TRANSITION_RUN_TIME] = PLUMB_STAY_RUN,
                                         [TRANSITION_DELAY] = PLUMB_STAY_DELAY };
  const PlumbModel *model = plumb_stays_get_model (data);
  double seconds = -1;

  if (id == TRANSITION_COUNT)
    return model->dfa->edges[edge].count;

  if (id == TRANSITION_TYPICAL_WAIT)
    seconds = plumb_model_get_typical_wait (model, &edge, 1);
  else if (plumb_stays_get_kind (data, edge) == kinds[id])
    seconds = plumb_stays_get_median (data, &edge, 1);

  return seconds >= 0 ? seconds : NAN;
}

static PlumbCell
get_transition_cell (gconstpointer data, guint row, guint id)
{
  const PlumbModel *model = plumb_stays_get_model (data);
  const PlumbEdge *edge = &model->dfa->edges[row];

  switch (id)
    {
    case TRANSITION_STEP:
      return (PlumbCell){ plumb_flow_describe_symbol (model->symbols[edge->symbol]) };
    case TRANSITION_FROM:
      return (PlumbCell){ plumb_flow_name_state (model, edge->from) };
    case TRANSITION_TO:
      return (PlumbCell){ plumb_flow_name_state (model, edge->to) };
    case TRANSITION_COUNT:
      return format_count (edge->count);
    default:
      return (PlumbCell){ plumb_flow_format_wait (get_transition_number (data, row, id)) };
    }
}

static gboolean
has_stays (const PlumbStays *stays, PlumbStayKind kind)
{
  for (guint32 edge = 0; edge < plumb_stays_get_model (stays)->dfa->n_edges; edge++)
    if (plumb_stays_get_kind (stays, edge) == kind && plumb_stays_get_median (stays, &edge, 1) >= 0)
      return TRUE;

  return FALSE;
}

PlumbListing *
plumb_listing_of_transitions (const PlumbStays *stays)
{
  static const PlumbListingSource source = { get_transition_cell, get_transition_number,
                                             (GDestroyNotify) plumb_stays_unref };
  const PlumbColumn columns[] = {
    { TRANSITION_STEP, _ ("Step"), "Step", .width_chars = 2 * STEP_CHARS,
      .least_chars = STEP_CHARS },
    { TRANSITION_FROM, _ ("From State"), "From State", .width_chars = STEP_CHARS },
    { TRANSITION_TO, _ ("To State"), "To State", .width_chars = STEP_CHARS },
    { TRANSITION_COUNT, _ ("Times Taken"), "Times Taken", PLUMB_COLUMN_NUMBER },
    { TRANSITION_TYPICAL_WAIT, NULL, "Typical Wait", PLUMB_COLUMN_NUMBER },
    { TRANSITION_WAIT, has_stays (stays, PLUMB_STAY_WAIT) ? _ ("Median Wait") : NULL, "Median Wait",
      PLUMB_COLUMN_NUMBER },
    { TRANSITION_RUN_TIME, has_stays (stays, PLUMB_STAY_RUN) ? _ ("Median Run Time") : NULL,
      "Median Run Time", PLUMB_COLUMN_NUMBER },
    { TRANSITION_DELAY, has_stays (stays, PLUMB_STAY_DELAY) ? _ ("Reached After") : NULL,
      "Reached After", PLUMB_COLUMN_NUMBER },
  };

  return plumb_listing_new (&source, plumb_stays_ref (stays), columns, G_N_ELEMENTS (columns),
                            plumb_rows_new (plumb_stays_get_model (stays)->dfa->n_edges));
}

/* The rows of exits are the automaton's slots. */
static double
get_exit_count (gconstpointer data, guint row, guint id)
{
  return *plumb_dfa_find_count (plumb_stays_get_model (data)->dfa, row);
}

static char *
describe_exit (const PlumbStays *stays, guint32 slot)
{
  const PlumbModel *model = plumb_stays_get_model (stays);
  g_autofree char *stay = NULL;

  if (slot >= model->dfa->n_edges)
    return g_strdup (plumb_dfa_is_cut_slot (model->dfa, slot) ? _ ("(still here when the logs end)")
                                                              : _ ("(end)"));

  stay = plumb_flow_describe_stay (stays, &slot, 1);
  return g_strdup_printf ("%s → %u%s%s", model->symbols[model->dfa->edges[slot].symbol],
                          model->dfa->edges[slot].to, stay != NULL ? ", " : "",
                          stay != NULL ? stay : "");
}

static PlumbCell
get_exit_cell (gconstpointer data, guint row, guint id)
{
  return (PlumbCell){ id == EXIT_COUNT ? g_strdup_printf ("%.0f", get_exit_count (data, row, id))
                                       : describe_exit (data, row) };
}

PlumbListing *
plumb_listing_of_exits (const PlumbStays *stays, guint32 state)
{
  static const PlumbListingSource source = { get_exit_cell, get_exit_count,
                                             (GDestroyNotify) plumb_stays_unref };
  static const PlumbColumn columns[] = {
    { EXIT_STEP, "" },
    { EXIT_COUNT, "", NULL, PLUMB_COLUMN_NUMBER, COUNT_CHARS },
  };
  const PlumbDfa *dfa = plumb_stays_get_model (stays)->dfa;
  GArray *rows = plumb_rows_new (0);

  for (guint32 edge = dfa->first_edge[state]; edge < dfa->first_edge[state + 1]; edge++)
    plumb_rows_add (rows, edge);
  if (dfa->ends[state] > 0)
    plumb_rows_add (rows, plumb_dfa_get_end_slot (dfa, state));
  if (dfa->cuts[state] > 0)
    plumb_rows_add (rows, plumb_dfa_get_cut_slot (dfa, state));

  return plumb_listing_new (&source, plumb_stays_ref (stays), columns, G_N_ELEMENTS (columns),
                            rows);
}

static double
get_deviating_jobs (gconstpointer data, guint row, guint id)
{
  const Deviations *self = data;

  return g_array_index (self->deviations, PlumbDeviation, row).n_jobs;
}

static PlumbCell
get_deviation_cell (gconstpointer data, guint row, guint id)
{
  const Deviations *self = data;
  const PlumbDeviation *deviation = &g_array_index (self->deviations, PlumbDeviation, row);

  switch (id)
    {
    case DEVIATION_STEP:
      return (PlumbCell){ plumb_deviation_describe (deviation) };
    case DEVIATION_STATE:
      return (PlumbCell){ plumb_flow_name_state (self->check->model, deviation->state) };
    default:
      return format_count (deviation->n_jobs);
    }
}

static void
free_deviations (gpointer data)
{
  Deviations *self = data;

  plumb_check_unref (self->check);
  g_array_unref (self->deviations);
  g_free (self);
}

PlumbListing *
plumb_listing_of_deviations (const PlumbCheck *check, GArray *deviations)
{
  static const PlumbListingSource source = { get_deviation_cell, get_deviating_jobs,
                                             free_deviations };
  const PlumbColumn columns[] = {
    { DEVIATION_STEP, _ ("Unexpected Step"), "Unexpected Step" },
    { DEVIATION_STATE, _ ("In"), "In" },
    { DEVIATION_JOBS, _ ("Jobs"), "Jobs", PLUMB_COLUMN_NUMBER },
  };
  Deviations *self = g_new (Deviations, 1);

  *self = (Deviations){ plumb_check_ref (check), g_array_ref (deviations) };

  return plumb_listing_new (&source, self, columns, G_N_ELEMENTS (columns),
                            plumb_rows_new (deviations->len));
}

static double
get_traffic_number (gconstpointer data, guint row, guint id)
{
  const PlumbTraffic *traffic = data;

  return id == TRAFFIC_TIME ? plumb_traffic_get_end (traffic, row)
                            : traffic->counts[row] / traffic->interval;
}

PlumbListing *
plumb_listing_of_traffic (const PlumbTraffic *traffic, const char *name)
{
  static const PlumbListingSource source = { NULL, get_traffic_number };
  const PlumbColumn columns[] = {
    { TRAFFIC_TIME, NULL, "time", PLUMB_COLUMN_TIME },
    { TRAFFIC_RATE, NULL, name, PLUMB_COLUMN_NUMBER },
  };

  return plumb_listing_new (&source, (gpointer) traffic, columns, G_N_ELEMENTS (columns),
                            plumb_rows_new (traffic->n_intervals));
}
