/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/shell/plumb-selection.h"

#include <math.h>

struct _PlumbSelection
{
  GObject parent_instance;

  char *metric;
  GStrv invariant;

  PlumbHighlightKind highlight_kind;
  char *highlight_title;
  GPtrArray *highlight;

  double from_seconds;
  double to_seconds;
};

G_DEFINE_FINAL_TYPE (PlumbSelection, plumb_selection, G_TYPE_OBJECT)

static guint changed_signal;

static void
emit_changed (PlumbSelection *self, const char *detail)
{
  g_signal_emit (self, changed_signal, g_quark_from_static_string (detail));
}

static gboolean
has_member (const char *const *members, const char *name)
{
  return members != NULL && name != NULL && g_strv_contains (members, name);
}

static gboolean
are_same_members (const char *const *a, const char *const *b)
{
  if (a == NULL || b == NULL)
    return a == b;

  for (guint i = 0; a[i] != NULL; i++)
    if (!g_strv_contains (b, a[i]))
      return FALSE;

  return g_strv_length ((GStrv) a) == g_strv_length ((GStrv) b);
}

/* Both change before either is announced, so that no view sees them disagree. */
static void
choose (PlumbSelection *self, const char *metric, const char *const *members)
{
  g_autofree char *old_metric = self->metric;
  g_auto (GStrv) old_members = self->invariant;
  gboolean is_new_metric = g_strcmp0 (metric, old_metric) != 0;
  gboolean is_new_invariant = !are_same_members (members, (const char *const *) old_members);

  self->metric = g_strdup (metric);
  self->invariant = g_strdupv ((GStrv) members);

  if (is_new_metric)
    emit_changed (self, "metric");
  if (is_new_invariant)
    emit_changed (self, "invariant");
}

static void
plumb_selection_finalize (GObject *object)
{
  PlumbSelection *self = PLUMB_SELECTION (object);

  g_free (self->metric);
  g_strfreev (self->invariant);
  g_free (self->highlight_title);
  g_clear_pointer (&self->highlight, g_ptr_array_unref);

  G_OBJECT_CLASS (plumb_selection_parent_class)->finalize (object);
}

static void
plumb_selection_class_init (PlumbSelectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plumb_selection_finalize;

  changed_signal =
      g_signal_new ("changed", PLUMB_TYPE_SELECTION, G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0, NULL,
                    NULL, NULL, G_TYPE_NONE, 0);
}

static void
plumb_selection_init (PlumbSelection *self)
{
  self->from_seconds = NAN;
  self->to_seconds = NAN;
}

PlumbSelection *
plumb_selection_new (void)
{
  return g_object_new (PLUMB_TYPE_SELECTION, NULL);
}

const char *
plumb_selection_get_metric (PlumbSelection *self)
{
  return self->metric;
}

void
plumb_selection_set_metric (PlumbSelection *self, const char *name)
{
  const char *const *members = plumb_selection_get_invariant (self);

  choose (self, name, has_member (members, name) ? members : NULL);
}

const char *const *
plumb_selection_get_invariant (PlumbSelection *self)
{
  return (const char *const *) self->invariant;
}

void
plumb_selection_set_invariant (PlumbSelection *self, const char *const *members)
{
  gboolean keeps_metric = members == NULL || has_member (members, self->metric);

  choose (self, keeps_metric ? self->metric : members[0], members);
}

void
plumb_selection_set_highlight (PlumbSelection *self,
                               PlumbHighlightKind kind,
                               const char *title,
                               GPtrArray *invariants)
{
  g_autofree char *old_title = self->highlight_title;
  g_autoptr (GPtrArray) old_invariants = self->highlight;
  gboolean is_new = kind != self->highlight_kind || invariants != old_invariants;

  self->highlight_kind = kind;
  self->highlight_title = g_strdup (title);
  self->highlight = invariants != NULL ? g_ptr_array_ref (invariants) : NULL;

  if (is_new)
    emit_changed (self, "highlight");
}

PlumbHighlightKind
plumb_selection_get_highlight_kind (PlumbSelection *self)
{
  return self->highlight_kind;
}

const char *
plumb_selection_get_highlight_title (PlumbSelection *self)
{
  return self->highlight_title;
}

const GPtrArray *
plumb_selection_get_highlight (PlumbSelection *self)
{
  return self->highlight;
}

gboolean
plumb_selection_get_period (PlumbSelection *self, double *from_seconds, double *to_seconds)
{
  *from_seconds = self->from_seconds;
  *to_seconds = self->to_seconds;

  return !isnan (self->from_seconds);
}

void
plumb_selection_set_period (PlumbSelection *self, double from_seconds, double to_seconds)
{
  if (isnan (from_seconds) ? isnan (self->from_seconds)
                           : from_seconds == self->from_seconds && to_seconds == self->to_seconds)
    return;

  self->from_seconds = from_seconds;
  self->to_seconds = to_seconds;
  emit_changed (self, "period");
}

guint
plumb_selection_find_invariant (PlumbSelection *self, const PlumbNetwork *network)
{
  const char *const *names = plumb_selection_get_invariant (self);
  PlumbMembers members;

  return names != NULL && plumb_members_find (&members, network->table, names)
             ? plumb_network_find_invariant (network, &members)
             : PLUMB_NO_INVARIANT;
}
