/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-review-words.h"

#include <glib/gi18n.h>
#include <math.h>

#include "present/text/plumb-plan-words.h"

#define NOTABLE_SHARE 0.05
#define MIN_FULL_MONTHS 0.9

const char *
plumb_word_reviewed_name (const PlumbReview *review, const char *const *names, guint position)
{
  guint metric = review->misses[position].metric;

  return metric != PLUMB_NO_METRIC ? plumb_word_name (review->table, names, metric)
                                   : plumb_frozen_plan_get (review->frozen, position)->name;
}

char *
plumb_describe_review_period (const PlumbReview *review)
{
  const PlumbFrozenPlan *frozen = review->frozen;
  g_autofree char *from = plumb_word_day (frozen->start_seconds);
  g_autofree char *to =
      plumb_word_day (frozen->start_seconds + review->months * PLUMB_SECONDS_PER_MONTH);
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("The plan “%s” was frozen with data up to %s."), frozen->scenario,
                   from);
  g_string_append_c (text, ' ');
  if (review->months == 0)
    g_string_append (text, _ ("Add newer data to see its forecast against what came."));
  else if (review->months < MIN_FULL_MONTHS)
    g_string_append_printf (text,
                            _ ("It is compared up to %s, which may be too soon to have seen a "
                               "month’s peak."),
                            to);
  else
    g_string_append_printf (text, _ ("It is compared up to %s."), to);

  return g_string_free (text, FALSE);
}

/* The position of the largest part among those from @first to before @end, or @end if all are
 * unknown. Its share of the forecast is put in @share. */
static guint
find_largest (const PlumbReview *review, guint first, guint end, double *share)
{
  guint largest = end;

  for (guint i = first; i < end; i++)
    {
      const PlumbMiss *miss = &review->misses[i];
      double own =
          (i < review->frozen->n_workloads ? miss->demand_miss : miss->cost_miss) / miss->forecast;

      if (isfinite (own) && (largest == end || fabs (own) > fabs (*share)))
        {
          largest = i;
          *share = own;
        }
    }

  return largest;
}

static char *
tell_share (const PlumbReview *review, const char *const *names, guint position, double share)
{
  g_autofree char *name =
      plumb_word_dup_name (review->table, names, review->misses[position].metric);
  g_autofree char *size = plumb_word_share (fabs (share));

  if (position < review->frozen->n_workloads)
    return g_strdup_printf (share < 0 ? _ ("%s came in %s under its forecast.")
                                      : _ ("%s came in %s over its forecast."),
                            name, size);

  return g_strdup_printf (share < 0 ? _ ("Lower costs took most off %s: %s of its forecast.")
                                    : _ ("Higher costs added most to %s: %s of its forecast."),
                          name, size);
}

char *
plumb_describe_review (const PlumbReview *review, const char *const *names)
{
  guint n_workloads = review->frozen->n_workloads, n_metrics = review->frozen->metrics->len;
  double demand_share = 0, cost_share = 0;
  guint workload = find_largest (review, 0, n_workloads, &demand_share);
  guint resource = find_largest (review, n_workloads, n_metrics, &cost_share);
  g_autofree char *demand = NULL, *cost = NULL;

  if (workload == n_workloads)
    return g_strdup ("");

  demand = tell_share (review, names, workload, demand_share);
  if (resource < n_metrics)
    cost = fabs (cost_share) < NOTABLE_SHARE ? g_strdup (_ ("Costs stayed as they were."))
                                             : tell_share (review, names, resource, cost_share);

  return g_strjoin (" ", demand, cost, NULL);
}
