/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "options/plumb-option-set.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"

const PlumbOption *
plumb_option_set_find (const PlumbOptionSet *self, const char *key)
{
  for (const PlumbOption *option = self->options; option->key != NULL; option++)
    if (g_str_equal (option->key, key))
      return option;

  return NULL;
}

void
plumb_options_init (const PlumbOptionSet *set, gpointer values, gconstpointer original)
{
  if (original != NULL)
    memcpy (values, original, set->size);
  else
    memset (values, 0, set->size);

  for (const PlumbOption *option = set->options; option->key != NULL; option++)
    {
      gpointer *member = G_STRUCT_MEMBER_P (values, option->offset);

      if (original == NULL)
        plumb_option_parse (option, values, NULL, NULL, NULL);
      else if (option->type->copy != NULL && *member != NULL)
        *member = option->type->copy (*member);
    }
}

void
plumb_options_clear (const PlumbOptionSet *set, gpointer values)
{
  for (const PlumbOption *option = set->options; option->key != NULL; option++)
    if (option->type->free != NULL)
      g_clear_pointer (&G_STRUCT_MEMBER (gpointer, values, option->offset), option->type->free);
}

gpointer
plumb_options_new (const PlumbOptionSet *set, gconstpointer original)
{
  gpointer values = g_atomic_rc_box_alloc (set->size);

  plumb_options_init (set, values, original);

  return values;
}

gboolean
plumb_options_equal (const PlumbOptionSet *set, gconstpointer a, gconstpointer b)
{
  for (const PlumbOption *option = set->options; option->key != NULL; option++)
    {
      g_autofree char *first = plumb_option_format (option, a);
      g_autofree char *second = plumb_option_format (option, b);

      if (g_strcmp0 (first, second) != 0)
        return FALSE;
    }

  return TRUE;
}

/* A value is allowed if the user could have typed it. */
static gboolean
retype (const PlumbOption *option, gconstpointer values, gpointer copy, GError **error)
{
  g_autofree char *text = plumb_option_format (option, values);

  if (text == NULL || option->type->stored_as != PLUMB_STORED_AS_STRINGS)
    return plumb_option_parse (option, copy, text, NULL, error);

  for (char **item = G_STRUCT_MEMBER (GStrv, values, option->offset); *item != NULL; item++)
    if (!plumb_option_parse (option, copy, *item, NULL, error))
      return FALSE;

  return TRUE;
}

gboolean
plumb_options_check (const PlumbOptionSet *set, gconstpointer values, GError **error)
{
  g_autofree gpointer copy = g_malloc0 (set->size);
  gboolean is_sound = TRUE;

  for (const PlumbOption *option = set->options; is_sound && option->key != NULL; option++)
    is_sound = retype (option, values, copy, error);
  plumb_options_clear (set, copy);

  return is_sound && (set->check == NULL || set->check (values, error));
}

gboolean
plumb_options_check_range (double from, double to, GError **error)
{
  if (!isgreater (from, to))
    return TRUE;

  g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                       _ ("The time range ends before it starts"));

  return plumb_error_add_option (error, "to", NULL);
}
