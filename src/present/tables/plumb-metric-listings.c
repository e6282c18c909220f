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
#include "present/text/plumb-network-words.h"

#define SCORE_CHARS 7

/* What the lines of a cell hold in the narrowest column. */
#define TEXT_CHARS 31
#define DETAIL_CHARS 36

typedef struct
{
  PlumbTable *table;
  PlumbNotes *notes;
  PlumbRowNames *names;
} Metrics;

typedef struct
{
  PlumbNetwork *network;
  PlumbRowNames *names;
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
  LINK_SERVICES,
  LINK_FITNESS,
  LINK_INVARIANTS,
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
  const char *name = self->table->metrics[metric].name;
  PlumbCell cell = { .full_text = g_strdup (name) };

  if (self->names == NULL || plumb_notes_get_title (self->notes, name) != NULL)
    plumb_split_name (name, self->notes, &cell.text, &cell.detail);
  else
    {
      cell.text = plumb_row_names_fit_chars (self->names, metric, PLUMB_NAME_MEASURE, TEXT_CHARS);
      cell.detail = plumb_row_names_fit_chars (self->names, metric, PLUMB_NAME_OWNER, DETAIL_CHARS);
    }

  return cell;
}

static void
free_metrics (gpointer data)
{
  Metrics *self = data;

  plumb_table_unref (self->table);
  g_clear_pointer (&self->notes, plumb_notes_unref);
  g_clear_pointer (&self->names, plumb_row_names_unref);
  g_free (self);
}

PlumbListing *
plumb_listing_of_metrics (PlumbTable *table, PlumbNotes *notes, PlumbRowNames *names)
{
  static const PlumbListingSource source = { get_metric_cell, NULL, free_metrics };
  const PlumbColumn column = { 0, _ ("Metric"), "Metric", .has_details = TRUE };
  Metrics *self = g_new (Metrics, 1);

  *self = (Metrics){ plumb_table_ref (table), plumb_part_value_ref (notes),
                     names != NULL ? plumb_row_names_ref (names) : NULL };

  return plumb_listing_new (&source, self, &column, 1, plumb_rows_new (table->n_metrics));
}

static void
add_line (GString *text, const char *mark, const char *name)
{
  g_string_append (text, text->len > 0 ? "\n" : "");
  plumb_append_isolated (g_string_append (text, mark), name);
}

/* An input's owner is left out if it is that of the response, and has a line to itself if needed.
 */
static void
add_input (GString *text, const char *mark, const PlumbRowNames *names, guint input, guint response)
{
  const char *whole_owner = plumb_row_names_get (names, input, PLUMB_NAME_OWNER);
  g_autofree char *measure =
      plumb_row_names_fit_chars (names, input, PLUMB_NAME_MEASURE, DETAIL_CHARS);
  g_autofree char *owner = plumb_row_names_fit_chars (names, input, PLUMB_NAME_OWNER, DETAIL_CHARS);

  add_line (text, mark, measure);
  if (*owner == '\0'
      || g_str_equal (whole_owner, plumb_row_names_get (names, response, PLUMB_NAME_OWNER)))
    return;

  if (g_utf8_strlen (measure, -1) + g_utf8_strlen (owner, -1)
          + g_utf8_strlen (PLUMB_SHORT_NAME_SEPARATOR, -1)
      <= DETAIL_CHARS)
    plumb_append_isolated (g_string_append (text, PLUMB_SHORT_NAME_SEPARATOR), owner);
  else
    add_line (text, "    ", owner);
}

/* The response's name, over a line for each input. */
static PlumbCell
list_members (const Invariants *self, const PlumbRelation *invariant)
{
  const PlumbTable *table = self->network->table;
  const PlumbMembers members = plumb_relation_get_members (invariant);
  const char *mark = plumb_relation_get_kind (invariant) == PLUMB_RELATION_OVERLAY ? "◆ " : "∼ ";
  guint response = plumb_relation_get_response (invariant);
  g_autofree char *owner =
      plumb_row_names_fit_chars (self->names, response, PLUMB_NAME_OWNER, DETAIL_CHARS);
  GString *detail = g_string_new (NULL), *full_text = g_string_new (NULL);

  add_line (detail, "", owner);
  add_line (full_text, "", table->metrics[response].name);
  for (guint i = 0; i < members.len; i++)
    if (members.metrics[i] != response)
      {
        add_input (detail, mark, self->names, members.metrics[i], response);
        add_line (full_text, mark, table->metrics[members.metrics[i]].name);
      }

  return (
      PlumbCell){ plumb_row_names_fit_chars (self->names, response, PLUMB_NAME_MEASURE, TEXT_CHARS),
                  g_string_free (detail, FALSE), .full_text = g_string_free (full_text, FALSE) };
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
      return list_members (self, invariant);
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
  g_clear_pointer (&self->names, plumb_row_names_unref);
  g_free (self);
}

static const PlumbListingSource invariant_source = { get_invariant_cell, get_fitness,
                                                     free_invariants };

static Invariants *
new_invariants (PlumbNetwork *network, PlumbRowNames *names)
{
  Invariants *self = g_new (Invariants, 1);

  *self = (Invariants){ plumb_network_ref (network),
                        names != NULL ? plumb_row_names_ref (names) : NULL };

  return self;
}

PlumbListing *
plumb_listing_of_invariants (PlumbNetwork *network, PlumbRowNames *names)
{
  const PlumbColumn columns[] = {
    { INVARIANT_MEMBERS, _ ("Invariant"), .has_details = TRUE },
    { INVARIANT_KIND, NULL, "kind" },
    { INVARIANT_RESPONSE, NULL, "response" },
    { INVARIANT_FORMULA, NULL, "formula" },
    { INVARIANT_PERCENT, _ ("Fitness"), "fitness", PLUMB_COLUMN_NUMBER },
  };

  return plumb_listing_new (&invariant_source, new_invariants (network, names), columns,
                            G_N_ELEMENTS (columns), plumb_rows_new (network->n_invariants));
}

PlumbListing *
plumb_listing_of_formulas (PlumbNetwork *network, PlumbRelationKind kind, const gboolean *is_shown)
{
  const PlumbColumn columns[] = {
    { INVARIANT_FORMULA,
      kind == PLUMB_RELATION_OVERLAY ? _ ("Overlay invariant") : _ ("Pairwise invariant") },
    { INVARIANT_FITNESS, _ ("Fitness"), NULL, PLUMB_COLUMN_NUMBER, SCORE_CHARS },
  };
  GArray *rows = plumb_rows_new (0);

  for (guint i = 0; i < network->n_invariants; i++)
    if (is_shown[i] && plumb_relation_get_kind (network->invariants[i]) == kind)
      plumb_rows_add (rows, i);

  return plumb_listing_new (&invariant_source, new_invariants (network, NULL), columns,
                            G_N_ELEMENTS (columns), rows);
}

static double
get_link_number (gconstpointer data, guint row, guint id)
{
  const PlumbServiceLinks *links = data;
  const PlumbServiceLink *link = plumb_service_links_get (links, row);

  return id == LINK_FITNESS ? link->best.fitness : link->n_invariants;
}

static PlumbCell
get_link_cell (gconstpointer links, guint row, guint id)
{
  if (id == LINK_SERVICES)
    return (PlumbCell){ plumb_name_link (links, row) };

  return (PlumbCell){ g_strdup_printf ("%.*f", id == LINK_FITNESS ? 4 : 0,
                                       get_link_number (links, row, id)) };
}

PlumbListing *
plumb_listing_of_links (const PlumbServiceLinks *links)
{
  static const PlumbListingSource source = { get_link_cell, get_link_number };
  const PlumbColumn columns[] = {
    { LINK_SERVICES, _ ("Services that move together") },
    { LINK_FITNESS, _ ("Fitness"), NULL, PLUMB_COLUMN_NUMBER, SCORE_CHARS },
    { LINK_INVARIANTS, _ ("Invariants"), NULL, PLUMB_COLUMN_NUMBER },
  };

  return plumb_listing_new (&source, (gpointer) links, columns, G_N_ELEMENTS (columns),
                            plumb_rows_new (links->n_main));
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
