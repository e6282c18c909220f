/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-flow-words.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-isolate.h"
#include "io/plumb-format.h"

#define MAX_LISTED_BYTES 18
#define MAX_LISTED_SITES 8
#define LEADING_SHARE 0.9

char *
plumb_flow_format_jobs (double count)
{
  gulong rounded = CLAMP (round (count), 0, 1e15);

  if (rounded == 0 && count > 0)
    return g_strdup (_ ("under 1 job"));

  return g_strdup_printf (ngettext ("%'lu job", "%'lu jobs", rounded), rounded);
}

char *
plumb_flow_format_share (double share)
{
  double steps_per_percent = share > 0.99 ? 10 : 1;

  return plumb_format_value (floor (100 * steps_per_percent * share + 1e-6) / steps_per_percent,
                             "%");
}

char *
plumb_flow_describe_sample (const PlumbModel *model)
{
  g_autofree char *jobs = plumb_flow_format_jobs (plumb_model_get_n_jobs (model));
  gulong n_cut_off = CLAMP (round (plumb_model_get_n_cut_off (model)), 0, 1e15);

  if (n_cut_off == 0)
    return g_steal_pointer (&jobs);

  /* Translators: the first is such as "8,586 jobs". */
  return g_strdup_printf (
      ngettext ("%s, %'lu of them cut off", "%s, %'lu of them cut off", n_cut_off), jobs,
      n_cut_off);
}

/* Whether a job can come back to one of @edges after taking one. */
static gboolean
can_repeat (const PlumbDfa *dfa, const GArray *edges)
{
  g_autofree gboolean *is_reached = g_new0 (gboolean, dfa->n_states);
  g_autoptr (GArray) queue = g_array_copy ((GArray *) edges);

  for (guint i = 0; i < queue->len; i++)
    {
      guint32 state = dfa->edges[g_array_index (queue, guint32, i)].to;

      for (guint32 e = dfa->first_edge[state]; !is_reached[state] && e < dfa->first_edge[state + 1];
           e++)
        g_array_append_val (queue, e);
      is_reached[state] = TRUE;
    }

  for (guint i = 0; i < edges->len; i++)
    if (is_reached[dfa->edges[g_array_index (edges, guint32, i)].from])
      return TRUE;

  return FALSE;
}

char *
plumb_flow_format_traffic (const PlumbModel *model, const GArray *edges)
{
  double count = plumb_model_count_edges (model, edges);
  gulong rounded = CLAMP (round (count), 0, 1e15);
  const char *symbol = model->symbols[model->dfa->edges[g_array_index (edges, guint32, 0)].symbol];

  if (rounded <= 1 || !can_repeat (model->dfa, edges))
    return plumb_flow_format_jobs (count);
  if (plumb_stay_kind_of_field (plumb_symbol_get_field (symbol)) == PLUMB_STAY_RUN)
    return g_strdup_printf (ngettext ("%'lu start", "%'lu starts", rounded), rounded);

  return g_strdup_printf (ngettext ("%'lu time", "%'lu times", rounded), rounded);
}

char *
plumb_flow_format_wait (double seconds)
{
  if (!(seconds >= 1) && seconds != 0)
    return g_strdup (seconds >= 0 ? _ ("under 1 s") : "–");
  if (seconds < 90)
    return g_strdup_printf (_ ("%.0f s"), seconds);
  if (seconds < 90 * 60)
    return g_strdup_printf (_ ("%.0f min"), seconds / 60);
  if (seconds < 48 * 3600)
    return g_strdup_printf (_ ("%.2g h"), seconds / 3600);

  return g_strdup_printf (seconds < 10 * 86400 ? _ ("%.2g d") : _ ("%.0f d"), seconds / 86400);
}

char *
plumb_flow_name_state (const PlumbModel *model, guint32 state)
{
  if (model->labels[state].name != NULL)
    return g_strdup (model->labels[state].name);

  return state == 0 ? g_strdup (_ ("Start")) : g_strdup_printf (_ ("State %u"), state);
}

const char *
plumb_flow_name_symbol (const char *symbol)
{
  static const char *const outcomes[][2] = {
    { "outcome:ok", N_ ("Completed") },
    { "outcome:failed", N_ ("Failed") },
    { "outcome:requeued", N_ ("Requeued") },
    { "outcome:resubmitted", N_ ("Resubmitted") },
    { "outcome:aborted", N_ ("Aborted") },
    { "outcome:killed", N_ ("Killed") },
    { "outcome:timeout", N_ ("Timed out") },
    { "outcome:out-of-memory", N_ ("Out of memory") },
    { "outcome:node-failure", N_ ("Node failure") },
    { "outcome:preempted", N_ ("Preempted") },
    { "outcome:evicted", N_ ("Evicted") },
    { "outcome:held", N_ ("Held after an error") },
    { "outcome:blocked", N_ ("Blocked") },
    { "outcome:cancelled", N_ ("Cancelled") },
    { "outcome:ended", N_ ("Ended") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (outcomes); i++)
    if (g_str_equal (symbol, outcomes[i][0]))
      return _ (outcomes[i][1]);

  return plumb_symbol_get_value (symbol);
}

char *
plumb_flow_describe_symbol (const char *symbol)
{
  PlumbField field = plumb_symbol_get_field (symbol);

  if (field >= PLUMB_FIELD_ACTIVITY)
    return g_strdup (plumb_flow_name_symbol (symbol));

  return g_strconcat (plumb_field_get_title (field), " ", plumb_flow_name_symbol (symbol), NULL);
}

static char *
count_values (PlumbField field, guint n)
{
  switch (field)
    {
    case PLUMB_FIELD_USER:
      return g_strdup_printf (ngettext ("%u user", "%u users", n), n);
    case PLUMB_FIELD_GATEWAY:
      return g_strdup_printf (ngettext ("%u gateway", "%u gateways", n), n);
    case PLUMB_FIELD_QUEUE:
      return g_strdup_printf (ngettext ("%u queue", "%u queues", n), n);
    case PLUMB_FIELD_NODE_GROUP:
      return g_strdup_printf (ngettext ("%u node group", "%u node groups", n), n);
    case PLUMB_FIELD_NODE:
      return g_strdup_printf (ngettext ("%u node", "%u nodes", n), n);
    default:
      return g_strdup_printf (ngettext ("Any of %u", "Any of %u", n), n);
    }
}

char *
plumb_flow_name_edges (const PlumbModel *model, const GArray *edges)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) list = g_string_new (NULL);
  const char *symbol = "";

  for (guint i = 0; i < edges->len; i++)
    {
      symbol = model->symbols[model->dfa->edges[g_array_index (edges, guint32, i)].symbol];
      if (g_hash_table_add (seen, (gpointer) symbol) && list->len <= MAX_LISTED_BYTES)
        g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "",
                                plumb_flow_name_symbol (symbol));
    }

  if (g_hash_table_size (seen) == 1 || list->len <= MAX_LISTED_BYTES)
    return g_strdup (list->str);

  return count_values (plumb_symbol_get_field (symbol), g_hash_table_size (seen));
}

char *
plumb_flow_describe_stay (const PlumbStays *stays, const guint32 *edges, guint n_edges)
{
  PlumbStayKind kind = plumb_stays_get_kind (stays, edges[0]);
  double seconds = plumb_stays_get_median (stays, edges, n_edges);
  g_autofree char *rounded = plumb_flow_format_wait (seconds);
  g_autofree char *time =
      g_strconcat (plumb_stays_are_exact (stays) || seconds < 1 ? "" : "≈", rounded, NULL);

  if (seconds < (kind == PLUMB_STAY_DELAY ? 1 : 0))
    return NULL;

  if (kind == PLUMB_STAY_WAIT)
    /* Translators: the median time in a queue, such as "5 min". */
    return g_strdup_printf (_ ("wait %s"), time);
  if (kind == PLUMB_STAY_RUN)
    /* Translators: the median time on a node, such as "5 min". */
    return g_strdup_printf (_ ("run time %s"), time);

  /* Translators: the median time since the step before, such as "5 min". */
  return g_strdup_printf (_ ("after %s"), time);
}

const char *
plumb_flow_name_cut (PlumbStayKind kind)
{
  if (kind == PLUMB_STAY_WAIT)
    return _ ("Still waiting");

  return kind == PLUMB_STAY_RUN ? _ ("Still running") : _ ("Still under way");
}

char *
plumb_flow_list_sites (const PlumbModel *model, const GArray *edges, guint *leader)
{
  g_autofree double *counts =
      plumb_model_count_by_source (model, (const guint32 *) edges->data, edges->len);
  double total = plumb_model_count_edges (model, edges);
  GString *list = g_string_new (NULL);
  guint n_sites = 0;

  for (guint s = 0; s < model->sources->len; s++)
    if (leader != NULL && counts[s] >= LEADING_SHARE * total)
      *leader = s;

  for (guint s = 0; s < model->sources->len; s++)
    {
      const PlumbSource *source = plumb_model_get_source (model, s);
      g_autofree char *unnamed = NULL;

      if (counts[s] <= 0)
        continue;

      if (n_sites++ == MAX_LISTED_SITES)
        return g_string_free (g_string_append (list, " …"), FALSE);

      unnamed = g_strdup_printf (_ ("Site %u"), s + 1);
      plumb_append_isolated (g_string_append (list, n_sites > 1 ? " · " : ""),
                             source->is_named ? source->id : unnamed);
      g_string_append_printf (list, " %'.0f", MAX (counts[s], 1));
    }

  return g_string_free (list, FALSE);
}
