/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/automata/plumb-model-paths.h"

#include "jobs/logs/plumb-public-names.h"

/* A symbol's spelling does not show which of these two fields it came from. */
#define FREE_FIELDS (PLUMB_FIELD_BIT (PLUMB_FIELD_ACTIVITY) | PLUMB_FIELD_BIT (PLUMB_FIELD_OTHER))

static PlumbField
get_edge_field (const PlumbModel *self, guint32 edge)
{
  return plumb_symbol_get_field (self->symbols[self->dfa->edges[edge].symbol]);
}

static void
open_groups (const PlumbModel *self, PlumbPathOptions *options)
{
  const PlumbDfa *dfa = self->dfa;
  g_autofree gboolean *has_nodes = g_new0 (gboolean, dfa->n_states);

  for (guint32 i = 0; i < dfa->n_edges; i++)
    has_nodes[dfa->edges[i].from] |= get_edge_field (self, i) == PLUMB_FIELD_NODE;

  for (guint32 i = 0; i < dfa->n_edges; i++)
    if (has_nodes[dfa->edges[i].to] && get_edge_field (self, i) == PLUMB_FIELD_NODE_GROUP)
      plumb_path_options_set_group_open (
          options, plumb_symbol_get_value (self->symbols[dfa->edges[i].symbol]), TRUE);
}

static gboolean
is_shareable (const PlumbModel *self)
{
  for (guint i = 0; i < self->sources->len; i++)
    if (!plumb_model_get_source (self, i)->is_shareable)
      return FALSE;

  return TRUE;
}

static PlumbFields
choose_fields (const PlumbModel *self, const PlumbJobs *jobs)
{
  PlumbFields fields = 0;

  for (guint32 symbol = 0; symbol < self->n_symbols; symbol++)
    fields |= PLUMB_FIELD_BIT (plumb_symbol_get_field (self->symbols[symbol]));

  if (fields & FREE_FIELDS)
    fields = (fields & ~FREE_FIELDS)
             | ((jobs->default_fields & FREE_FIELDS) != 0 ? jobs->default_fields & FREE_FIELDS
                                                          : FREE_FIELDS);
  if (fields & PLUMB_FIELD_BIT (PLUMB_FIELD_NODE_GROUP))
    fields &= ~PLUMB_FIELD_BIT (PLUMB_FIELD_NODE);

  /* Activities that the model has never seen must stay in the path, so that the check reports
   * them. */
  if ((jobs->default_fields & FREE_FIELDS) && !is_shareable (self))
    fields |= jobs->default_fields;

  return (fields & jobs->fields) != 0 ? fields : 0;
}

/* A private name that the model lacks is spelt as it would have been shared. */
static PlumbTraces *
withhold_names (const PlumbModel *self,
                const PlumbTraces *traces,
                const PlumbMonitor *monitor,
                GError **error)
{
  PlumbFields fields = plumb_symbols_get_withheld_fields ((const char *const *) self->symbols);
  g_autoptr (GHashTable) kept = plumb_public_names_new ();

  if (fields == 0)
    return plumb_traces_ref (traces);

  for (guint32 i = 0; i < plumb_traces_get_n_symbols (traces); i++)
    {
      const char *symbol = plumb_traces_get_symbol (traces, i);

      if (g_hash_table_contains (plumb_traces_get_public_names (traces), symbol)
          || plumb_model_find_symbol (self, symbol) != PLUMB_DFA_NONE)
        g_hash_table_add (kept, g_strdup (symbol));
    }

  return plumb_public_names_apply (kept, traces, fields, monitor, error);
}

PlumbTraces *
plumb_model_make_traces (const PlumbModel *self,
                         const PlumbJobs *jobs,
                         const PlumbPathOptions *options,
                         const PlumbMonitor *monitor,
                         GError **error)
{
  g_autoptr (PlumbPathOptions) fitted = plumb_path_options_copy (options);
  g_autoptr (PlumbTraces) traces = NULL;

  if (fitted->fields == 0)
    {
      fitted->fields = choose_fields (self, jobs);
      open_groups (self, fitted);
    }

  traces = plumb_jobs_to_traces (jobs, fitted, monitor, error);
  return traces != NULL ? withhold_names (self, traces, monitor, error) : NULL;
}
