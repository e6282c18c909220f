/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/plumb-text-export.h"

#include "io/plumb-output.h"
#include "ui/shell/plumb-export-dialog.h"

typedef struct
{
  PlumbTextFunc func;
  gpointer data;
  GDestroyNotify free_data;
} Export;

static void
free_export (gpointer data)
{
  Export *export = data;

  export->free_data (export->data);
  g_free (export);
}

static gboolean
write_text (gconstpointer data, const char *path, const PlumbMonitor *monitor, GError **error)
{
  const Export *export = data;
  g_autofree char *text = export->func (export->data, monitor, error);

  return text != NULL && plumb_monitor_check (monitor, error)
         && plumb_output_replace (path, text, strlen (text), error);
}

void
plumb_text_export (GtkWidget *widget,
                   const char *file_name,
                   PlumbTextFunc func,
                   gpointer data,
                   GDestroyNotify free_data)
{
  Export *export = g_new (Export, 1);

  *export = (Export){ func, data, free_data };
  plumb_export_dialog_save (widget, file_name, write_text, export, free_export);
}
