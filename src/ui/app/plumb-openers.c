/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/app/plumb-openers.h"

#include "jobs/automata/plumb-model-file.h"
#include "ui/flows/plumb-model-files.h"
#include "ui/import/plumb-import-actions.h"
#include "ui/logs/plumb-log-actions.h"

static const PlumbOpener openers[] = {
  { plumb_model_file_recognise, plumb_model_files_open, plumb_model_files_open, "flows" },
  { plumb_logs_recognise, plumb_logs_add_files, plumb_logs_add_files, "flows" },
  { NULL, plumb_import_open_files, plumb_import_review_files, "metrics" },
};

const PlumbOpener *
plumb_opener_find (const char *path)
{
  const PlumbOpener *opener = openers;

  while (opener->recognise != NULL && !opener->recognise (path))
    opener++;

  return opener;
}
