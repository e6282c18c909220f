/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "project/plumb-project.h"

#include <gtk/gtk.h>

/* One kind of data file that can be added to a project. */
typedef struct
{
  /* Whether the file's content is of this kind. It runs in a worker. If it is NULL, this opener
   * takes the files that no other does. */
  gboolean (*recognise) (const char *path);

  /* Adds all the files of this kind as one edit, and tells the user how that went. */
  void (*open) (GtkWidget *parent, PlumbProject *project, const char *const *paths);

  /* The same, but may first show how it reads them. */
  void (*review) (GtkWidget *parent, PlumbProject *project, const char *const *paths);

  const char *view; /* Where the data shows. */
} PlumbOpener;

const PlumbOpener *plumb_opener_find (const char *path);
