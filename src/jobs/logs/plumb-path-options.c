/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "jobs/logs/plumb-paths.h"

static void
clear_options (gpointer data)
{
  PlumbPathOptions *self = data;

  g_strfreev (self->filters);
  g_strfreev (self->open_groups);
}

PlumbPathOptions *
plumb_path_options_copy (const PlumbPathOptions *source)
{
  char *none[] = { NULL };
  PlumbPathOptions defaults = { 0, -INFINITY, INFINITY, none, none };
  PlumbPathOptions *self = g_atomic_rc_box_new (PlumbPathOptions);

  *self = source != NULL ? *source : defaults;
  self->filters = g_strdupv (self->filters);
  self->open_groups = g_strdupv (self->open_groups);
  return self;
}

void
plumb_path_options_unref (PlumbPathOptions *self)
{
  g_atomic_rc_box_release_full (self, clear_options);
}

gboolean
plumb_path_options_is_group_open (const PlumbPathOptions *self, const char *group)
{
  return self != NULL && g_strv_contains ((const char *const *) self->open_groups, group);
}

void
plumb_path_options_set_group_open (PlumbPathOptions *self, const char *group, gboolean is_open)
{
  g_autoptr (GStrvBuilder) groups = g_strv_builder_new ();

  for (char **other = self->open_groups; *other != NULL; other++)
    if (!g_str_equal (*other, group))
      g_strv_builder_add (groups, *other);
  if (is_open)
    g_strv_builder_add (groups, group);

  g_strfreev (self->open_groups);
  self->open_groups = g_strv_builder_end (groups);
}

gboolean
plumb_filter_parse (PlumbFilter *self, const char *text, GError **error)
{
  const char *sign = strchr (text, '=');
  g_autofree char *name = g_strndup (text, strcspn (text, "!=,"));
  PlumbFields fields;

  if (sign == NULL || *name == '\0' || sign[1] == '\0')
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("“%s” is not of the form FIELD=VALUE or FIELD!=VALUE"), text);
      return FALSE;
    }
  if (!plumb_fields_parse (name, &fields, error))
    return FALSE;

  *self = (PlumbFilter){ (PlumbField) g_bit_nth_lsf (fields, -1), sign[-1] != '!', sign + 1 };
  return TRUE;
}
