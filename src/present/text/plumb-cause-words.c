/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-cause-words.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-isolate.h"
#include "present/text/plumb-flow-words.h"

#define MAX_LISTED_TWINS 3

/* Below this share of failures, a node still does more good than harm. */
#define DRAIN_RATE 0.5

static char *
name_party (const PlumbParty *self)
{
  g_autoptr (GString) value = g_string_new (NULL);

  plumb_append_isolated (value, self->value);
  switch (self->field)
    {
    case PLUMB_FIELD_NODE:
      return g_strdup_printf (_ ("Node %s"), value->str);
    case PLUMB_FIELD_USER:
      return g_strdup_printf (_ ("User %s"), value->str);
    case PLUMB_FIELD_ACCOUNT:
      return g_strdup_printf (_ ("Account %s"), value->str);
    case PLUMB_FIELD_QUEUE:
      return g_strdup_printf (_ ("Queue %s"), value->str);
    default:
      return g_strdup_printf (_ ("Gateway %s"), value->str);
    }
}

char *
plumb_party_describe (const PlumbParty *self)
{
  g_autofree char *name = name_party (self);

  /* Translators: such as "Node cn41", and the name of its site. */
  return *self->site != '\0' ? g_strdup_printf (C_ ("site", "%s at %s"), name, self->site)
                             : g_steal_pointer (&name);
}

char *
plumb_cause_relate_to_others (const PlumbCause *self)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < MIN (self->twins->len, MAX_LISTED_TWINS); i++)
    {
      g_autofree char *name = name_party (&g_array_index (self->twins, PlumbParty, i));

      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", name);
    }
  if (self->twins->len > MAX_LISTED_TWINS)
    g_string_append (names, ", …");

  /* Translators: a list such as "Account physics, Queue long". */
  if (names->len > 0)
    return g_strdup_printf (_ ("Same jobs: %s"), names->str);

  return self->starts < self->all_starts ? g_strdup (_ ("Without the jobs of other causes")) : NULL;
}

const char *
plumb_cause_name_peers (const PlumbCause *self)
{
  switch (self->party.field)
    {
    case PLUMB_FIELD_NODE:
      return _ ("on other nodes");
    case PLUMB_FIELD_USER:
      return _ ("for other users");
    case PLUMB_FIELD_ACCOUNT:
      return _ ("in other accounts");
    case PLUMB_FIELD_QUEUE:
      return _ ("in other queues");
    default:
      return _ ("via other gateways");
    }
}

/* "Failed" says nothing beside an exit code, but "Timed Out" does. */
static void
append_mode (GString *text, const PlumbFailureMode *mode)
{
  g_autofree char *symbol = g_strconcat ("outcome:", mode->outcome, NULL);
  gboolean has_exit = mode->exit.signal != 0 || mode->exit.code != 0;
  gboolean is_plain = g_str_equal (mode->outcome, "failed") && has_exit;

  if (!is_plain)
    plumb_append_isolated (text,
                           *mode->outcome != '\0' ? plumb_flow_name_symbol (symbol) : _ ("Failed"));
  if (!is_plain && has_exit)
    g_string_append (text, " · ");

  if (mode->exit.signal != 0)
    g_string_append_printf (text, _ ("Signal %u"), mode->exit.signal);
  else if (has_exit)
    g_string_append_printf (text, _ ("Exit code %d"), mode->exit.code);

  if (*mode->reason != '\0')
    plumb_append_isolated (g_string_append (text, " · "), mode->reason);
}

char *
plumb_cause_describe_modes (const PlumbCause *self, guint first, guint max_count)
{
  GString *text = g_string_new (NULL);

  for (guint i = first; i < self->modes->len && i - first < max_count; i++)
    {
      const PlumbFailureMode *mode = &g_array_index (self->modes, PlumbFailureMode, i);

      g_string_append_printf (text, "%s%'u × ", i > first ? ";  " : "", mode->count);
      append_mode (text, mode);
    }

  return g_string_free (text, FALSE);
}

const char *
plumb_cause_get_advice (const PlumbCause *self)
{
  switch (self->party.field)
    {
    case PLUMB_FIELD_NODE:
      if (self->n_users == 1)
        return _ ("Check the node, and the user’s jobs");
      return self->failures >= DRAIN_RATE * self->starts ? _ ("Drain the node")
                                                         : _ ("Check the node");
    case PLUMB_FIELD_USER:
      return self->n_nodes == 1 ? _ ("Talk to the user, and check the node")
                                : _ ("Talk to the user");
    case PLUMB_FIELD_ACCOUNT:
      return _ ("Check what the account’s users share");
    case PLUMB_FIELD_QUEUE:
      return _ ("Check the queue’s limits and nodes");
    default:
      return _ ("Check the gateway");
    }
}

static void
append_part (GString *text, char *part)
{
  g_string_append_printf (text, "%s%s", text->len > 0 ? " · " : "", part);
  g_free (part);
}

char *
plumb_cause_describe_spread (const PlumbCause *self)
{
  g_autofree char *duration = plumb_flow_format_wait (self->median_run_seconds);
  GString *text = g_string_new (NULL);

  if (self->party.field != PLUMB_FIELD_USER && self->n_users > 0)
    append_part (
        text, g_strdup_printf (ngettext ("%'u user", "%'u users", self->n_users), self->n_users));
  if (self->party.field != PLUMB_FIELD_NODE && self->n_nodes > 0)
    append_part (text, g_strdup_printf (ngettext ("on %'u node", "on %'u nodes", self->n_nodes),
                                        self->n_nodes));

  /* Translators: how long a failed job typically ran, such as "5 min". */
  if (!isnan (self->median_run_seconds))
    append_part (text, g_strdup_printf (_ ("run time %s"), duration));

  return g_string_free (text, FALSE);
}

char *
plumb_format_failure_rate (double rate)
{
  return g_strdup_printf (_ ("%.0f%%"),
                          rate > 0 && rate < 1 ? CLAMP (100 * rate, 1, 99) : 100 * rate);
}
