/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/network/plumb-network-pins.h"

#include <math.h>

#define MAX_COORDINATE 1e7

static void
clear_pin (gpointer pin)
{
  g_free (((PlumbPin *) pin)->key);
}

static PlumbNetworkPins *
create (void)
{
  PlumbNetworkPins *self = g_atomic_rc_box_new (PlumbNetworkPins);

  self->items = g_array_new (FALSE, FALSE, sizeof (PlumbPin));
  g_array_set_clear_func (self->items, clear_pin);
  return self;
}

/* A position that is too far out to draw is ignored. */
static void
append (PlumbNetworkPins *self, const char *key, double x, double y)
{
  if (key != NULL && fabs (x) < MAX_COORDINATE && fabs (y) < MAX_COORDINATE)
    g_array_append_vals (self->items, &(PlumbPin){ g_strdup (key), x, y }, 1);
}

static PlumbNetworkPins *
copy_without (const PlumbNetworkPins *self, const char *key)
{
  PlumbNetworkPins *pins = create ();

  for (guint i = 0; self != NULL && i < self->items->len; i++)
    {
      const PlumbPin *pin = &g_array_index (self->items, PlumbPin, i);

      if (!g_str_equal (pin->key, key))
        append (pins, pin->key, pin->x, pin->y);
    }

  return pins;
}

PlumbNetworkPins *
plumb_network_pins_add (const PlumbNetworkPins *self, const char *key, double x, double y)
{
  PlumbNetworkPins *pins = copy_without (self, key);

  append (pins, key, x, y);
  return pins;
}

PlumbNetworkPins *
plumb_network_pins_remove (const PlumbNetworkPins *self, const char *key)
{
  g_autoptr (PlumbNetworkPins) pins = copy_without (self, key);

  return pins->items->len > 0 ? g_steal_pointer (&pins) : NULL;
}

gboolean
plumb_network_pins_contain (const PlumbNetworkPins *self, const char *key)
{
  for (guint i = 0; self != NULL && i < self->items->len; i++)
    if (g_str_equal (g_array_index (self->items, PlumbPin, i).key, key))
      return TRUE;

  return FALSE;
}

PlumbNetworkPins *
plumb_network_pins_ref (PlumbNetworkPins *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  g_array_unref (((PlumbNetworkPins *) data)->items);
}

void
plumb_network_pins_unref (PlumbNetworkPins *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static void
save (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  const PlumbNetworkPins *self = value;

  plumb_json_begin_array (json, "pins");
  for (guint i = 0; i < self->items->len; i++)
    {
      const PlumbPin *pin = &g_array_index (self->items, PlumbPin, i);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "node", pin->key);
      plumb_json_add_double (json, "x", pin->x);
      plumb_json_add_double (json, "y", pin->y);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

static gpointer
load (JsonObject *object, const PlumbArchive *archive, const PlumbState *inputs, GError **error)
{
  g_autoptr (PlumbNetworkPins) self = create ();
  GError *failure = NULL;
  JsonArray *pins = plumb_json_get_array (object, "pins", &failure);

  for (guint i = 0; i < plumb_json_get_length (pins) && failure == NULL; i++)
    {
      JsonObject *pin = plumb_json_object_at (pins, i, &failure);

      append (self, plumb_json_get_string (pin, "node", &failure),
              plumb_json_get_double (pin, "x", &failure),
              plumb_json_get_double (pin, "y", &failure));
    }

  return plumb_json_check (failure, error) ? g_steal_pointer (&self) : NULL;
}

const PlumbPart plumb_part_network_pins = {
  .name = "network-pins",
  .unref = (GDestroyNotify) plumb_network_pins_unref,
  .save = save,
  .load = load,
};
