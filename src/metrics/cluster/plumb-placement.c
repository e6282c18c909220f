/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/cluster/plumb-placement.h"

#include <string.h>

#include "base/plumb-interner.h"
#include "io/plumb-host-list.h"

/* Past either, the logs count as naming no nodes. */
#define MAX_NODES 1000000
#define MAX_MENTIONS 100000000

typedef struct
{
  GArray *nodes;
  PlumbInterner *names;
  GString *name;
  gsize site_length;
} Numbering;

static void
add_host (const char *host, gpointer user_data)
{
  Numbering *self = user_data;
  guint32 node;

  g_string_append (g_string_truncate (self->name, self->site_length), host);
  node = plumb_interner_add (self->names, self->name->str, self->name->len);
  g_array_append_val (self->nodes, node);
}

PlumbPlacement *
plumb_placement_new (const PlumbLedger *ledger)
{
  PlumbPlacement *self = g_new0 (PlumbPlacement, 1);
  g_autoptr (PlumbInterner) names = plumb_interner_new ();
  g_autoptr (GString) name = g_string_new (NULL);

  self->nodes = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->firsts = g_new0 (guint, ledger->places->len + 1);
  for (guint i = 0; i < ledger->places->len; i++)
    {
      const char *place = ledger->places->pdata[i], *slash = strrchr (place, '/');
      Numbering numbering = { self->nodes, names, g_string_assign (name, place),
                              slash != NULL ? slash + 1 - place : 0 };

      plumb_host_list_foreach (place + numbering.site_length, add_host, &numbering);
      self->firsts[i + 1] = self->nodes->len;
      if (plumb_interner_get_length (names) > MAX_NODES || self->nodes->len > MAX_MENTIONS)
        {
          memset (self->firsts, 0, (ledger->places->len + 1) * sizeof (guint));
          return self;
        }
    }
  self->n_nodes = plumb_interner_get_length (names);

  return self;
}

void
plumb_placement_free (PlumbPlacement *self)
{
  g_array_unref (self->nodes);
  g_free (self->firsts);
  g_free (self);
}
