/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/plumb-path-options.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "options/plumb-option-types.h"

static gboolean
parse_fields (const PlumbOption *option,
              const char *text,
              const PlumbTimeFormat *clock,
              gpointer member,
              GError **error)
{
  if (text != NULL)
    return plumb_fields_parse (text, member, error);

  *(PlumbFields *) member = (PlumbFields) option->open_value;
  return TRUE;
}

static char *
format_fields (const PlumbOption *option, gconstpointer member)
{
  PlumbFields fields = *(const PlumbFields *) member;

  return fields != (PlumbFields) option->open_value ? plumb_fields_to_string (fields) : NULL;
}

const PlumbOptionType plumb_option_type_fields = {
  .placeholder = N_ ("FIELD,…"),
  .parse = parse_fields,
  .format = format_fields,
};

static gboolean
check_filter (const char *text, GError **error)
{
  return plumb_filter_parse (&(PlumbFilter){ 0 }, text, error);
}

static const PlumbOption options[] = {
  {
      PLUMB_OPTION ("fields", fields, PlumbPathOptions, fields),
      .help = N_ (
          "What makes up a path: user, account, organisation, site, gateway, queue, node-group, "
          "node, activity, other, outcome"),
  },
  {
      PLUMB_OPTION ("open", texts, PlumbPathOptions, open_groups),
      .help = N_ ("Show the nodes of this node group"),
      .placeholder = N_ ("GROUP"),
  },
  {
      PLUMB_OPTION ("from", time, PlumbPathOptions, from_seconds),
      .open_value = -INFINITY,
      .help = N_ ("Leave out jobs that ended before this"),
      .label = N_ ("From"),
      .tooltip = N_ ("Leave out jobs that ended before this time"),
  },
  {
      PLUMB_OPTION ("to", time, PlumbPathOptions, to_seconds),
      .open_value = INFINITY,
      .help = N_ ("Leave out jobs that began after this"),
      .label = N_ ("To"),
      .tooltip = N_ ("Leave out jobs that began after this time"),
  },
  {
      PLUMB_OPTION ("filter", texts, PlumbPathOptions, filters),
      .check_text = check_filter,
      .help = N_ ("Keep jobs with this value, or with != drop them; * and ? are wildcards"),
      .placeholder = N_ ("FIELD=VALUE"),
  },
  { NULL },
};

static gboolean
check_options (gconstpointer values, GError **error)
{
  const PlumbPathOptions *self = values;

  return plumb_options_check_range (self->from_seconds, self->to_seconds, error);
}

const PlumbOptionSet plumb_path_option_set = { options, sizeof (PlumbPathOptions), check_options };

static void
clear_options (gpointer self)
{
  plumb_options_clear (&plumb_path_option_set, self);
}

PlumbPathOptions *
plumb_path_options_copy (const PlumbPathOptions *source)
{
  return plumb_options_new (&plumb_path_option_set, source);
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
