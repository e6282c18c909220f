/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keeps each metric's greatest news in each half hour of the last fortnight. What came at about the
 * same time on each of the last three days, or on this weekday in both of the last weeks, is
 * routine. The slots are a ring that keeps its phase, so what was learnt outlasts a gap in the
 * data. */

#include "config.h"

#include "metrics/faults/scoring/plumb-routine.h"

#include <math.h>

#include "base/plumb-parallel.h"
#include "metrics/faults/scoring/plumb-packing.h"

#define SLOT_SECONDS 1800
#define SLOTS_A_DAY 48
#define N_DAYS 3
#define N_WEEKS 2

void
plumb_routine_init (PlumbRoutine *self, gsize n_metrics)
{
  *self = (PlumbRoutine){ n_metrics, g_new0 (float, n_metrics), g_new0 (float, n_metrics), -1 };
}

void
plumb_routine_clear (PlumbRoutine *self)
{
  g_clear_pointer (&self->usual, g_free);
  g_clear_pointer (&self->current, g_free);
  for (guint slot = 0; slot < PLUMB_ROUTINE_SLOTS; slot++)
    g_clear_pointer (&self->slots[slot], g_free);
}

/* Lowers @least to the greatest news within half an hour of this time, @n_days ago. */
PLUMB_VECTORISED static gboolean
recall_day (const PlumbRoutine *self, int n_days, float *least)
{
  const int then = self->slot + PLUMB_ROUTINE_SLOTS - n_days * SLOTS_A_DAY;
  const float *on_time = self->slots[then % PLUMB_ROUTINE_SLOTS];
  const float *late = self->slots[(then + 1) % PLUMB_ROUTINE_SLOTS];

  /* The half hour before this one has taken the place of that a fortnight ago. */
  const float *early = then > self->slot ? self->slots[(then - 1) % PLUMB_ROUTINE_SLOTS] : NULL;

  if (on_time == NULL)
    return FALSE;

  early = early != NULL ? early : on_time;
  late = late != NULL ? late : on_time;

#pragma omp simd
  for (gsize i = 0; i < self->n_metrics; i++)
    least[i] = MIN (least[i], MAX (MAX (early[i], on_time[i]), late[i]));

  return TRUE;
}

static void
recall_cycle (PlumbRoutine *self, int n_days, int n_times)
{
  g_autofree float *least = g_new (float, self->n_metrics);

  for (gsize i = 0; i < self->n_metrics; i++)
    least[i] = INFINITY;

  for (int time = 1; time <= n_times; time++)
    if (!recall_day (self, time * n_days, least))
      return;

  for (gsize i = 0; i < self->n_metrics; i++)
    self->usual[i] = MAX (self->usual[i], least[i]);
}

static void
recall (PlumbRoutine *self)
{
  memset (self->usual, 0, self->n_metrics * sizeof (float));
  recall_cycle (self, 1, N_DAYS);
  recall_cycle (self, 7, N_WEEKS);
}

void
plumb_routine_advance (PlumbRoutine *self, double local_seconds)
{
  const double count = floor (local_seconds / SLOT_SECONDS);
  const int slot = count - PLUMB_ROUTINE_SLOTS * floor (count / PLUMB_ROUTINE_SLOTS);

  if (slot == self->slot)
    return;

  if (self->slot >= 0)
    {
      g_free (self->slots[self->slot]);
      self->slots[self->slot] = self->current;
      self->current = g_new0 (float, self->n_metrics);
    }

  self->slot = slot;
  recall (self);
}

GVariant *
plumb_routine_save (const PlumbRoutine *self)
{
  const gsize size = self->n_metrics * sizeof (float);
  GVariant *slots[PLUMB_ROUTINE_SLOTS];

  for (guint slot = 0; slot < PLUMB_ROUTINE_SLOTS; slot++)
    slots[slot] = plumb_pack (self->slots[slot], self->slots[slot] != NULL ? size : 0);

  return g_variant_new ("(i@ay@aay)", self->slot, plumb_pack (self->current, size),
                        g_variant_new_array (NULL, slots, PLUMB_ROUTINE_SLOTS));
}

void
plumb_routine_restore (PlumbRoutine *self, GVariant *saved)
{
  g_autoptr (GVariant) slots = g_variant_get_child_value (saved, 2);

  g_variant_get_child (saved, 0, "i", &self->slot);
  plumb_unpack (saved, 1, self->current, self->n_metrics * sizeof (float));
  for (guint slot = 0; slot < PLUMB_ROUTINE_SLOTS; slot++)
    {
      g_autoptr (GVariant) values = g_variant_get_child_value (slots, slot);

      g_free (self->slots[slot]);
      self->slots[slot] = g_memdup2 (g_variant_get_data (values), g_variant_get_size (values));
    }

  if (self->slot >= 0)
    recall (self);
}
