/* SPDX-License-Identifier: GPL-3.0-or-later */

/* All knowledge of earlier formats of the project file is here, so that the parts' loaders need to
 * know only the newest. A step spells out the names and values of its own time, and uses no
 * constant or function of a part, because those change while old files do not. */

#include "config.h"

#include "project/plumb-migrations.h"

/* Appending a step raises the format that is written. A released step never changes. */
const PlumbMigration plumb_migrations[] = {
  NULL,
};

guint
plumb_migrations_get_format (const PlumbMigration *steps)
{
  guint format = 1;

  while (steps[format - 1] != NULL)
    format++;

  return format;
}

void
plumb_migrations_apply (const PlumbMigration *steps, guint format, JsonObject *manifest)
{
  g_return_if_fail (format >= 1 && format <= plumb_migrations_get_format (steps));

  for (const PlumbMigration *step = &steps[format - 1]; *step != NULL; step++)
    (*step) (manifest);
}
