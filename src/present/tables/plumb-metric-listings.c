/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-metric-listings.h"

#include <glib/gi18n.h>

#include "base/plumb-isolate.h"
#include "metrics/relations/plumb-formula.h"
#include "present/text/plumb-fitness.h"
#include "present/text/plumb-incident-words.h"
#include "present/text/plumb-short-names.h"
#include "project/plumb-part.h"

#define SCORE_CHARS 7

typedef struct
{
  PlumbTable *table;
  PlumbNotes *notes;
} Metrics;

typedef struct
{
  PlumbNetwork *network;
  GStrv short_names;
} Invariants;

typedef struct
{
  const PlumbIncident *incident;
  const PlumbWatch *watch;
} Suspects;

enum
{
  INVARIANT_MEMBERS,
  INVARIANT_KIND,
  INVARIANT_RESPONSE,
  INVARIANT_FORMULA,
  INVARIANT_PERCENT,
  INVARIANT_FITNESS,
};

enum
{
  SUSPECT_NAME,
  SUSPECT_SCORE,
};

static PlumbCell
get_metric_cell (gconstpointer data, guint metric, guint id)
{
  const Metrics *self = data;
  PlumbCell cell = { 0 };

  plumb_split_name (self->table->metrics[metric].name, self->notes, &cell.text, &cell.detail);

  return cell;
}

static void
free_metrics (gpointer data)
{
  Metrics *self = data;

  plumb_table_unref (self->table);
  g_clear_pointer (&self->notes, plumb_notes_unref);
  g_free (self);
}

PlumbListing *
plumb_listing_of_metrics (PlumbTable *table, PlumbNotes *notes)
{
  static const PlumbListingSource source = { get_metric_cell, NULL, free_metrics };
  const PlumbColumn column = { 0, _ ("Metric"), "Metric", .has_details = TRUE };
  Metrics *self = g_new (Metrics, 1);

  *self = (Metrics){ plumb_table_ref (table), plumb_part_value_ref (notes) };

  return plumb_listing_new (&source, self, &column, 1, plumb_rows_new (table->n_metrics));
}

static char *
list_inputs (const Invariants *self, const PlumbRelation *invariant)
{
  const PlumbFormula formula = plumb_relation_get_formula (invariant, self->network->table);
  GString *text =
      g_string_new (plumb_relation_get_kind (invariant) == PLUMB_RELATION_OVERLAY ? "◆ " : "∼ ");

  for (guint i = 0; i < formula.n_terms; i++)
    if (formula.terms[i].metric != PLUMB_NO_METRIC)
      plumb_append_isolated (g_string_append (text, i > 0 ? ", " : ""),
                             self->short_names[formula.terms[i].metric]);

  return g_string_free (text, FALSE);
}

static double
get_fitness (gconstpointer data, guint row, guint id)
{
  const Invariants *self = data;

  return plumb_relation_get_fitness (self->network->invariants[row]);
}

static PlumbCell
get_invariant_cell (gconstpointer data, guint row, guint id)
{
  const Invariants *self = data;
  const PlumbRelation *invariant = self->network->invariants[row];
  const PlumbTable *table = self->network->table;
  guint response = plumb_relation_get_response (invariant);

  switch (id)
    {
    case INVARIANT_MEMBERS:
      return (PlumbCell){ g_strdup (self->short_names[response]), list_inputs (self, invariant) };
    case INVARIANT_KIND:
      return (PlumbCell){ g_strdup (plumb_relation_get_kind_name (invariant)) };
    case INVARIANT_RESPONSE:
      return (PlumbCell){ g_strdup (table->metrics[response].name) };
    case INVARIANT_FORMULA:
      return (PlumbCell){ plumb_relation_to_string (invariant, table) };
    case INVARIANT_PERCENT:
      return (PlumbCell){ plumb_format_fitness (get_fitness (self, row, id)) };
    default:
      return (PlumbCell){ g_strdup_printf ("%.4f", get_fitness (self, row, id)) };
    }
}

static void
free_invariants (gpointer data)
{
  Invariants *self = data;

  plumb_network_unref (self->network);
  g_strfreev (self->short_names);
  g_free (self);
}

static const PlumbListingSource invariant_source = { get_invariant_cell, get_fitness,
                                                     free_invariants };

static Invariants *
new_invariants (PlumbNetwork *network, const char *const *short_names)
{
  Invariants *self = g_new (Invariants, 1);

  *self = (Invariants){ plumb_network_ref (network), g_strdupv ((GStrv) short_names) };

  return self;
}

PlumbListing *
plumb_listing_of_invariants (PlumbNetwork *network, const char *const *short_names)
{
  const PlumbColumn columns[] = {
    { INVARIANT_MEMBERS, _ ("Invariant"), .has_details = TRUE },
    { INVARIANT_KIND, NULL, "kind" },
    { INVARIANT_RESPONSE, NULL, "response" },
    { INVARIANT_FORMULA, NULL, "formula" },
    { INVARIANT_PERCENT, _ ("Fitness"), "fitness", PLUMB_COLUMN_NUMBER },
  };

  return plumb_listing_new (&invariant_source, new_invariants (network, short_names), columns,
                            G_N_ELEMENTS (columns), plumb_rows_new (network->n_invariants));
}

PlumbListing *
plumb_listing_of_formulas (PlumbNetwork *network, PlumbRelationKind kind)
{
  const PlumbColumn columns[] = {
    { INVARIANT_FORMULA,
      kind == PLUMB_RELATION_OVERLAY ? _ ("Overlay invariant") : _ ("Pairwise invariant") },
    { INVARIANT_FITNESS, _ ("Fitness"), NULL, PLUMB_COLUMN_NUMBER, SCORE_CHARS },
  };
  GArray *rows = plumb_rows_new (0);

  for (guint i = 0; i < network->n_invariants; i++)
    if (plumb_relation_get_kind (network->invariants[i]) == kind)
      plumb_rows_add (rows, i);

  return plumb_listing_new (&invariant_source, new_invariants (network, NULL), columns,
                            G_N_ELEMENTS (columns), rows);
}

static double
get_score (gconstpointer data, guint rank, guint id)
{
  const Suspects *self = data;

  return plumb_incident_get_suspect (self->incident, rank)->score;
}

static PlumbCell
get_suspect_cell (gconstpointer data, guint rank, guint id)
{
  const Suspects *self = data;

  if (id == SUSPECT_SCORE)
    return (PlumbCell){ g_strdup_printf ("%.1f", get_score (self, rank, id)) };

  return (
      PlumbCell){ g_strdup (plumb_incident_get_suspect_name (self->incident, self->watch, rank)),
                  plumb_suspect_describe (plumb_incident_get_suspect (self->incident, rank)) };
}

PlumbListing *
plumb_listing_of_suspects (const PlumbIncident *incident, const PlumbWatch *watch)
{
  static const PlumbListingSource source = { get_suspect_cell, get_score, g_free };
  static const PlumbColumn columns[] = {
    { SUSPECT_NAME, "" },
    { SUSPECT_SCORE, "", NULL, PLUMB_COLUMN_NUMBER, SCORE_CHARS },
  };
  Suspects *self = g_new (Suspects, 1);

  *self = (Suspects){ incident, watch };

  return plumb_listing_new (&source, self, columns, G_N_ELEMENTS (columns),
                            plumb_rows_new (incident->suspects->len));
}
