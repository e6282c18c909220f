/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/report/plumb-report.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/plumb-output.h"
#include "present/report/plumb-document.h"
#include "present/report/plumb-plan-chart.h"
#include "present/tables/plumb-plan-cells.h"
#include "present/tables/plumb-plan-export.h"
#include "present/tables/plumb-plan-listings.h"
#include "present/text/plumb-plan-sentences.h"
#include "present/text/plumb-plan-words.h"

#define MAX_RESOURCE_ROWS 200
#define MAX_COMPARED_ROWS 30
#define MAX_ESTIMATE_ROWS 200
#define MAX_FIGURES 12
#define MAX_UNLIMITED_FIGURES 4
#define SCENARIOS_PER_LISTING 4

const char *const plumb_report_format_names[] = { "pdf", "html", "csv", "json", NULL };

typedef struct
{
  GArray *blocks;
  const PlumbPlan *plan;
  const PlumbBacktest *backtest;
  const char *const *names;
  const PlumbMonitor *monitor;
} Draft;

static void
add_block (Draft *draft, PlumbBlock block)
{
  g_array_append_val (draft->blocks, block);
}

static void
add_text (Draft *draft, PlumbBlockKind kind, const char *text)
{
  add_block (draft, (PlumbBlock){ kind, g_strdup (text) });
}

/* Takes @listing. */
static void
add_listing (Draft *draft, PlumbListing *listing, guint max_rows)
{
  add_block (draft, (PlumbBlock){ PLUMB_BLOCK_LISTING,
                                  .listing = plumb_listing_head (listing, max_rows) });
  if (listing->rows->len > max_rows)
    add_text (draft, PLUMB_BLOCK_PARAGRAPH,
              _ ("The table stops here. The CSV and JSON exports list every metric."));
  plumb_listing_unref (listing);
}

static void
add_summary (Draft *draft, const char *subject)
{
  const PlumbPlan *plan = draft->plan;
  g_autofree char *today = plumb_word_day ((double) g_get_real_time () / G_USEC_PER_SEC);
  g_autofree char *headline = plumb_describe_headline (plan, draft->names);
  g_autofree char *reach = plumb_describe_reach (plan);

  add_block (draft,
             (PlumbBlock){ PLUMB_BLOCK_TITLE,
                           subject != NULL ? g_strdup_printf (_ ("Capacity plan: %s"), subject)
                                           : g_strdup (_ ("Capacity plan")) });
  add_block (draft, (PlumbBlock){ PLUMB_BLOCK_SUBTITLE,
                                  g_strdup_printf (_ ("Scenario “%s” · made with Plumbline on %s"),
                                                   plan->scenario->name, today) });
  add_block (draft, (PlumbBlock){ PLUMB_BLOCK_LEAD, g_strjoin (" ", headline, reach, NULL),
                                  plumb_plan_get_tone (plan) });

  add_text (draft, PLUMB_BLOCK_HEADING, _ ("The forecast"));
  add_listing (draft, plumb_listing_of_workloads (plan, draft->names), G_MAXUINT);
}

static void
add_resources (Draft *draft)
{
  if (draft->plan->resources->len == 0)
    return;

  add_text (draft, PLUMB_BLOCK_HEADING, _ ("What runs out first"));
  add_text (draft, PLUMB_BLOCK_PARAGRAPH,
            _ ("Each bar shows the expected need, the cautious need in a lighter shade, and the "
               "target as a tick. The growth factor is the multiple of the forecast that meets the "
               "target."));
  add_listing (draft, plumb_listing_of_resources (draft->plan, draft->names), MAX_RESOURCE_ROWS);
}

static void
add_scenarios (Draft *draft, const GPtrArray *plans)
{
  add_text (draft, PLUMB_BLOCK_HEADING, _ ("Scenarios side by side"));
  for (guint first = 0; first < plans->len; first += SCENARIOS_PER_LISTING)
    add_listing (draft,
                 plumb_listing_of_scenarios ((const PlumbPlan *const *) plans->pdata + first,
                                             MIN (SCENARIOS_PER_LISTING, plans->len - first),
                                             draft->names),
                 MAX_COMPARED_ROWS);
}

static void
add_line (GString *text, const char *line)
{
  if (line != NULL && *line != '\0')
    g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", line);
}

static void
add_figure (Draft *draft, guint metric)
{
  const PlumbPlan *plan = draft->plan;
  g_auto (GStrv) caveats = plumb_describe_caveats (plan, metric);
  g_autofree char *notes = g_strjoinv (" ", caveats);
  g_autofree char *formula = plumb_word_formula (plan->model, draft->names, metric, " ");
  const char *full_name = plan->model->table->metrics[metric].name;
  GString *caption = g_string_new (NULL);

  add_line (caption, notes);
  add_line (caption, formula);
  add_line (caption, g_str_equal (full_name, draft->names[metric]) ? NULL : full_name);
  add_block (draft,
             (PlumbBlock){
                 PLUMB_BLOCK_FIGURE,
                 g_strdup (draft->names[metric]),
                 .listing = plumb_listing_of_facts (plan, draft->backtest, draft->names, metric),
                 .chart = plumb_plan_chart_new (plan, metric, NULL,
                                                plumb_plan_chart_choose (plan, metric)),
                 .caption = g_string_free (caption, FALSE),
             });
}

static void
add_figures (Draft *draft)
{
  const PlumbPlan *plan = draft->plan;
  g_autoptr (GArray) metrics = plumb_plan_list_metrics (plan);
  guint n = plan->resources->len > 0 ? MIN (plan->resources->len, MAX_FIGURES)
                                     : MIN (metrics->len, MAX_UNLIMITED_FIGURES);

  add_text (draft, PLUMB_BLOCK_HEADING, _ ("Resource by resource"));
  for (guint i = 0; i < n && !plumb_monitor_is_cancelled (draft->monitor); i++)
    add_figure (draft, g_array_index (metrics, guint, i));
}

static void
add_trust (Draft *draft)
{
  g_auto (GStrv) assumptions = plumb_describe_assumptions (draft->plan);

  add_text (draft, PLUMB_BLOCK_HEADING, _ ("How far to trust this"));
  if (draft->backtest != NULL)
    add_block (draft, (PlumbBlock){ PLUMB_BLOCK_ITEM, plumb_describe_backtest (draft->backtest) });
  for (guint i = 0; assumptions[i] != NULL; i++)
    add_text (draft, PLUMB_BLOCK_ITEM, assumptions[i]);
}

static void
add_estimates (Draft *draft)
{
  g_autoptr (PlumbListing) listing =
      plumb_listing_of_estimates (draft->plan, draft->backtest, draft->names);

  if (listing->rows->len == 0)
    return;

  add_text (draft, PLUMB_BLOCK_HEADING, _ ("Appendix: every metric that follows the workloads"));
  add_listing (draft, g_steal_pointer (&listing), MAX_ESTIMATE_ROWS);
}

static GBytes *
render_document (const PlumbReport *self,
                 const PlumbBacktest *backtest,
                 const PlumbMonitor *monitor,
                 GError **error)
{
  g_autoptr (GArray) blocks = plumb_document_new ();
  g_autoptr (GPtrArray) plans = NULL;
  Draft draft = { blocks, self->plan, backtest, self->names, monitor };

  if (self->compares && self->plan->planning->scenarios->len > 1
      && (plans = plumb_plan_all (self->plan->model, self->plan->planning, monitor, error)) == NULL)
    return NULL;

  add_summary (&draft, self->subject);
  add_resources (&draft);
  if (plans != NULL)
    add_scenarios (&draft, plans);
  add_trust (&draft);
  add_figures (&draft);
  add_estimates (&draft);

  return self->format == PLUMB_REPORT_PDF ? plumb_document_to_pdf (blocks, monitor, error)
                                          : plumb_document_to_html (blocks, monitor, error);
}

static GBytes *
render_data (const PlumbReport *self, const PlumbBacktest *backtest)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();
  char *text;

  if (self->format == PLUMB_REPORT_CSV)
    {
      text = plumb_plan_to_csv (self->plan, backtest);
    }
  else
    {
      plumb_json_begin_object (json, NULL);
      plumb_plan_write_json (self->plan, backtest, json);
      plumb_json_end_object (json);
      text = g_strconcat (plumb_json_writer_get_text (json, NULL), "\n", NULL);
    }

  return g_bytes_new_take (text, strlen (text));
}

gboolean
plumb_report_write (const PlumbReport *self,
                    const char *path,
                    const PlumbMonitor *monitor,
                    GError **error)
{
  g_autoptr (PlumbBacktest) backtest = plumb_backtest_new (self->plan->model, monitor, NULL);
  g_autoptr (GBytes) bytes = NULL;

  if (!plumb_monitor_step (monitor, _ ("Writing the report"), 0, error))
    return FALSE;

  if (self->format == PLUMB_REPORT_PDF || self->format == PLUMB_REPORT_HTML)
    bytes = render_document (self, backtest, monitor, error);
  else
    bytes = render_data (self, backtest);

  return bytes != NULL && plumb_monitor_check (monitor, error)
         && plumb_output_replace (path, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                                  error);
}

gboolean
plumb_report_format_from_path (const char *path, PlumbReportFormat *format)
{
  const char *dot = strrchr (path, '.');

  for (PlumbReportFormat each = 0; dot != NULL && plumb_report_format_names[each] != NULL; each++)
    if (g_ascii_strcasecmp (dot + 1, plumb_report_format_names[each]) == 0)
      {
        *format = each;
        return TRUE;
      }

  return FALSE;
}

char *
plumb_report_name_project (const char *path)
{
  char *name = g_filename_display_basename (path);

  if (g_str_has_suffix (name, ".plumb"))
    *strrchr (name, '.') = '\0';

  return name;
}
