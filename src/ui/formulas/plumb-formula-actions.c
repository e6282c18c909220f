/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/formulas/plumb-formula-actions.h"

#include <glib/gi18n.h>

#include "project/plumb-metric-parts.h"
#include "ui/formulas/plumb-formula-dialog.h"
#include "ui/shell/plumb-shell.h"

static PlumbTable *
get_table (GtkWidget *window)
{
  return plumb_project_get (plumb_shell_get_project (window), &plumb_part_table);
}

static guint
find_formula (const PlumbTable *table, GVariant *name)
{
  guint metric = plumb_table_find (table, g_variant_get_string (name, NULL));

  return metric != PLUMB_NO_METRIC && table->metrics[metric].origin == PLUMB_ORIGIN_FORMULA
             ? metric
             : PLUMB_NO_METRIC;
}

static PlumbPrepareOptions *
copy_options (PlumbProject *project)
{
  return plumb_prepare_options_new (plumb_project_get (project, &plumb_part_prepare_options));
}

static void
on_add (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  plumb_formula_dialog_present (window, get_table (window), PLUMB_NO_METRIC);
}

static void
on_edit (GSimpleAction *action, GVariant *name, gpointer window)
{
  guint metric = find_formula (get_table (window), name);

  if (metric != PLUMB_NO_METRIC)
    plumb_formula_dialog_present (window, get_table (window), metric);
}

static void
on_remove (GSimpleAction *action, GVariant *name, gpointer window)
{
  PlumbProject *project = plumb_shell_get_project (window);
  guint metric = find_formula (get_table (window), name);
  g_autoptr (GError) error = NULL;
  PlumbPrepareOptions *options;

  if (metric == PLUMB_NO_METRIC)
    return;

  if (!plumb_formula_check_unused (get_table (window), metric, &error))
    {
      plumb_shell_show_error (window, _ ("Could Not Remove the Formula"), error);
      return;
    }

  options = copy_options (project);
  plumb_metric_edits_remove_formula (options->edits, g_variant_get_string (name, NULL));
  plumb_project_edit (project, _ ("Remove Formula"), &plumb_part_prepare_options, options);
  plumb_shell_toast_edit (window, _ ("Formula removed"));
}

static void
on_turn_sign (GSimpleAction *action, GVariant *name, gpointer window)
{
  PlumbProject *project = plumb_shell_get_project (window);
  const PlumbTable *table = get_table (window);
  guint metric = plumb_table_find (table, g_variant_get_string (name, NULL));
  PlumbPrepareOptions *options;

  if (metric == PLUMB_NO_METRIC || !plumb_metric_can_turn_sign (&table->metrics[metric]))
    return;

  options = copy_options (project);
  plumb_metric_edits_turn_sign (options->edits, table, metric);
  plumb_project_edit (project, _ ("Turn Sign Round"), &plumb_part_prepare_options, options);
  plumb_shell_toast_edit (window, _ ("Sign turned round"));
}

static const GActionEntry entries[] = {
  { "add-formula", on_add },
  { "edit-formula", on_edit, "s" },
  { "remove-formula", on_remove, "s" },
  { "turn-sign", on_turn_sign, "s" },
};

/* Each edit is made against the table that the last one gave, so it must be up to date. */
static void
update_actions (PlumbProject *project, GActionMap *window)
{
  gboolean is_ready = plumb_project_get_status (project, &plumb_part_table) == PLUMB_PART_READY
                      && plumb_project_get (project, &plumb_part_table) != NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    g_simple_action_set_enabled (
        G_SIMPLE_ACTION (g_action_map_lookup_action (window, entries[i].name)), is_ready);
}

void
plumb_formula_actions_install (GtkApplicationWindow *window, PlumbProject *project)
{
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect_object (project, "changed::table", G_CALLBACK (update_actions), window, 0);
  update_actions (project, G_ACTION_MAP (window));
}

static void
append_item (GMenu *section, const char *label, const char *action, const char *name)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, action, "s", name);
  g_menu_append_item (section, item);
}

void
plumb_formula_actions_fill_menu (GMenu *section, const PlumbMetric *metric)
{
  g_menu_remove_all (section);
  if (metric->origin == PLUMB_ORIGIN_FORMULA)
    {
      append_item (section, _ ("Edit _Formula…"), "win.edit-formula", metric->name);
      append_item (section, _ ("Re_move Formula"), "win.remove-formula", metric->name);
    }
  else if (plumb_metric_can_turn_sign (metric))
    append_item (section, metric->is_negated ? _ ("Turn _Sign Back") : _ ("Turn _Sign Round"),
                 "win.turn-sign", metric->name);
}
