/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-service-listing.h"

#include <glib/gi18n.h>

#include "metrics/services/plumb-census.h"

#define MAX_NAMED_REPLICAS 3

typedef enum
{
  COLUMN_SERVICE,
  COLUMN_ALIVE,
  COLUMN_SEEN,
  COLUMN_METRICS,
} Column;

typedef struct
{
  PlumbTable *table;
  guint *n_metrics; /* For each service, not counting those of single replicas. */
} Subject;

static void
free_subject (gpointer data)
{
  Subject *self = data;

  plumb_table_unref (self->table);
  g_free (self->n_metrics);
  g_free (self);
}

static double
get_number (gconstpointer data, guint row, guint id)
{
  const Subject *self = data;
  const PlumbService *service = plumb_table_get_service (self->table, row);

  if (id == COLUMN_METRICS)
    return self->n_metrics[row];
  if (id == COLUMN_ALIVE)
    return plumb_service_count_alive (self->table, row);

  return service->replicas->len > 0 ? service->replicas->len : NAN;
}

/* The last replicas are the newest, in data that is sorted by time. */
static char *
name_replicas (const GPtrArray *replicas)
{
  GString *text = g_string_new (replicas->len > MAX_NAMED_REPLICAS ? "…" : "");

  for (guint i = replicas->len - MIN (replicas->len, MAX_NAMED_REPLICAS); i < replicas->len; i++)
    g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "",
                            (const char *) replicas->pdata[i]);

  return g_string_free (text, text->len == 0);
}

static PlumbCell
get_cell (gconstpointer data, guint row, guint id)
{
  const PlumbService *service = plumb_table_get_service (((const Subject *) data)->table, row);
  double number;

  if (id == COLUMN_SERVICE)
    return (PlumbCell){ g_strdup (service->name), name_replicas (service->replicas) };

  number = get_number (data, row, id);

  return (PlumbCell){ isnan (number) ? NULL : g_strdup_printf ("%.0f", number) };
}

PlumbListing *
plumb_listing_of_services (PlumbTable *table)
{
  static const PlumbListingSource source = { get_cell, get_number, free_subject };
  const PlumbColumn columns[] = {
    { COLUMN_SERVICE, _ ("Service"), "service", .has_details = TRUE },
    { COLUMN_ALIVE, C_ ("replica", "Alive"), "alive", PLUMB_COLUMN_NUMBER },
    { COLUMN_SEEN, C_ ("replica", "Seen"), "seen", PLUMB_COLUMN_NUMBER },
    { COLUMN_METRICS, _ ("Metrics"), "metrics", PLUMB_COLUMN_NUMBER },
  };
  Subject subject = { plumb_table_ref (table), g_new0 (guint, table->services->len) };

  for (guint i = 0; i < table->n_metrics; i++)
    if (table->metrics[i].service != PLUMB_NO_SERVICE && table->metrics[i].replica == NULL)
      subject.n_metrics[table->metrics[i].service]++;

  return plumb_listing_new (&source, g_memdup2 (&subject, sizeof subject), columns,
                            G_N_ELEMENTS (columns), plumb_rows_new (table->services->len));
}
