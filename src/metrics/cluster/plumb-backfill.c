/* SPDX-License-Identifier: GPL-3.0-or-later */

/* First come, first served, with EASY backfilling (Lifka, “The ANL/IBM SP scheduling system”,
 * 1995): the first job that does not fit gets a reservation, and a later one may start if it does
 * not delay that. First fit makes no reservation, which comes closer to a scheduler whose
 * priorities let small jobs pass. Cores are one pool, and run times are known. Takes
 * O(tasks × (log running + MAX_LOOKAHEAD)) time. */

#include "config.h"

#include "metrics/cluster/plumb-backfill.h"

#include <math.h>

/* Real schedulers also look only so far down the queue. */
#define MAX_LOOKAHEAD 100

typedef struct
{
  double end_seconds;
  guint task;
} Run;

typedef struct
{
  const PlumbTask *tasks;
  double *waits;
  PlumbBackfillPolicy policy;
  PlumbRoom size, free;
  double now;

  /* A binary heap, with the first to end on top. GLib has none, and a GSequence allocates. */
  Run *runs;
  guint n_runs;

  /* The tasks that have not started, linked in their order. Those before n_arrived are waiting. */
  guint *next;
  guint head;
  guint n_arrived;

  /* When the head can start, and what is then left beside it. NaN until that is needed. */
  double reserved_seconds;
  PlumbRoom spare;
} Scheduler;

static void
push_run (Scheduler *self, Run run)
{
  guint at = self->n_runs++;

  for (; at > 0 && self->runs[(at - 1) / 2].end_seconds > run.end_seconds; at = (at - 1) / 2)
    self->runs[at] = self->runs[(at - 1) / 2];
  self->runs[at] = run;
}

/* The run stays just behind the heap, from where it can be pushed again. */
static Run
pop_run (Scheduler *self)
{
  const Run top = self->runs[0], last = self->runs[--self->n_runs];
  guint at = 0;

  for (guint child = 1; child < self->n_runs; at = child, child = 2 * at + 1)
    {
      child += child + 1 < self->n_runs
               && self->runs[child + 1].end_seconds < self->runs[child].end_seconds;
      if (self->runs[child].end_seconds >= last.end_seconds)
        break;
      self->runs[at] = self->runs[child];
    }
  self->runs[at] = last;
  self->runs[self->n_runs] = top;

  return top;
}

static PlumbRoom
get_room (const Scheduler *self, guint task)
{
  const PlumbRoom room = self->tasks[task].room;

  return (PlumbRoom){ MIN (room.cores, self->size.cores), MIN (room.gpus, self->size.gpus) };
}

static gboolean
fits (PlumbRoom room, PlumbRoom free)
{
  return room.cores <= free.cores && room.gpus <= free.gpus;
}

static void
add_room (PlumbRoom *self, PlumbRoom other, double sign)
{
  self->cores += sign * other.cores;
  self->gpus += sign * other.gpus;
}

/* Starts the task that @link points to, and takes it out of the queue. */
static void
start (Scheduler *self, guint *link)
{
  const guint task = *link;

  self->waits[task] = self->now - self->tasks[task].arrival_seconds;
  add_room (&self->free, get_room (self, task), -1);
  push_run (self, (Run){ self->now + self->tasks[task].run_seconds, task });
  *link = self->next[task];
}

static void
reserve (Scheduler *self)
{
  const guint n_runs = self->n_runs;

  self->spare = self->free;
  add_room (&self->spare, get_room (self, self->head), -1);
  while (self->spare.cores < 0 || self->spare.gpus < 0)
    {
      const Run run = pop_run (self);

      self->reserved_seconds = run.end_seconds;
      add_room (&self->spare, get_room (self, run.task), 1);
    }

  while (self->n_runs < n_runs)
    push_run (self, self->runs[self->n_runs]);
}

static gboolean
may_overtake (Scheduler *self, guint task)
{
  const PlumbRoom room = get_room (self, task);

  if (!fits (room, self->free))
    return FALSE;
  if (self->policy == PLUMB_BACKFILL_FIRST_FIT)
    return TRUE;

  if (isnan (self->reserved_seconds))
    reserve (self);
  if (self->now + self->tasks[task].run_seconds <= self->reserved_seconds)
    return TRUE;
  if (!fits (room, self->spare))
    return FALSE;

  add_room (&self->spare, room, -1);

  return TRUE;
}

static void
schedule (Scheduler *self)
{
  guint *link;

  while (self->head < self->n_arrived && fits (get_room (self, self->head), self->free))
    {
      start (self, &self->head);
      self->reserved_seconds = NAN;
    }
  if (self->head >= self->n_arrived)
    return;

  link = &self->next[self->head];
  for (guint n_passed = 0;
       *link < self->n_arrived && self->free.cores > 0 && n_passed < MAX_LOOKAHEAD;)
    if (may_overtake (self, *link))
      {
        start (self, link);
      }
    else
      {
        link = &self->next[*link];
        n_passed++;
      }
}

void
plumb_backfill (const PlumbTask *tasks,
                guint n_tasks,
                PlumbRoom size,
                PlumbBackfillPolicy policy,
                double *waits)
{
  g_autofree Run *runs = g_new0 (Run, n_tasks);
  g_autofree guint *next = g_new (guint, n_tasks);
  Scheduler self = { .tasks = tasks, .runs = runs, .next = next, .reserved_seconds = NAN };

  /* Whole numbers keep the sums exact, so an idle cluster always has room for the head. */
  self.size = self.free = (PlumbRoom){ fmax (round (size.cores), 1), round (size.gpus) };
  self.waits = waits;
  self.policy = policy;
  for (guint i = 0; i < n_tasks; i++)
    next[i] = i + 1;

  while (self.head < n_tasks)
    {
      self.now = MIN (self.n_arrived < n_tasks ? tasks[self.n_arrived].arrival_seconds : INFINITY,
                      self.n_runs > 0 ? runs[0].end_seconds : INFINITY);
      while (self.n_runs > 0 && runs[0].end_seconds <= self.now)
        add_room (&self.free, get_room (&self, pop_run (&self).task), 1);
      while (self.n_arrived < n_tasks && tasks[self.n_arrived].arrival_seconds <= self.now)
        self.n_arrived++;
      schedule (&self);
    }
}
