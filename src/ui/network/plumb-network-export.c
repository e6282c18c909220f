/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/network/plumb-network-export.h"

#include <glib/gi18n.h>

#include "present/graph/plumb-network-formats.h"
#include "ui/shell/plumb-export-dialog.h"

static char *
make_dot (gconstpointer data, const PlumbMonitor *monitor, GError **error)
{
  const PlumbNetworkGraph *graph = data;

  return graph->links != NULL ? plumb_service_links_to_dot (graph->links)
                              : plumb_network_to_dot (graph->network);
}

static char *
make_graphml (gconstpointer data, const PlumbMonitor *monitor, GError **error)
{
  const PlumbNetworkGraph *graph = data;

  return graph->links != NULL ? plumb_service_links_to_graphml (graph->links)
                              : plumb_network_to_graphml (graph->network);
}

void
plumb_network_export (PlumbNetworkMap *map, PlumbInvariantTable *table, const char *extension)
{
  g_autofree char *name = g_strconcat (_ ("Network"), ".", extension, NULL);
  PlumbImageFormat format;

  if (plumb_image_format_from_path (name, &format, NULL))
    plumb_network_map_export (map, format);
  else if (g_str_equal (extension, "csv"))
    plumb_listing_view_export (plumb_invariant_table_get_rows (table), name);
  else if (plumb_network_map_get_graph (map) != NULL)
    plumb_export_dialog_save_text (GTK_WIDGET (map), name,
                                   g_str_equal (extension, "dot") ? make_dot : make_graphml,
                                   plumb_network_graph_ref (plumb_network_map_get_graph (map)),
                                   (GDestroyNotify) plumb_network_graph_unref);
}
