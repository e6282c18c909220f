/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A shareable model is never made by taking things out of a private one, whose shape and counts
 * would still tell of them. The traces are cut down first, and it is learnt from what is left.
 *
 * Private names are replaced before rare paths are withheld. Their jobs thus still count, together,
 * and the paths keep the shape that merging needs. */

#include "config.h"

#include "jobs/automata/plumb-model-share.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "base/plumb-interner.h"
#include "jobs/automata/plumb-model-merge-private.h"
#include "jobs/automata/plumb-model-private.h"
#include "jobs/logs/plumb-public-names.h"

static const PlumbSharePolicy default_policy = PLUMB_SHARE_POLICY_DEFAULT;

/* A model counts jobs by site, so a path must be common at each site that shows it. */
static GArray *
find_common_jobs (const PlumbTraces *traces, guint min_jobs)
{
  guint32 n_jobs = plumb_traces_get_n_jobs (traces);
  g_autoptr (PlumbInterner) keys = plumb_interner_new ();
  g_autofree guint32 *groups = g_new (guint32, n_jobs + 1);
  g_autofree guint32 *sizes = g_new0 (guint32, n_jobs + 1);
  GArray *common = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 job = 0; job < n_jobs; job++)
    {
      guint32 key[] = { plumb_traces_get_job_site (traces, job),
                        plumb_traces_get_job_trace (traces, job) };

      groups[job] = plumb_interner_add (keys, key, sizeof key);
      sizes[groups[job]]++;
    }

  for (guint32 job = 0; job < n_jobs; job++)
    {
      const PlumbTrace *trace =
          plumb_traces_get_distinct (traces, plumb_traces_get_job_trace (traces, job));

      if (plumb_trace_is_example (trace) && trace->length > 0 && sizes[groups[job]] >= min_jobs)
        g_array_append_val (common, job);
    }

  return common;
}

static PlumbFields
get_screened_fields (const PlumbSharePolicy *policy)
{
  return PLUMB_FIELDS_NAMED & ~policy->public_fields;
}

static PlumbTraces *
select_allowed (const PlumbTraces *traces,
                GHashTable *public_names,
                const PlumbSharePolicy *policy,
                const PlumbMonitor *monitor,
                GError **error)
{
  g_autoptr (PlumbTraces) screened =
      plumb_public_names_apply (public_names, traces, get_screened_fields (policy), monitor, error);
  g_autoptr (PlumbTraces) allowed =
      screened != NULL ? plumb_traces_select (screened, policy->fields, NULL, monitor, error)
                       : NULL;
  g_autoptr (GArray) common = allowed != NULL ? find_common_jobs (allowed, policy->min_jobs) : NULL;

  return common != NULL ? plumb_traces_select (allowed, policy->fields, common, monitor, error)
                        : NULL;
}

static void
set_nothing_left (const PlumbSharePolicy *policy, GError **error)
{
  g_autofree char *fields = plumb_fields_to_string (policy->fields);

  g_set_error (
      error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
      _ ("Nothing is left to share: no path over the allowed fields (%s) has %u jobs or more"),
      fields, policy->min_jobs);
}

static PlumbModel *
learn_allowed (const PlumbTraces *allowed,
               const PlumbModelOptions *options,
               const PlumbSourceName *name,
               const PlumbMonitor *monitor,
               GError **error)
{
  PlumbModel *model = plumb_model_learn (allowed, options, name, monitor, error);

  for (guint i = 0; model != NULL && i < model->sources->len; i++)
    {
      PlumbSource *source = &g_array_index (model->sources, PlumbSource, i);

      g_clear_pointer (&source->traces, plumb_traces_unref);
      source->is_shareable = source->is_screened = TRUE;
    }

  return model;
}

PlumbModel *
plumb_model_learn_shareable (const PlumbTraces *traces,
                             GHashTable *public_names,
                             const PlumbSharePolicy *policy,
                             const PlumbModelOptions *options,
                             const PlumbSourceName *name,
                             const PlumbMonitor *monitor,
                             GError **error)
{
  g_autoptr (PlumbTraces) allowed = NULL;

  if (policy == NULL)
    policy = &default_policy;

  allowed = select_allowed (traces, public_names, policy, monitor, error);
  if (allowed == NULL)
    return NULL;
  if (plumb_traces_get_n_jobs (allowed) > 0)
    return learn_allowed (allowed, options, name, monitor, error);

  set_nothing_left (policy, error);
  return NULL;
}

/* A symbol's spelling does not show whether it is an activity or a pattern's field. */
static gboolean
is_symbol_allowed (const char *symbol, PlumbFields fields)
{
  if (fields & PLUMB_FIELD_BIT (PLUMB_FIELD_OTHER))
    fields |= PLUMB_FIELD_BIT (PLUMB_FIELD_ACTIVITY);

  return (fields & PLUMB_FIELD_BIT (plumb_symbol_get_field (symbol))) != 0;
}

static gboolean
check_passing_on (const PlumbModel *self, const PlumbSharePolicy *policy, GError **error)
{
  for (guint i = 0; i < self->tallies->len; i++)
    {
      const PlumbTally *tally = &g_array_index (self->tallies, PlumbTally, i);
      const PlumbSource *source = plumb_model_get_source (self, tally->source);
      const char *symbol;

      if (source->traces != NULL || tally->slot >= self->dfa->n_edges)
        continue;

      if (!source->is_shareable)
        {
          g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                       _ ("The source “%s” has no paths to learn a shareable model from. "
                          "Share the models that it was merged from, and merge those"),
                       source->id);
          return FALSE;
        }

      symbol = self->symbols[self->dfa->edges[tally->slot].symbol];
      if (!is_symbol_allowed (symbol, policy->fields))
        {
          g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                       _ ("The source “%s” has the field “%s”, which is not allowed to be shared"),
                       source->id, plumb_field_get_name (plumb_symbol_get_field (symbol)));
          return FALSE;
        }

      if (!source->is_screened
          && (get_screened_fields (policy) & PLUMB_FIELD_BIT (plumb_symbol_get_field (symbol))))
        {
          g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                       _ ("The source “%s” was shared by an earlier release, and may name single "
                          "people or machines. Learn it from its logs again, or leave it out"),
                       source->id);
          return FALSE;
        }
    }

  return TRUE;
}

/* Adds nothing to @shared if all of the source is withheld. */
static gboolean
share_source (const PlumbSource *source,
              const PlumbSharePolicy *policy,
              const PlumbModelOptions *options,
              GPtrArray *shared,
              const PlumbMonitor *monitor,
              GError **error)
{
  g_autoptr (PlumbTraces) allowed = select_allowed (
      source->traces, plumb_traces_get_public_names (source->traces), policy, monitor, error);
  g_autoptr (PlumbModel) model = NULL;

  if (allowed == NULL || plumb_traces_get_n_jobs (allowed) == 0)
    return allowed != NULL;

  model = learn_allowed (allowed, options, NULL, monitor, error);
  if (model == NULL)
    return FALSE;

  /* An unnamed source gets a new hash: the old one was made from private fields too. */
  g_ptr_array_add (shared, source->is_named ? plumb_model_new_named (
                               model, &(PlumbSourceName){ source->id, source->revision })
                                            : plumb_model_ref (model));
  return TRUE;
}

PlumbModel *
plumb_model_share (const PlumbModel *self,
                   const PlumbSharePolicy *policy,
                   const PlumbMonitor *monitor,
                   GError **error)
{
  g_autoptr (GPtrArray) shared =
      g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_model_unref);
  g_autoptr (GArray) picks = g_array_new (FALSE, FALSE, sizeof (PlumbPickedSource));
  PlumbModelOptions options = { self->score };
  PlumbModel *merged;

  if (policy == NULL)
    policy = &default_policy;
  if (!check_passing_on (self, policy, error))
    return NULL;

  for (PlumbPickedSource pick = { self, 0 }; pick.source < self->sources->len; pick.source++)
    {
      const PlumbSource *source = plumb_model_get_source (self, pick.source);

      if (source->traces == NULL && source->is_shareable)
        g_array_append_val (picks, pick);
      else if (source->traces != NULL
               && !share_source (source, policy, &options, shared, monitor, error))
        return NULL;
    }

  for (guint i = 0; i < shared->len; i++)
    g_array_append_vals (picks, (&(PlumbPickedSource){ shared->pdata[i], 0 }), 1);

  if (picks->len == 0)
    {
      set_nothing_left (policy, error);
      return NULL;
    }

  /* Open ends do not say which source they came from, which may be a private one. */
  merged = plumb_model_merge_picks (picks, &options, monitor, error);
  if (merged != NULL)
    g_array_set_size (merged->open_ends, 0);

  return merged;
}

char *
plumb_model_describe_withheld_names (const PlumbModel *self)
{
  PlumbFields fields = plumb_symbols_get_withheld_fields ((const char *const *) self->symbols);
  g_autofree char *names = plumb_fields_to_string (fields);

  return fields != 0 ? g_strdup_printf (
             _ ("Fields with withheld names, which may stand for one person or machine: %s"), names)
                     : NULL;
}
