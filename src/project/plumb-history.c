/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/plumb-history.h"

typedef struct
{
  const PlumbPart *part;
  gpointer value;
} Change;

/* The values that undoing or redoing the step restores. Doing so swaps them with the present
 * ones. */
typedef struct
{
  char *label;
  GArray *changes;
  guint64 revision;
} Step;

struct _PlumbHistory
{
  GQueue steps[2]; /* By direction, the next first. */
  guint64 revision;
  guint64 last_revision;

  Step *open_step;
  char *open_field;
  guint group_depth;
};

static void
clear_change (Change *change)
{
  g_clear_pointer (&change->value, change->part->unref);
}

static Step *
step_new (const char *label, guint64 revision)
{
  Step *step = g_new (Step, 1);

  step->label = g_strdup (label);
  step->changes = g_array_new (FALSE, FALSE, sizeof (Change));
  g_array_set_clear_func (step->changes, (GDestroyNotify) clear_change);
  step->revision = revision;

  return step;
}

static void
step_free (Step *step)
{
  g_array_unref (step->changes);
  g_free (step->label);
  g_free (step);
}

static gboolean
step_changes (const Step *step, const PlumbPart *part)
{
  for (guint i = 0; i < step->changes->len; i++)
    if (g_array_index (step->changes, Change, i).part == part)
      return TRUE;

  return FALSE;
}

static gboolean
continues_open_step (const PlumbHistory *self, const char *field, const PlumbPart *part)
{
  if (self->open_step == NULL)
    return FALSE;

  return self->group_depth > 0
         || (field != NULL && g_strcmp0 (field, self->open_field) == 0
             && step_changes (self->open_step, part));
}

PlumbHistory *
plumb_history_new (void)
{
  return g_new0 (PlumbHistory, 1);
}

void
plumb_history_free (PlumbHistory *self)
{
  g_queue_clear_full (&self->steps[PLUMB_HISTORY_UNDO], (GDestroyNotify) step_free);
  g_queue_clear_full (&self->steps[PLUMB_HISTORY_REDO], (GDestroyNotify) step_free);
  g_free (self->open_field);
  g_free (self);
}

void
plumb_history_record (PlumbHistory *self,
                      const char *label,
                      const char *field,
                      const PlumbState *state,
                      const PlumbPart *part)
{
  GQueue *undo_steps = &self->steps[PLUMB_HISTORY_UNDO];

  if (!continues_open_step (self, field, part))
    {
      plumb_history_close_step (self);
      self->open_step = step_new (label, self->revision);
      self->open_field = g_strdup (field);

      g_queue_push_head (undo_steps, self->open_step);
      if (undo_steps->length > PLUMB_MAX_UNDO_STEPS)
        step_free (g_queue_pop_tail (undo_steps));
      g_queue_clear_full (&self->steps[PLUMB_HISTORY_REDO], (GDestroyNotify) step_free);
    }

  if (!step_changes (self->open_step, part))
    {
      Change change = { part, plumb_part_value_ref (plumb_state_get (state, part)) };

      g_array_append_val (self->open_step->changes, change);
    }

  self->revision = ++self->last_revision;
}

void
plumb_history_begin_group (PlumbHistory *self)
{
  if (self->group_depth++ == 0)
    plumb_history_close_step (self);
}

void
plumb_history_end_group (PlumbHistory *self)
{
  g_return_if_fail (self->group_depth > 0);

  if (--self->group_depth == 0)
    plumb_history_close_step (self);
}

void
plumb_history_step (PlumbHistory *self,
                    PlumbHistoryDirection direction,
                    const PlumbState *state,
                    PlumbRestoreFunc restore,
                    gpointer user_data)
{
  Step *step = g_queue_pop_head (&self->steps[direction]);
  guint64 revision = self->revision;

  if (step == NULL)
    return;

  plumb_history_close_step (self);
  self->revision = step->revision;
  step->revision = revision;
  g_queue_push_head (&self->steps[!direction], step);

  for (guint i = 0; i < step->changes->len; i++)
    {
      Change *change = &g_array_index (step->changes, Change, i);
      gpointer value = change->value;

      change->value = plumb_part_value_ref (plumb_state_get (state, change->part));
      restore (change->part, value, user_data);
    }
}

const char *
plumb_history_get_label (const PlumbHistory *self, PlumbHistoryDirection direction)
{
  const GList *next = self->steps[direction].head;

  return next != NULL ? ((const Step *) next->data)->label : NULL;
}

guint64
plumb_history_get_revision (const PlumbHistory *self)
{
  return self->revision;
}

void
plumb_history_close_step (PlumbHistory *self)
{
  self->open_step = NULL;
  g_clear_pointer (&self->open_field, g_free);
}
