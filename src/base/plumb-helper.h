/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Resolves a path from the running program's folder. NULL if there is no such file. */
char *plumb_helper_find_beside_program (const char *relative_path);

/* The path of one of Plumbline's helper programs: beside the running program in a build folder,
 * else where it is installed. Tests name the folder in PLUMBLINE_HELPER_DIR. */
char *plumb_helper_get_path (const char *name);

/* The folder of the translations, found in the same way. */
char *plumb_helper_get_locale_dir (void);
