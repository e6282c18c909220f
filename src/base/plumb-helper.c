/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-helper.h"

char *
plumb_helper_find_beside_program (const char *relative_path)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = program != NULL ? g_path_get_dirname (program) : NULL;
  g_autofree char *path = folder != NULL ? g_canonicalize_filename (relative_path, folder) : NULL;

  return path != NULL && g_file_test (path, G_FILE_TEST_EXISTS) ? g_steal_pointer (&path) : NULL;
}

char *
plumb_helper_get_path (const char *name)
{
  const char *chosen_folder = g_getenv ("PLUMBLINE_HELPER_DIR");
  char *path = chosen_folder != NULL ? g_build_filename (chosen_folder, name, NULL)
                                     : plumb_helper_find_beside_program (name);

  return path != NULL ? path : g_build_filename (PKGLIBEXECDIR, name, NULL);
}

char *
plumb_helper_get_locale_dir (void)
{
  char *path = plumb_helper_find_beside_program ("../po");

  return path != NULL ? path : g_strdup (LOCALEDIR);
}
