/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-flow-listings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-format.h"
#include "present/tables/plumb-flow-deviations.h"
#include "present/text/plumb-flow-words.h"

#define COUNT_CHARS 10
#define NODE_CHARS 24
#define SMALLEST_SHOWN_P 1e-4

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
  TRANSITION_WAIT,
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
  HOLE_NODE,
  HOLE_STARTS,
  HOLE_RATE,
  HOLE_SITE_RATE,
  HOLE_P_VALUE,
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
  const PlumbModel *model = data;
  double seconds;

  if (id == TRANSITION_COUNT)
    return model->dfa->edges[edge].count;

  seconds = plumb_model_get_typical_wait (model, &edge, 1);

  return seconds >= 0 ? seconds : NAN;
}

static PlumbCell
get_transition_cell (gconstpointer data, guint row, guint id)
{
  const PlumbModel *model = data;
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
      return (PlumbCell){ plumb_flow_format_wait (get_transition_number (model, row, id)) };
    }
}

PlumbListing *
plumb_listing_of_transitions (const PlumbModel *model)
{
  static const PlumbListingSource source = { get_transition_cell, get_transition_number,
                                             (GDestroyNotify) plumb_model_unref };
  const PlumbColumn columns[] = {
    { TRANSITION_STEP, _ ("Step"), "Step" },
    { TRANSITION_FROM, _ ("From State"), "From State" },
    { TRANSITION_TO, _ ("To State"), "To State" },
    { TRANSITION_COUNT, _ ("Times Taken"), "Times Taken", PLUMB_COLUMN_NUMBER },
    { TRANSITION_WAIT, _ ("Typical Wait"), "Typical Wait", PLUMB_COLUMN_NUMBER },
  };

  return plumb_listing_new (&source, plumb_model_ref (model), columns, G_N_ELEMENTS (columns),
                            plumb_rows_new (model->dfa->n_edges));
}

/* The rows of exits are the transitions, followed by one for each state: the jobs that end there.
 */
static double
get_exit_count (gconstpointer data, guint row, guint id)
{
  const PlumbDfa *dfa = ((const PlumbModel *) data)->dfa;

  return row < dfa->n_edges ? dfa->edges[row].count : dfa->ends[row - dfa->n_edges];
}

static char *
describe_exit (const PlumbModel *model, guint32 index)
{
  const PlumbEdge *edge = &model->dfa->edges[index];
  double wait = plumb_model_get_typical_wait (model, &index, 1);
  g_autofree char *duration = wait > 0 ? plumb_format_duration (wait) : NULL;

  if (duration == NULL)
    return g_strdup_printf ("%s → %u", model->symbols[edge->symbol], edge->to);

  /* Translators: a step, the state that it leads to, and a time such as "5 min". */
  return g_strdup_printf (_ ("%s → %u, after about %s"), model->symbols[edge->symbol], edge->to,
                          duration);
}

static PlumbCell
get_exit_cell (gconstpointer data, guint row, guint id)
{
  const PlumbModel *model = data;

  if (id == EXIT_COUNT)
    return (PlumbCell){ g_strdup_printf ("%.0f", get_exit_count (model, row, id)) };

  return (PlumbCell){ row < model->dfa->n_edges ? describe_exit (model, row)
                                                : g_strdup (_ ("(end)")) };
}

PlumbListing *
plumb_listing_of_exits (const PlumbModel *model, guint32 state)
{
  static const PlumbListingSource source = { get_exit_cell, get_exit_count,
                                             (GDestroyNotify) plumb_model_unref };
  static const PlumbColumn columns[] = {
    { EXIT_STEP, "" },
    { EXIT_COUNT, "", NULL, PLUMB_COLUMN_NUMBER, COUNT_CHARS },
  };
  const PlumbDfa *dfa = model->dfa;
  GArray *rows = plumb_rows_new (0);

  for (guint32 edge = dfa->first_edge[state]; edge < dfa->first_edge[state + 1]; edge++)
    plumb_rows_add (rows, edge);
  if (dfa->ends[state] > 0)
    plumb_rows_add (rows, dfa->n_edges + state);

  return plumb_listing_new (&source, plumb_model_ref (model), columns, G_N_ELEMENTS (columns),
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

static const PlumbBlackHole *
get_hole (const PlumbBlackHoles *black_holes, guint row)
{
  return &g_array_index (black_holes->nodes, PlumbBlackHole, row);
}

static double
get_hole_number (gconstpointer data, guint row, guint id)
{
  const PlumbBlackHole *hole = get_hole (data, row);
  const double numbers[] = {
    [HOLE_STARTS] = hole->starts,
    [HOLE_RATE] = (double) hole->failures / hole->starts,
    [HOLE_SITE_RATE] = hole->site_rate,
    [HOLE_P_VALUE] = hole->p_value,
  };

  return numbers[id];
}

static PlumbCell
get_hole_cell (gconstpointer data, guint row, guint id)
{
  const PlumbBlackHole *hole = get_hole (data, row);

  switch (id)
    {
    case HOLE_NODE:
      return (PlumbCell){ g_strjoin (" · ", hole->node, *hole->site != '\0' ? hole->site : NULL,
                                     NULL) };
    case HOLE_STARTS:
      return format_count (hole->starts);
    case HOLE_RATE:
      return (PlumbCell){ g_strdup_printf (_ ("%.0f%%"),
                                           floor (100 * get_hole_number (data, row, id))) };
    case HOLE_SITE_RATE:
      return (PlumbCell){ g_strdup_printf (_ ("%.0f%%"), 100 * hole->site_rate) };
    default:
      return (PlumbCell){ g_strdup_printf (hole->p_value < SMALLEST_SHOWN_P ? "< %.4f" : "%.4f",
                                           MAX (hole->p_value, SMALLEST_SHOWN_P)) };
    }
}

PlumbListing *
plumb_listing_of_black_holes (PlumbBlackHoles *black_holes)
{
  static const PlumbListingSource source = { get_hole_cell, get_hole_number,
                                             (GDestroyNotify) plumb_black_holes_unref };
  const PlumbColumn columns[] = {
    { HOLE_NODE, _ ("Node"), "Node", .width_chars = NODE_CHARS },
    { HOLE_STARTS, _ ("Starts"), "Starts", PLUMB_COLUMN_NUMBER },
    { HOLE_RATE, _ ("Failure Rate"), "Failure Rate", PLUMB_COLUMN_NUMBER },
    { HOLE_SITE_RATE, _ ("On Other Nodes"), "On Other Nodes", PLUMB_COLUMN_NUMBER },
    { HOLE_P_VALUE, _ ("p-Value"), "p-Value", PLUMB_COLUMN_NUMBER },
  };

  return plumb_listing_new (&source, g_atomic_rc_box_acquire (black_holes), columns,
                            G_N_ELEMENTS (columns), plumb_rows_new (black_holes->nodes->len));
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
