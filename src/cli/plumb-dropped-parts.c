/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-dropped-parts.h"

#include <glib/gi18n.h>

#include "cli/plumb-command.h"
#include "project/plumb-archive.h"

/* A part, or the one member of it that matters, and what users call that. */
typedef struct
{
  const char *part;
  const char *member;
  const char *words; /* NULL for what learning makes again. */
} Content;

static const Content contents[] = {
  { "samples" },
  { "cluster-jobs" },
  { "recipe" },
  { "learn-options" },
  { "learnt-network" },
  { "capacity-planning", "scenarios", N_ ("scenarios") },
  { "capacity-planning", "limits", N_ ("limits") },
  { "capacity-setup", NULL, N_ ("workloads and pools") },
  { "frozen-plan", NULL, N_ ("the frozen plan") },
  { "notes", NULL, N_ ("annotations and titles") },
  { "incident-notes", NULL, N_ ("notes on incidents") },
  { "mutes", NULL, N_ ("mutes") },
  { "prepare-options", "cuts", N_ ("periods left out") },
  { "prepare-options", "service_rules", N_ ("corrections to services") },
  { "accepted-periods", NULL, N_ ("accepted periods") },
  { "checked-samples", NULL, N_ ("metrics being checked") },
  { "network-edits", NULL, N_ ("edits to the network") },
  { "period-edits", NULL, N_ ("edits to shifts and fits") },
  { "network-look", NULL, N_ ("the network’s layout") },
  { "network-pins", NULL, N_ ("the network’s layout") },
  { "prometheus-query", NULL, N_ ("Prometheus queries") },
  { "prometheus-check-query", NULL, N_ ("Prometheus queries") },
  { "logs", NULL, N_ ("job logs") },
  { "checked-logs", NULL, N_ ("job logs") },
  { "imported-models", NULL, N_ ("imported models") },
  { "model-edits", NULL, N_ ("edits to job flows") },
  { "model-options", NULL, N_ ("options of job flows") },
  { "path-options", NULL, N_ ("options of job flows") },
  { "site-source", NULL, N_ ("the connection to other sites") },
  { "own-site", NULL, N_ ("the connection to other sites") },
};

/* What the user has taken back leaves a part with empty lists. */
static gboolean
is_empty (JsonNode *node)
{
  g_autoptr (GList) members = NULL;

  if (node == NULL)
    return TRUE;
  if (!JSON_NODE_HOLDS_OBJECT (node))
    return JSON_NODE_HOLDS_ARRAY (node) && json_array_get_length (json_node_get_array (node)) == 0;

  members = json_object_get_values (json_node_get_object (node));
  for (const GList *link = members; link != NULL; link = link->next)
    if (!is_empty (link->data))
      return FALSE;

  return TRUE;
}

static gboolean
holds (JsonObject *manifest, const Content *content)
{
  JsonNode *node = json_object_get_member (manifest, content->part);

  if (content->member != NULL && node != NULL && JSON_NODE_HOLDS_OBJECT (node))
    node = json_object_get_member (json_node_get_object (node), content->member);

  return !is_empty (node);
}

static void
add_once (GPtrArray *list, const char *words)
{
  if (!g_ptr_array_find_with_equal_func (list, words, g_str_equal, NULL))
    g_ptr_array_add (list, (gpointer) words);
}

void
plumb_note_dropped_parts (const char *path)
{
  g_autoptr (JsonObject) manifest = plumb_archive_peek_manifest (path);
  g_autoptr (GPtrArray) dropped = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *list = NULL;
  g_autoptr (GList) others = NULL;

  if (manifest == NULL)
    return;

  for (gsize i = 0; i < G_N_ELEMENTS (contents); i++)
    if (contents[i].words != NULL && holds (manifest, &contents[i]))
      add_once (dropped, _ (contents[i].words));

  /* A part that has no words above goes by its name, so that none is dropped in silence. */
  for (gsize i = 0; i < G_N_ELEMENTS (contents); i++)
    json_object_remove_member (manifest, contents[i].part);
  others = json_object_get_members (manifest);
  for (const GList *link = others; link != NULL; link = link->next)
    add_once (dropped, link->data);

  if (dropped->len == 0)
    return;

  list = g_strjoinv (", ", (GStrv) dropped->pdata);
  /* Translators: the second %s is a list, such as “scenarios, limits, mutes”. */
  plumb_command_note (_ ("Replacing “%s” drops what it holds besides its metrics: %s."), name,
                      list);
}
