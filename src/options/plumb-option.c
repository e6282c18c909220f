/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "options/plumb-option.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"

gboolean
plumb_option_parse (const PlumbOption *self,
                    gpointer values,
                    const char *text,
                    const PlumbTimeFormat *clock,
                    GError **error)
{
  if (text == NULL)
    text = self->initial;

  if ((text == NULL || self->check_text == NULL || self->check_text (text, error))
      && self->type->parse (self, text, clock, G_STRUCT_MEMBER_P (values, self->offset), error))
    return TRUE;

  return plumb_error_add_option (error, self->key, NULL);
}

char *
plumb_option_format (const PlumbOption *self, gconstpointer values)
{
  return self->type->format (self, (const char *) values + self->offset);
}

gboolean
plumb_option_find_choice (const char *const *names, const char *text, guint *index, GError **error)
{
  g_autofree char *list = NULL;

  for (guint i = 0; names[i] != NULL; i++)
    if (g_ascii_strcasecmp (names[i], text) == 0)
      {
        *index = i;
        return TRUE;
      }

  list = g_strjoinv (", ", (GStrv) names);
  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("“%s” is not one of %s"), text, list);

  return FALSE;
}
