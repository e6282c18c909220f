/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/report/plumb-report.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/plumb-output.h"
#include "present/chart/plumb-demand-chart.h"
#include "present/chart/plumb-review-chart.h"
#include "present/report/plumb-front-page.h"
#include "present/report/plumb-plan-chart.h"
#include "present/tables/plumb-plan-export.h"
#include "present/tables/plumb-plan-listings.h"
#include "present/tables/plumb-review-listing.h"
#include "present/text/plumb-plan-sentences.h"
#include "present/text/plumb-plan-words.h"
#include "present/text/plumb-review-words.h"

#define MAX_RESOURCE_ROWS 200
#define MAX_COMPARED_ROWS 30
#define MAX_ESTIMATE_ROWS 200
#define MAX_DEMAND_FIGURES 3
#define MAX_FIGURES 12
#define MAX_UNLIMITED_FIGURES 4
#define SCENARIOS_PER_LISTING 4

const char *const plumb_report_format_names[] = { "pdf", "html", "csv", "json", NULL };

static void
add_forecast (PlumbDraft *draft)
{
  const PlumbPlan *plan = draft->plan;
  guint n_charts =
      plan->model->table->has_clock ? MIN (plan->model->n_workloads, MAX_DEMAND_FIGURES) : 0;

  plumb_draft_add_text (draft, PLUMB_BLOCK_HEADING, _ ("The forecast"));
  for (guint i = 0; i < n_charts; i++)
    plumb_draft_add_block (draft,
                           (PlumbBlock){ PLUMB_BLOCK_FIGURE,
                                         g_strdup (draft->names[plan->model->workloads[i].metric]),
                                         .chart = plumb_demand_chart_new (plan, i, NULL),
                                         .caption = plumb_word_forecast (plan, i) });
  plumb_draft_add_listing (draft, plumb_listing_of_workloads (plan, draft->names), G_MAXUINT);
}

static void
add_review (PlumbDraft *draft, const PlumbReview *review)
{
  g_autofree char *period = plumb_describe_review_period (review);
  g_autofree char *summary = plumb_describe_review (review, draft->names);

  plumb_draft_add_text (draft, PLUMB_BLOCK_HEADING, _ ("Forecast against actual"));
  plumb_draft_add_block (
      draft, (PlumbBlock){ PLUMB_BLOCK_PARAGRAPH, g_strjoin (" ", period, summary, NULL) });
  plumb_draft_add_listing (draft, plumb_listing_of_review (review, draft->names),
                           MAX_COMPARED_ROWS);
  plumb_draft_add_block (
      draft, (PlumbBlock){ PLUMB_BLOCK_FIGURE,
                           g_strdup (plumb_word_reviewed_name (review, draft->names, 0)),
                           .chart = plumb_review_chart_new (review, 0), .caption = g_strdup ("") });
}

/* Takes @listing, whose rows are metrics. Of the replicas of a service it keeps only the first, so
 * that the report is as long for a thousand pods as for three. */
static PlumbListing *
fold_replicas (const PlumbTable *table, PlumbListing *listing)
{
  g_autoptr (PlumbListing) all = listing;
  g_autofree gboolean *is_listed = g_new0 (gboolean, table->n_metrics);
  GArray *rows = plumb_rows_new (0);

  for (guint i = 0; i < all->rows->len; i++)
    {
      guint row = plumb_listing_get_row (all, i);
      guint total = row < table->n_metrics ? table->metrics[row].total : PLUMB_NO_METRIC;

      if (total >= table->n_metrics || !is_listed[total])
        plumb_rows_add (rows, row);
      if (total < table->n_metrics)
        is_listed[total] = TRUE;
    }

  return plumb_listing_select (all, rows);
}

static PlumbListing *
list_resources (const PlumbDraft *draft)
{
  return fold_replicas (draft->plan->model->table,
                        plumb_listing_of_resources (draft->plan, draft->names));
}

static void
add_resources (PlumbDraft *draft)
{
  g_autoptr (PlumbListing) listing = list_resources (draft);

  if (listing->rows->len == 0)
    return;

  plumb_draft_add_text (draft, PLUMB_BLOCK_HEADING, _ ("What runs out first"));
  plumb_draft_add_text (
      draft, PLUMB_BLOCK_PARAGRAPH,
      _ ("Each bar shows the expected need, the cautious need in a lighter shade, and the "
         "target as a tick. The growth factor is the multiple of the forecast that meets the "
         "target."));
  if (listing->rows->len < draft->plan->resources->len)
    plumb_draft_add_text (
        draft, PLUMB_BLOCK_PARAGRAPH,
        _ ("Of a service’s replicas, only the one that runs out first is listed."));
  plumb_draft_add_listing (draft, g_steal_pointer (&listing), MAX_RESOURCE_ROWS);
}

static void
add_scenarios (PlumbDraft *draft, const GPtrArray *plans)
{
  plumb_draft_add_text (draft, PLUMB_BLOCK_HEADING, _ ("Scenarios side by side"));
  for (guint first = 0; first < plans->len; first += SCENARIOS_PER_LISTING)
    plumb_draft_add_listing (
        draft,
        fold_replicas (draft->plan->model->table,
                       plumb_listing_of_scenarios ((const PlumbPlan *const *) plans->pdata + first,
                                                   MIN (SCENARIOS_PER_LISTING, plans->len - first),
                                                   draft->names)),
        MAX_COMPARED_ROWS);
}

static void
add_line (GString *text, const char *line)
{
  if (line != NULL && *line != '\0')
    g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", line);
}

static void
add_figure (PlumbDraft *draft, guint metric)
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
  plumb_draft_add_block (
      draft, (PlumbBlock){
                 PLUMB_BLOCK_FIGURE,
                 g_strdup (draft->names[metric]),
                 .listing = plumb_listing_of_facts (plan, draft->backtest, draft->names, metric),
                 .chart = plumb_plan_chart_new (plan, metric, NULL,
                                                plumb_plan_chart_choose (plan, metric)),
                 .caption = g_string_free (caption, FALSE),
             });
}

static void
add_figures (PlumbDraft *draft)
{
  const PlumbPlan *plan = draft->plan;
  g_autoptr (PlumbListing) resources = list_resources (draft);
  g_autoptr (GArray) metrics =
      plan->resources->len > 0 ? g_array_ref (resources->rows) : plumb_plan_list_metrics (plan);
  guint n = MIN (metrics->len, plan->resources->len > 0 ? MAX_FIGURES : MAX_UNLIMITED_FIGURES);

  plumb_draft_add_text (draft, PLUMB_BLOCK_HEADING, _ ("Resource by resource"));
  for (guint i = 0; i < n && !plumb_monitor_is_cancelled (draft->monitor); i++)
    add_figure (draft, g_array_index (metrics, guint, i));
}

static void
add_trust (PlumbDraft *draft)
{
  g_auto (GStrv) assumptions = plumb_describe_assumptions (draft->plan);

  plumb_draft_add_text (draft, PLUMB_BLOCK_HEADING, _ ("How far to trust this"));
  if (draft->backtest != NULL)
    plumb_draft_add_block (
        draft, (PlumbBlock){ PLUMB_BLOCK_ITEM, plumb_describe_backtest (draft->backtest) });
  for (guint i = 0; assumptions[i] != NULL; i++)
    plumb_draft_add_text (draft, PLUMB_BLOCK_ITEM, assumptions[i]);
}

static void
add_estimates (PlumbDraft *draft)
{
  const PlumbPlan *plan = draft->plan;
  g_autoptr (PlumbListing) all = plumb_listing_of_estimates (plan, draft->backtest, draft->names);
  g_autoptr (GArray) rows = plumb_rows_new (0);

  /* A replica is spoken for by its service's total, or by its pool. */
  for (guint i = 0; i < all->rows->len; i++)
    {
      guint metric = plumb_listing_get_row (all, i);

      if (plan->model->table->metrics[metric].total == PLUMB_NO_METRIC
          && !plumb_plan_is_replica (plan, metric))
        plumb_rows_add (rows, metric);
    }
  if (rows->len == 0)
    return;

  plumb_draft_add_text (draft, PLUMB_BLOCK_HEADING,
                        _ ("Appendix: every metric that follows the workloads"));
  plumb_draft_add_listing (draft, plumb_listing_select (all, g_steal_pointer (&rows)),
                           MAX_ESTIMATE_ROWS);
}

static GBytes *
render_document (const PlumbReport *self,
                 const PlumbBacktest *backtest,
                 const PlumbMonitor *monitor,
                 GError **error)
{
  g_autoptr (GArray) blocks = plumb_document_new ();
  g_autoptr (GPtrArray) plans = NULL;
  g_autoptr (PlumbReview) review =
      self->frozen != NULL ? plumb_review_new (self->frozen, self->plan->model->table) : NULL;
  PlumbDraft draft = { blocks, self->plan, backtest, self->names, monitor };

  if (self->compares && self->plan->planning->scenarios->len > 1
      && (plans = plumb_plan_all (self->plan->model, self->plan->planning, monitor, error)) == NULL)
    return NULL;

  plumb_draft_add_front_page (&draft, self->subject, plans);
  add_forecast (&draft);
  add_resources (&draft);
  if (plans != NULL)
    add_scenarios (&draft, plans);
  if (review != NULL && review->months > 0)
    add_review (&draft, review);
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
