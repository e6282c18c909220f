/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-folds.h"

#include "present/text/plumb-outline-lookup.h"

/* About as many rows as a window shows without scrolling. */
#define MAX_ROWS_OPEN_AT_FIRST 16

typedef struct
{
  guint is_open : 1;
  guint is_open_in_filter : 1;
  guint is_let_through : 1;
} State;

struct _PlumbFolds
{
  PlumbOutline *outline;
  State *states;   /* One for each node. */
  GArray *metrics; /* Those let through. NULL until the first filter. */
};

static gboolean
is_filtering (const PlumbFolds *self)
{
  return self->metrics != NULL && self->metrics->len < self->outline->table->n_metrics;
}

static void
open_services (PlumbFolds *self, gboolean is_open)
{
  for (guint node = 0; node < self->outline->nodes->len;
       node = plumb_outline_get (self->outline, node)->end)
    self->states[node].is_open = is_open;
}

static void
open_if_short (PlumbFolds *self)
{
  g_autoptr (GArray) rows = NULL;

  open_services (self, TRUE);
  rows = plumb_folds_list (self);
  open_services (self, rows->len <= MAX_ROWS_OPEN_AT_FIRST);
}

static void
open_as_in (PlumbFolds *self, const PlumbFolds *earlier)
{
  for (guint node = 0; node < earlier->outline->nodes->len; node++)
    if (earlier->states[node].is_open && plumb_outline_is_fold (earlier->outline, node))
      {
        guint later = plumb_outline_follow (self->outline, earlier->outline, node);

        if (later != PLUMB_NO_NODE)
          self->states[later].is_open = TRUE;
      }
}

PlumbFolds *
plumb_folds_new (PlumbOutline *outline, const PlumbFolds *earlier)
{
  PlumbFolds *self = g_new (PlumbFolds, 1);

  *self = (PlumbFolds){ plumb_outline_ref (outline), g_new0 (State, outline->nodes->len) };
  open_if_short (self);
  if (earlier != NULL)
    open_as_in (self, earlier);

  return self;
}

void
plumb_folds_free (PlumbFolds *self)
{
  plumb_outline_unref (self->outline);
  g_clear_pointer (&self->metrics, g_array_unref);
  g_free (self->states);
  g_free (self);
}

static void
let_through (PlumbFolds *self, gboolean are_of_replicas)
{
  for (guint i = 0; i < self->metrics->len; i++)
    {
      guint node = self->outline->node_of_metric[g_array_index (self->metrics, guint, i)];

      if ((plumb_outline_get (self->outline, node)->replica != NULL) != are_of_replicas)
        continue;

      while (node != PLUMB_NO_NODE && !self->states[node].is_let_through)
        {
          const PlumbOutlineNode *fold = plumb_outline_get (self->outline, node);

          self->states[node].is_let_through = TRUE;
          self->states[node].is_open_in_filter =
              fold->kind != PLUMB_OUTLINE_REPLICAS || !self->states[fold->parent].is_let_through;
          node = fold->parent;
        }
    }
}

void
plumb_folds_filter (PlumbFolds *self, GArray *metrics)
{
  g_clear_pointer (&self->metrics, g_array_unref);
  self->metrics = g_array_ref (metrics);

  for (guint node = 0; node < self->outline->nodes->len; node++)
    self->states[node].is_let_through = FALSE;
  let_through (self, FALSE);
  let_through (self, TRUE);
}

gboolean
plumb_folds_is_open (const PlumbFolds *self, guint node)
{
  return is_filtering (self) ? self->states[node].is_open_in_filter : self->states[node].is_open;
}

void
plumb_folds_set_open (PlumbFolds *self, guint node, gboolean is_open)
{
  if (is_filtering (self))
    self->states[node].is_open_in_filter = is_open;
  else
    self->states[node].is_open = is_open;
}

gboolean
plumb_folds_reveal (PlumbFolds *self, guint node)
{
  gboolean was_closed = FALSE;

  while ((node = plumb_outline_get (self->outline, node)->parent) != PLUMB_NO_NODE)
    {
      was_closed |= !plumb_folds_is_open (self, node);
      self->states[node].is_open = self->states[node].is_open_in_filter = TRUE;
    }

  return was_closed;
}

GArray *
plumb_folds_list (const PlumbFolds *self)
{
  const gboolean has_filter = is_filtering (self);
  GArray *rows;

  if (self->metrics != NULL && self->outline->table->services->len == 0)
    return g_array_ref (self->metrics);

  rows = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint index = 0; index < self->outline->nodes->len;)
    {
      const PlumbOutlineNode *node = plumb_outline_get (self->outline, index);
      const gboolean is_listed = !has_filter || self->states[index].is_let_through;

      /* Matches are few enough to follow each other without a fold between them. */
      if (is_listed && !(has_filter && node->kind == PLUMB_OUTLINE_MORE))
        g_array_append_val (rows, index);
      index = is_listed && plumb_folds_is_open (self, index) ? index + 1 : node->end;
    }

  return rows;
}
