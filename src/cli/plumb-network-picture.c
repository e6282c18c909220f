/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-network-picture.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "cli/plumb-command.h"
#include "present/graph/plumb-graph-draw.h"
#include "project/plumb-metric-parts.h"

gboolean
plumb_network_picture_export (const PlumbState *state,
                              PlumbNetworkRequest request,
                              const GArray *broken,
                              PlumbImageFormat format,
                              const char *path,
                              GError **error)
{
  g_autoptr (PlumbNetworkGraph) map = NULL;
  g_autoptr (PlumbGraphPicture) picture = NULL;
  g_autoptr (PlumbGraph) graph = NULL;
  g_autoptr (PlumbGraphMarks) marks = NULL;
  PlumbDrawing drawing;

  request.network = plumb_state_get (state, &plumb_part_network);
  request.notes = plumb_state_get (state, &plumb_part_notes);
  request.is_whole = broken != NULL;
  map = plumb_network_graph_new (&request, NULL, error);
  if (map == NULL)
    return FALSE;

  if (map->caveat != NULL && broken == NULL)
    plumb_command_note ("%s", map->caveat);
  if (map->graph->nodes->len == 0)
    {
      g_set_error_literal (
          error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
          map->n_restatements > 0
              ? _ ("The only invariants to draw are restatements; --restatements draws them")
              : _ ("There are no invariants to draw"));
      return FALSE;
    }

  graph = plumb_network_places_apply_pins (map->places,
                                           plumb_state_get (state, &plumb_part_network_pins));
  marks = plumb_graph_marks_new (graph);
  for (guint i = 0; broken != NULL && i < broken->len; i++)
    plumb_network_graph_mark_like (map, marks, &g_array_index (broken, PlumbMembers, i),
                                   PLUMB_MARK_BROKEN);

  picture = plumb_graph_picture_new (graph, marks, NULL);
  drawing = plumb_graph_picture_get_drawing (picture);
  return plumb_drawing_export (&drawing, format, path, plumb_command_get_monitor (), error);
}
