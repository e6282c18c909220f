/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The user's choices name their metrics. Each part already knows how to store itself, so the names
 * are replaced in that form, and no part needs code of its own for this. */

#include "config.h"

#include "project/metrics/plumb-regrouping.h"

#include <string.h>

#include "metrics/capacity/plan/plumb-lookup.h"
#include "metrics/services/plumb-expression.h"
#include "metrics/services/plumb-siblings.h"
#include "metrics/services/plumb-successors.h"
#include "project/capacity/plumb-capacity-parts.h"
#include "project/capacity/plumb-review-parts.h"
#include "project/faults/plumb-fault-parts.h"
#include "project/metrics/plumb-period-edits-part.h"
#include "project/network/plumb-network-pins.h"
#include "project/notes/plumb-notes.h"

/* All but the first are stored without blocks. */
const PlumbPart *const plumb_regrouped_parts[] = {
  &plumb_part_prepare_options,
  &plumb_part_capacity_planning,
  &plumb_part_capacity_setup,
  &plumb_part_frozen_plan,
  &plumb_part_incident_notes,
  &plumb_part_mutes,
  &plumb_part_network_edits,
  &plumb_part_network_pins,
  &plumb_part_notes,
  &plumb_part_period_edits,
  NULL,
};

typedef struct
{
  const PlumbTable *before, *after;
  GHashTable *successors;
} Renaming;

/* The one metric that @pattern has matched, if it matches nothing now. */
static const char *
resolve_lost_pattern (const Renaming *self, const char *pattern)
{
  g_autoptr (GArray) old = plumb_lookup_match (self->before, self->before->n_metrics, pattern);
  g_autoptr (GArray) new = plumb_lookup_match (self->after, self->after->n_metrics, pattern);

  return old->len == 1 && new->len == 0 ? self->before->metrics[g_array_index (old, guint, 0)].name
                                        : pattern;
}

/* What is to stand for a name or a pattern, or NULL if it stays. */
static char *
follow (const Renaming *self, const char *text)
{
  const char *prefix = g_str_has_prefix (text, PLUMB_EACH_REPLICA) ? PLUMB_EACH_REPLICA : "";
  const char *name = strpbrk (text, "*?") != NULL && *prefix == '\0'
                         ? resolve_lost_pattern (self, text)
                         : text + strlen (prefix);
  const char *successor = g_hash_table_lookup (self->successors, name);

  return successor != NULL ? g_strconcat (prefix, successor, NULL) : NULL;
}

static void
list_strings (JsonNode *node, GPtrArray *strings)
{
  g_autoptr (GList) children = NULL;

  if (JSON_NODE_HOLDS_OBJECT (node))
    children = json_object_get_values (json_node_get_object (node));
  else if (JSON_NODE_HOLDS_ARRAY (node))
    children = json_array_get_elements (json_node_get_array (node));
  else if (json_node_get_value_type (node) == G_TYPE_STRING)
    g_ptr_array_add (strings, node);

  for (const GList *child = children; child != NULL; child = child->next)
    list_strings (child->data, strings);
}

/* Returns whether any was replaced. When services merge, what was chosen for the one that stays
 * is kept, unless @may_repeat. */
static gboolean
replace_names (const Renaming *self, JsonObject *object, gboolean may_repeat)
{
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);
  g_autoptr (GPtrArray) strings = g_ptr_array_new ();
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean has_changed = FALSE;

  list_strings (root, strings);
  for (guint i = 0; i < strings->len && !may_repeat; i++)
    g_hash_table_add (taken, json_node_dup_string (strings->pdata[i]));

  for (guint i = 0; i < strings->len; i++)
    {
      g_autofree char *name = follow (self, json_node_get_string (strings->pdata[i]));

      if (name != NULL && !g_hash_table_contains (taken, name))
        {
          json_node_set_string (strings->pdata[i], name);
          has_changed = TRUE;
        }
    }

  return has_changed;
}

static gboolean
rename_in_part (const Renaming *self, PlumbState *state, const PlumbPart *part, GError **error)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();
  g_autoptr (JsonObject) object = NULL;
  const char *text;
  gpointer value;
  gsize length;

  plumb_json_begin_object (json, NULL);
  part->save (plumb_state_get (state, part), json, NULL);
  plumb_json_end_object (json);
  text = plumb_json_writer_get_text (json, &length);
  object = plumb_json_parse (text, length, error);
  if (object == NULL)
    return FALSE;

  /* A workload that is gone would stop the plan, while one that is named twice counts once. */
  if (!replace_names (self, object, part == &plumb_part_capacity_setup))
    return TRUE;

  value = part->load (object, NULL, state, error);
  if (value != NULL)
    plumb_state_take (state, part, value);

  return value != NULL;
}

/* Formulas hold names within their text. Returns whether any was replaced. */
static gboolean
rename_in_edits (const Renaming *self, PlumbMetricEdits *edits)
{
  gboolean has_changed = FALSE;

  for (guint i = 0; i < edits->formulas->len; i++)
    {
      char **formula = &g_array_index (edits->formulas, PlumbNamedFormula, i).formula;
      g_autofree char *old = *formula;

      *formula = plumb_expression_rename (old, self->successors);
      has_changed |= !g_str_equal (*formula, old);
    }

  for (guint i = 0; i < edits->negated->len; i++)
    {
      char *name = follow (self, edits->negated->pdata[i]);

      if (name != NULL)
        {
          g_free (edits->negated->pdata[i]);
          edits->negated->pdata[i] = name;
          has_changed = TRUE;
        }
    }

  return has_changed;
}

static void
rename_in_options (const Renaming *self, PlumbState *state)
{
  g_autoptr (PlumbPrepareOptions) options =
      plumb_prepare_options_new (plumb_state_get (state, &plumb_part_prepare_options));
  g_autoptr (PlumbMetricEdits) shared = options->edits;

  options->edits = plumb_metric_edits_new (shared);
  if (rename_in_edits (self, options->edits))
    plumb_state_take (state, &plumb_part_prepare_options, g_steal_pointer (&options));
}

static PlumbTable *
settle_table (PlumbState *state, const PlumbMonitor *monitor, GError **error)
{
  return plumb_state_settle (state, &plumb_part_table, monitor, error)
             ? plumb_part_value_ref (plumb_state_get (state, &plumb_part_table))
             : NULL;
}

gboolean
plumb_state_regroup (PlumbState *self,
                     PlumbPrepareOptions *options,
                     const PlumbMonitor *monitor,
                     GError **error)
{
  g_autoptr (PlumbTable) before = settle_table (self, monitor, NULL);
  g_autoptr (PlumbTable) after = NULL;
  g_autoptr (GHashTable) successors = NULL;
  Renaming renaming;

  /* A grouping that gave no table has no names to follow, and must still be correctable. */
  plumb_state_take (self, &plumb_part_prepare_options, options);
  if (before == NULL)
    return plumb_state_settle (self, &plumb_part_table, monitor, error);

  after = settle_table (self, monitor, error);
  if (after == NULL)
    return FALSE;

  successors = plumb_successors_find (before, after);
  renaming = (Renaming){ before, after, successors };
  rename_in_options (&renaming, self);
  for (const PlumbPart *const *part = plumb_regrouped_parts + 1; *part != NULL; part++)
    if (plumb_state_get (self, *part) != NULL && !rename_in_part (&renaming, self, *part, error))
      return FALSE;

  return TRUE;
}
