/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/report/plumb-front-page.h"

#include <glib/gi18n.h>
#include <string.h>

#include "present/tables/plumb-budget-listings.h"
#include "present/tables/plumb-plan-cells.h"
#include "present/text/plumb-budget-words.h"
#include "present/text/plumb-plan-sentences.h"
#include "present/text/plumb-plan-words.h"

/* These leave room for about five lines of commentary on one page. */
#define MAX_PURCHASES 7
#define MAX_PURCHASES_BESIDE_SCENARIOS 4
#define MAX_SCENARIOS 4
#define MAX_OBJECTIVES 2

#define MAX_FURTHER_PURCHASES 200

/* A paragraph is never divided between pages, so it must be well short of one. */
#define MAX_PARAGRAPH_CHARS 2000

static void
add_title (PlumbDraft *draft, const char *subject)
{
  const PlumbPlan *plan = draft->plan;
  g_autoptr (PlumbBudget) budget = plumb_budget_new (plan);
  g_autofree char *today = plumb_word_day ((double) g_get_real_time () / G_USEC_PER_SEC);
  g_autofree char *headline = plumb_describe_headline (plan, draft->names);
  g_autofree char *cost = plumb_describe_budget (budget);
  g_autofree char *reach = plumb_describe_reach (plan);

  plumb_draft_add_block (
      draft, (PlumbBlock){ PLUMB_BLOCK_TITLE,
                           subject != NULL ? g_strdup_printf (_ ("Capacity plan: %s"), subject)
                                           : g_strdup (_ ("Capacity plan")) });
  plumb_draft_add_block (
      draft, (PlumbBlock){ PLUMB_BLOCK_SUBTITLE,
                           g_strdup_printf (_ ("Scenario “%s” · made with Plumbline on %s"),
                                            plan->scenario->name, today) });
  plumb_draft_add_block (draft,
                         (PlumbBlock){ PLUMB_BLOCK_LEAD,
                                       g_strchug (g_strjoin (" ", cost, headline, reach, NULL)),
                                       plumb_plan_get_tone (plan) });
}

static void
add_purchases (PlumbDraft *draft, const PlumbListing *purchases, guint max_rows)
{
  const PlumbPlan *plan = draft->plan;
  g_autofree char *horizon = plumb_word_date (plan, plan->scenario->horizon_months);
  PlumbListing *first;

  if (purchases->rows->len == 0)
    return;

  first = plumb_listing_head (purchases, max_rows);
  plumb_draft_add_block (
      draft, (PlumbBlock){ PLUMB_BLOCK_HEADING,
                           plan->model->table->has_clock && plan->scenario->horizon_months > 0
                               /* Translators: %s is a date. */
                               ? g_strdup_printf (_ ("What to buy, to last until %s"), horizon)
                               : g_strdup (_ ("What to buy")) });
  plumb_draft_add_block (draft, (PlumbBlock){ PLUMB_BLOCK_LISTING, .listing = first });
  if (first->n_omitted > 0)
    plumb_draft_add_block (
        draft, (PlumbBlock){ PLUMB_BLOCK_PARAGRAPH,
                             g_strdup_printf (ngettext ("%u later purchase is listed below.",
                                                        "%u later purchases are listed below.",
                                                        first->n_omitted),
                                              first->n_omitted) });
}

static void
add_further_purchases (PlumbDraft *draft, const PlumbListing *purchases, guint n_listed)
{
  GArray *rows;

  if (purchases->rows->len <= n_listed)
    return;

  rows = g_array_remove_range (g_array_copy (purchases->rows), 0, n_listed);
  plumb_draft_add_text (draft, PLUMB_BLOCK_HEADING, _ ("Later purchases"));
  plumb_draft_add_listing (draft, plumb_listing_select (purchases, rows), MAX_FURTHER_PURCHASES);
}

static void
add_objectives (PlumbDraft *draft)
{
  const GArray *resources = draft->plan->resources;

  for (guint i = 0, n = 0; i < resources->len && n < MAX_OBJECTIVES; i++)
    {
      const PlumbResource *resource = &g_array_index (resources, PlumbResource, i);
      char *sentence = resource->is_objective && resource->verdict <= PLUMB_VERDICT_AT_RISK
                           ? plumb_describe_objective (draft->plan, draft->names, resource)
                           : NULL;

      if (sentence != NULL)
        plumb_draft_add_block (draft, (PlumbBlock){ PLUMB_BLOCK_PARAGRAPH, sentence });
      n += sentence != NULL;
    }
}

static void
add_totals (PlumbDraft *draft, const GPtrArray *plans)
{
  g_autoptr (PlumbListing) all =
      plumb_listing_of_totals ((const PlumbPlan *const *) plans->pdata, plans->len);

  plumb_draft_add_text (draft, PLUMB_BLOCK_HEADING, _ ("What each scenario costs"));
  plumb_draft_add_block (draft, (PlumbBlock){ PLUMB_BLOCK_LISTING,
                                              .listing = plumb_listing_head (all, MAX_SCENARIOS) });
}

static void
add_paragraph (PlumbDraft *draft, const char *text)
{
  while (g_utf8_strlen (text, -1) > MAX_PARAGRAPH_CHARS)
    {
      const char *end = g_utf8_offset_to_pointer (text, MAX_PARAGRAPH_CHARS);
      const char *blank = g_strrstr_len (text, end - text, " ");

      end = blank != NULL ? blank + 1 : end;
      plumb_draft_add_block (draft,
                             (PlumbBlock){ PLUMB_BLOCK_PARAGRAPH, g_strndup (text, end - text) });
      text = end;
    }

  if (*text != '\0')
    plumb_draft_add_text (draft, PLUMB_BLOCK_PARAGRAPH, text);
}

static void
add_commentary (PlumbDraft *draft, const char *commentary)
{
  g_auto (GStrv) paragraphs = g_strsplit (commentary, "\n", -1);

  plumb_draft_add_text (draft, PLUMB_BLOCK_HEADING, _ ("Commentary"));
  for (guint i = 0; paragraphs[i] != NULL; i++)
    add_paragraph (draft, g_strstrip (paragraphs[i]));
}

void
plumb_draft_add_front_page (PlumbDraft *draft, const char *subject, const GPtrArray *plans)
{
  g_autoptr (PlumbListing) purchases = plumb_listing_of_purchases (draft->plan, draft->names);
  guint max_rows = plans != NULL ? MAX_PURCHASES_BESIDE_SCENARIOS : MAX_PURCHASES;

  add_title (draft, subject);
  add_purchases (draft, purchases, max_rows);
  add_objectives (draft);
  if (plans != NULL)
    add_totals (draft, plans);
  if (draft->plan->scenario->commentary != NULL)
    add_commentary (draft, draft->plan->scenario->commentary);
  add_further_purchases (draft, purchases, max_rows);
}
