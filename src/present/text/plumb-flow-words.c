/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-flow-words.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-safe-text.h"
#include "base/plumb-isolate.h"
#include "io/plumb-format.h"

#define MAX_LISTED_BYTES 18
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
  return plumb_flow_format_crossings (model, edges, plumb_model_count_edges (model, edges));
}

char *
plumb_flow_format_crossings (const PlumbModel *model, const GArray *edges, double count)
{
  gulong rounded = CLAMP (round (count), 0, 1e15);
  const char *symbol = model->symbols[model->dfa->edges[g_array_index (edges, guint32, 0)].symbol];

  if (plumb_model_count_edges (model, edges) < 1.5 || !can_repeat (model->dfa, edges))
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

static int
compare_counts (gconstpointer a, gconstpointer b, gpointer counts)
{
  double first = ((const double *) counts)[*(const guint *) a];
  double second = ((const double *) counts)[*(const guint *) b];

  return (first < second) - (first > second);
}

/* A site without a name gets letters, since a number would run into its count. */
static char *
name_site (const PlumbModel *model, guint index)
{
  const PlumbSource *source = plumb_model_get_source (model, index);
  g_autoptr (GString) letters = g_string_new (NULL);

  if (source->is_named)
    return plumb_safe_text_dup_name (source->id, -1);

  for (guint rest = index + 1; rest > 0; rest = (rest - 1) / 26)
    g_string_prepend_c (letters, (char) ('A' + (rest - 1) % 26));

  /* Translators: %s is a letter, as in "Site A". */
  return g_strdup_printf (_ ("Site %s"), letters->str);
}

char *
plumb_flow_list_sites (const PlumbModel *model,
                       const GArray *edges,
                       const char *separator,
                       guint max_entries,
                       guint *leader)
{
  g_autofree double *counts =
      plumb_model_count_by_source (model, (const guint32 *) edges->data, edges->len);
  g_autoptr (GArray) sites = g_array_new (FALSE, FALSE, sizeof (guint));
  double rest = plumb_model_count_edges (model, edges);
  GString *list = g_string_new (NULL);

  for (guint s = 0; s < model->sources->len; s++)
    {
      if (counts[s] > 0)
        g_array_append_val (sites, s);
      if (leader != NULL && counts[s] >= LEADING_SHARE * rest)
        *leader = s;
    }

  g_array_sort_with_data (sites, compare_counts, counts);
  for (guint i = 0; i < MIN (sites->len, max_entries); i++)
    {
      guint site = g_array_index (sites, guint, i), n_left = sites->len - i;
      gboolean is_sum = i + 1 == max_entries && n_left > 1;
      g_autofree char *name =
          is_sum ? g_strdup_printf (ngettext ("%u more site", "%u more sites", n_left), n_left)
                 : name_site (model, site);

      plumb_append_isolated (g_string_append (list, i > 0 ? separator : ""), name);
      g_string_append_printf (list, ": %'.0f", MAX (is_sum ? rest : counts[site], 1));
      rest -= counts[site];
    }

  return g_string_free (list, FALSE);
}
