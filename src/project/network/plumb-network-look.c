/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/network/plumb-network-look.h"

gboolean
plumb_network_look_knows_grouping (const char *grouping)
{
  return g_str_equal (grouping, PLUMB_GROUP_BY_SERVICE)
         || g_str_equal (grouping, PLUMB_GROUP_BY_SUBNET)
         || g_str_equal (grouping, PLUMB_GROUP_BY_HOST)
         || g_str_has_prefix (grouping, PLUMB_GROUP_BY_LABEL);
}

PlumbNetworkLook *
plumb_network_look_new (PlumbNetworkLook look)
{
  PlumbNetworkLook *self = g_atomic_rc_box_new (PlumbNetworkLook);

  *self = look;
  self->grouping = g_strdup (look.grouping);
  return self;
}

static void
clear (gpointer data)
{
  g_free ((char *) ((PlumbNetworkLook *) data)->grouping);
}

void
plumb_network_look_unref (PlumbNetworkLook *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static void
save (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  const PlumbNetworkLook *self = value;

  plumb_json_add_string (json, "group_by", self->grouping);
  plumb_json_add_boolean (json, "hide_lone_pairs", self->hides_lone_pairs);
  plumb_json_add_boolean (json, "show_restatements", self->shows_restatements);
}

/* A grouping that only a later release knows is not worth refusing the project for. */
static gpointer
load (JsonObject *object, const PlumbArchive *archive, const PlumbState *inputs, GError **error)
{
  GError *failure = NULL;
  PlumbNetworkLook look;

  look.grouping = plumb_json_get_string (object, "group_by", &failure);
  look.hides_lone_pairs = plumb_json_get_boolean (object, "hide_lone_pairs", &failure);
  look.shows_restatements = json_object_has_member (object, "show_restatements")
                            && plumb_json_get_boolean (object, "show_restatements", &failure);
  if (!plumb_json_check (failure, error))
    return NULL;
  if (!plumb_network_look_knows_grouping (look.grouping))
    look.grouping = PLUMB_GROUP_BY_SUBNET;

  return plumb_network_look_new (look);
}

const PlumbPart plumb_part_network_look = {
  .name = "network-look",
  .unref = (GDestroyNotify) plumb_network_look_unref,
  .save = save,
  .load = load,
};
