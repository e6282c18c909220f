/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Tells one version of a file from another, like an entity tag in HTTP or GIO. The text is empty
 * where there is no file. */
typedef struct
{
  char text[80];
} PlumbFileTag;

/* Take the tag before reading the file: a change in between then counts as a conflict, whereas in
 * the other order it would be overwritten. */
PlumbFileTag plumb_file_tag_of_path (const char *path);
PlumbFileTag plumb_file_tag_of_fd (int fd);
