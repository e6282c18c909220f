/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-match-search.h"

#include <glib/gi18n.h>

#include "metrics/capacity/plan/plumb-lookup.h"
#include "present/tables/plumb-match-listing.h"
#include "present/text/plumb-plan-sentences.h"
#include "present/text/plumb-plan-words.h"

struct _PlumbMatchSearch
{
  PlumbCapacityModel *model;
  GPtrArray *names;
  char *pattern;
  gboolean is_pool;
};

PlumbMatchSearch *
plumb_match_search_new (PlumbCapacityModel *model,
                        GPtrArray *names,
                        const char *pattern,
                        gboolean is_pool)
{
  PlumbMatchSearch *self = g_new (PlumbMatchSearch, 1);

  *self = (PlumbMatchSearch){ plumb_capacity_model_ref (model), g_ptr_array_ref (names),
                              g_strdup (pattern), is_pool };

  return self;
}

void
plumb_match_search_free (PlumbMatchSearch *self)
{
  plumb_capacity_model_unref (self->model);
  g_ptr_array_unref (self->names);
  g_free (self->pattern);
  g_free (self);
}

static char *
describe_matches (const PlumbMatchSearch *self, const GArray *matches)
{
  const PlumbFit *fits = self->model->fits;
  guint highest = g_array_index (matches, guint, 0);
  g_autofree char *peak = NULL;

  for (guint i = 1; i < matches->len; i++)
    if (fits[g_array_index (matches, guint, i)].peak > fits[highest].peak)
      highest = g_array_index (matches, guint, i);
  peak = plumb_word_value (self->model->table, highest, fits[highest].peak);

  return g_strdup_printf (ngettext ("Matches %u metric, with an observed peak of %s: %s",
                                    "Matches %u metrics. The highest observed peak is %s, of %s",
                                    matches->len),
                          matches->len, peak, (const char *) self->names->pdata[highest]);
}

static char *
describe_pool (const PlumbTable *table, const PlumbCensus *census)
{
  g_autofree char *alive = plumb_describe_alive (census);
  g_autofree char *repeats = plumb_describe_repeats (table, census);

  return g_strchomp (g_strjoin (" ", alive, repeats, NULL));
}

/* Whether the @matches are the replicas of one service whose total is planned as their pool. */
static gboolean
are_pooled_already (const PlumbCapacityModel *model, const GArray *matches)
{
  const guint total = model->table->metrics[g_array_index (matches, guint, 0)].total;
  const PlumbCensus *census =
      total != PLUMB_NO_METRIC ? plumb_capacity_model_get_census (model, total) : NULL;

  for (guint i = 0; census != NULL && i < matches->len; i++)
    if (model->table->metrics[g_array_index (matches, guint, i)].total != total)
      return FALSE;

  return census != NULL && census->replicas->len == matches->len;
}

PlumbMatches *
plumb_match_search_run (const PlumbMatchSearch *self)
{
  g_autoptr (GArray) metrics = plumb_capacity_model_match (self->model, self->pattern);
  PlumbMatches *matches = g_new0 (PlumbMatches, 1);

  matches->first = metrics->len > 0 ? g_array_index (metrics, guint, 0) : PLUMB_NO_METRIC;
  if (metrics->len == 0)
    {
      g_autoptr (GError) error = NULL;

      plumb_lookup_set_error (self->model->table, self->pattern, &error);
      matches->summary = g_strdup (error->message);
    }
  else if (self->is_pool || are_pooled_already (self->model, metrics))
    {
      g_autoptr (PlumbCensus) census = plumb_capacity_model_try_pool (self->model, self->pattern);

      matches->summary = describe_pool (self->model->table, census);
      matches->listing = plumb_listing_of_replicas (self->model, self->names, census);
    }
  else
    {
      matches->summary = describe_matches (self, metrics);
      matches->listing = plumb_listing_of_matches (self->model, self->names, metrics);
    }

  return matches;
}

void
plumb_matches_free (PlumbMatches *self)
{
  g_free (self->summary);
  g_clear_pointer (&self->listing, plumb_listing_unref);
  g_free (self);
}
