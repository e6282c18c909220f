/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/import/plumb-import-actions.h"

#include "ui/import/plumb-import-dialog.h"
#include "ui/shell/plumb-shell.h"

static void
on_previewed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PlumbImportDraft) draft = user_data;
  g_autoptr (PlumbImportPreview) preview =
      plumb_project_run_finish (PLUMB_PROJECT (source), result, NULL);

  if (preview == NULL || plumb_shell_get_project (draft->parent) == NULL)
    return;

  if (preview->error == NULL && !preview->is_truncated && plumb_import_draft_is_current (draft))
    plumb_import_draft_commit (draft, preview);
  else
    plumb_import_dialog_present (g_steal_pointer (&draft));
}

void
plumb_import_review_files (GtkWidget *parent, PlumbProject *project, const char *const *paths)
{
  plumb_import_dialog_present (plumb_import_draft_new (parent, project, paths));
}

void
plumb_import_open_files (GtkWidget *parent, PlumbProject *project, const char *const *paths)
{
  plumb_import_files (parent, project, paths, NULL);
}

void
plumb_import_files (GtkWidget *parent,
                    PlumbProject *project,
                    const char *const *paths,
                    PlumbSamplesFunc take)
{
  PlumbImportDraft *draft = plumb_import_draft_new (parent, project, paths);

  draft->take = take;
  plumb_project_run_async (project, plumb_import_request_run,
                           plumb_import_draft_request (draft, FALSE), plumb_import_request_free,
                           (GDestroyNotify) plumb_import_preview_unref, on_previewed, draft);
}
