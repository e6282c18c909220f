/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/automata/plumb-model-edits.h"

#include <glib/gi18n.h>
#include <math.h>

#include "jobs/automata/plumb-folding.h"
#include "jobs/automata/plumb-model-private.h"

typedef enum
{
  EDIT_RENAME,
  EDIT_MOVE,
  EDIT_MERGE,
  EDIT_REMOVE_EDGE,
} EditKind;

static const char *const edit_kind_names[] = { "rename", "move", "merge", "remove-edge", NULL };

typedef struct
{
  EditKind kind;
  GStrv path;
  GStrv other_path; /* The second state of a merge. */
  char *text;       /* The name, or the symbol of the edge. */
  double x;
  double y;
} Edit;

struct _PlumbModelEdits
{
  GArray *items;
};

static void
clear_edit (gpointer data)
{
  Edit *edit = data;

  g_strfreev (edit->path);
  g_strfreev (edit->other_path);
  g_free (edit->text);
}

static void
clear_edits (gpointer data)
{
  PlumbModelEdits *self = data;

  g_array_unref (self->items);
}

void
plumb_model_edits_unref (PlumbModelEdits *self)
{
  g_atomic_rc_box_release_full (self, clear_edits);
}

static guint
get_length (const PlumbModelEdits *self)
{
  return self != NULL ? self->items->len : 0;
}

/* Leaves out the moves, if @without_moves. */
static PlumbModelEdits *
copy_edits (const PlumbModelEdits *self, gboolean without_moves)
{
  PlumbModelEdits *copy = g_atomic_rc_box_new (PlumbModelEdits);

  copy->items = g_array_new (FALSE, FALSE, sizeof (Edit));
  g_array_set_clear_func (copy->items, clear_edit);

  for (guint i = 0; i < get_length (self); i++)
    {
      Edit edit = g_array_index (self->items, Edit, i);

      if (without_moves && edit.kind == EDIT_MOVE)
        continue;

      edit.path = g_strdupv (edit.path);
      edit.other_path = g_strdupv (edit.other_path);
      edit.text = g_strdup (edit.text);
      g_array_append_val (copy->items, edit);
    }

  return copy;
}

/* Takes over the members of @edit. */
static PlumbModelEdits *
extend (const PlumbModelEdits *self, const PlumbModel *shown, guint32 state, Edit edit)
{
  PlumbModelEdits *longer = copy_edits (self, FALSE);

  edit.path = plumb_model_dup_path (shown, state);
  g_array_append_val (longer->items, edit);

  return longer;
}

PlumbModelEdits *
plumb_model_edits_rename (const PlumbModelEdits *self,
                          const PlumbModel *shown,
                          guint32 state,
                          const char *name)
{
  return extend (self, shown, state,
                 (Edit){ EDIT_RENAME, .text = g_strdup (name != NULL ? name : "") });
}

PlumbModelEdits *
plumb_model_edits_move (const PlumbModelEdits *self,
                        const PlumbModel *shown,
                        guint32 state,
                        double x,
                        double y)
{
  return extend (self, shown, state, (Edit){ EDIT_MOVE, .x = x, .y = y });
}

PlumbModelEdits *
plumb_model_edits_merge (const PlumbModelEdits *self,
                         const PlumbModel *shown,
                         guint32 state,
                         guint32 other)
{
  return extend (self, shown, state,
                 (Edit){ EDIT_MERGE, .other_path = plumb_model_dup_path (shown, other) });
}

PlumbModelEdits *
plumb_model_edits_remove_edges (const PlumbModelEdits *self,
                                const PlumbModel *shown,
                                const guint32 *edges,
                                guint n_edges)
{
  PlumbModelEdits *longer = copy_edits (self, FALSE);
  g_auto (GStrv) path = NULL;

  for (guint i = 0; i < n_edges; i++)
    {
      const PlumbEdge *edge = &shown->dfa->edges[edges[i]];
      Edit edit = { EDIT_REMOVE_EDGE, .text = g_strdup (shown->symbols[edge->symbol]) };

      if (i == 0 || edge->from != shown->dfa->edges[edges[i - 1]].from)
        {
          g_strfreev (path);
          path = plumb_model_dup_path (shown, edge->from);
        }
      edit.path = g_strdupv (path);
      g_array_append_val (longer->items, edit);
    }

  return longer;
}

PlumbModelEdits *
plumb_model_edits_forget_moves (const PlumbModelEdits *self)
{
  return copy_edits (self, TRUE);
}

static guint32
map_slot (const PlumbDfa *dfa, const PlumbDfa *image, const guint32 *map, guint32 slot)
{
  guint32 state = map[plumb_dfa_get_slot_state (dfa, slot)];

  if (state == PLUMB_DFA_NONE)
    return PLUMB_DFA_NONE;
  if (slot < dfa->n_edges)
    return plumb_dfa_find_edge (image, state, dfa->edges[slot].symbol);

  return plumb_dfa_is_cut_slot (dfa, slot) ? plumb_dfa_get_cut_slot (image, state)
                                           : plumb_dfa_get_end_slot (image, state);
}

/* Takes @image. A step that has lost its edge has to be spelt out, so that removing what many jobs
 * do lengthens the description. */
static PlumbModel *
carry_over (const PlumbModel *model, PlumbDfa *image)
{
  g_autofree guint32 *map = plumb_dfa_map_states (model->dfa, image);
  g_autoptr (GArray) tallies = g_array_new (FALSE, FALSE, sizeof (PlumbTally));
  double n_lost = 0;
  PlumbModel *changed;

  for (guint i = 0; i < model->tallies->len; i++)
    {
      PlumbTally tally = g_array_index (model->tallies, PlumbTally, i);

      tally.slot = map_slot (model->dfa, image, map, tally.slot);
      if (tally.slot != PLUMB_DFA_NONE)
        g_array_append_val (tallies, tally);
      else
        n_lost += tally.count;
    }

  changed = plumb_model_new_like (model, image);
  changed->removed_bits +=
      n_lost * log2 (MAX (plumb_model_get_n_jobs (model), 1) * (model->n_symbols + 1));
  g_array_append_vals (changed->tallies, tallies->data, tallies->len);
  for (guint32 state = 0; state < model->dfa->n_states; state++)
    if (map[state] != PLUMB_DFA_NONE)
      plumb_model_add_label (changed, map[state], &model->labels[state]);

  plumb_model_finish (changed);
  return changed;
}

static PlumbDfa *
merge_states (const PlumbModel *model, guint32 state, const Edit *edit)
{
  guint32 other = plumb_model_follow (model, (const char *const *) edit->other_path);
  g_autoptr (PlumbFolding) folding = NULL;

  if (other == PLUMB_DFA_NONE || other == state)
    return NULL;

  folding = plumb_folding_new (model->dfa, NULL);
  plumb_folding_force_merge (folding, state, other);
  return plumb_folding_to_dfa (folding);
}

/* Returns NULL if that would change nothing, or leave no path at all. */
static PlumbDfa *
remove_edges (const PlumbModel *model, const Edit *edits, guint n_edits)
{
  const PlumbDfa *dfa = model->dfa;
  g_autofree gboolean *is_removed = g_new0 (gboolean, dfa->n_edges + 1);
  g_autofree PlumbEdge *edges = g_new (PlumbEdge, dfa->n_edges + 1);
  g_autoptr (PlumbDfa) rest = NULL;
  guint32 n_kept = 0;

  for (guint i = 0; i < n_edits; i++)
    {
      guint32 state = plumb_model_follow (model, (const char *const *) edits[i].path);
      guint32 edge =
          state != PLUMB_DFA_NONE
              ? plumb_dfa_find_edge (dfa, state, plumb_model_find_symbol (model, edits[i].text))
              : PLUMB_DFA_NONE;

      if (edge != PLUMB_DFA_NONE)
        is_removed[edge] = TRUE;
    }

  for (guint32 i = 0; i < dfa->n_edges; i++)
    if (!is_removed[i])
      edges[n_kept++] = dfa->edges[i];
  if (n_kept == dfa->n_edges)
    return NULL;

  rest = plumb_dfa_new (dfa->n_states, dfa->ends, dfa->cuts, n_kept, edges);
  return plumb_dfa_get_visits (rest, 0) > 0 ? g_steal_pointer (&rest) : NULL;
}

static double
limit_coordinate (double value)
{
  return fmax (-PLUMB_MODEL_MAX_COORDINATE, fmin (value, PLUMB_MODEL_MAX_COORDINATE));
}

/* Returns the new shape, if the edit makes one. */
static PlumbDfa *
apply_edit (PlumbModel *model, const Edit *edit)
{
  guint32 state = plumb_model_follow (model, (const char *const *) edit->path);
  PlumbStateLabel *label;

  if (state == PLUMB_DFA_NONE)
    return NULL;

  label = &model->labels[state];
  switch (edit->kind)
    {
    case EDIT_RENAME:
      g_free (label->name);
      label->name = *edit->text != '\0' ? g_strdup (edit->text) : NULL;
      return NULL;

    case EDIT_MOVE:
      *label = (PlumbStateLabel){ label->name, TRUE, limit_coordinate (edit->x),
                                  limit_coordinate (edit->y) };
      return NULL;

    case EDIT_MERGE:
      return merge_states (model, state, edit);

    case EDIT_REMOVE_EDGE:
      return remove_edges (model, edit, 1);

    default:
      g_return_val_if_reached (NULL);
    }
}

/* Removals in a row are made at once if they can be, since one may cut the path that names the
 * next. Returns the new shape, if any, and moves @index past the edits that it has dealt with. */
static PlumbDfa *
apply_next (const PlumbModelEdits *self, PlumbModel *model, guint *index)
{
  const Edit *edits = &g_array_index (self->items, Edit, *index);
  guint n_removals = 0;
  PlumbDfa *shape;

  while (*index + n_removals < self->items->len && edits[n_removals].kind == EDIT_REMOVE_EDGE)
    n_removals++;

  shape = n_removals > 1 ? remove_edges (model, edits, n_removals) : NULL;
  *index += shape != NULL ? n_removals : 1;
  return shape != NULL ? shape : apply_edit (model, edits);
}

PlumbModel *
plumb_model_edits_apply (const PlumbModelEdits *self,
                         const PlumbModel *model,
                         const PlumbMonitor *monitor,
                         GError **error)
{
  g_autoptr (PlumbModel) edited = NULL;

  if (get_length (self) == 0)
    return plumb_model_ref (model);

  edited = plumb_model_copy (model);
  for (guint32 state = 0; state < model->dfa->n_states; state++)
    plumb_model_add_label (edited, state, &model->labels[state]);

  for (guint i = 0; i < self->items->len;)
    {
      PlumbDfa *shape;

      if (!plumb_monitor_step (monitor, _ ("Applying edits"), (double) i / self->items->len, error))
        return NULL;

      shape = apply_next (self, edited, &i);
      if (shape != NULL)
        {
          g_autoptr (PlumbModel) before = edited;

          edited = carry_over (before, shape);
        }
    }

  return g_steal_pointer (&edited);
}

static void
write_path (PlumbJsonWriter *json, const char *key, GStrv path)
{
  plumb_json_add_strings (json, key, (const char *const *) path, g_strv_length (path));
}

void
plumb_model_edits_write (const PlumbModelEdits *self, PlumbJsonWriter *json)
{
  plumb_json_begin_array (json, "edits");
  for (guint i = 0; i < get_length (self); i++)
    {
      const Edit *edit = &g_array_index (self->items, Edit, i);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "kind", edit_kind_names[edit->kind]);
      write_path (json, "path", edit->path);
      if (edit->kind == EDIT_MERGE)
        {
          write_path (json, "other_path", edit->other_path);
        }
      else if (edit->kind == EDIT_MOVE)
        {
          plumb_json_add_double (json, "x", edit->x);
          plumb_json_add_double (json, "y", edit->y);
        }
      else
        {
          plumb_json_add_string (json, edit->kind == EDIT_RENAME ? "name" : "symbol", edit->text);
        }
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

static GStrv
read_path (JsonObject *object, const char *key, GError **error)
{
  JsonArray *array = plumb_json_get_array (object, key, error);
  GStrv path = g_new0 (char *, plumb_json_get_length (array) + 1);

  for (guint i = 0; i < plumb_json_get_length (array) && *error == NULL; i++)
    path[i] = g_strdup (plumb_json_string_at (array, i, error));

  return path;
}

static Edit
read_edit (JsonObject *object, GError **error)
{
  Edit edit = { plumb_json_get_choice (object, "kind", edit_kind_names, error) };

  edit.path = read_path (object, "path", error);
  if (edit.kind == EDIT_MERGE)
    {
      edit.other_path = read_path (object, "other_path", error);
    }
  else if (edit.kind == EDIT_MOVE)
    {
      edit.x = plumb_json_get_double (object, "x", error);
      edit.y = plumb_json_get_double (object, "y", error);
    }
  else
    {
      edit.text = g_strdup (
          plumb_json_get_string (object, edit.kind == EDIT_RENAME ? "name" : "symbol", error));
    }

  return edit;
}

PlumbModelEdits *
plumb_model_edits_read (JsonObject *object, GError **error)
{
  g_autoptr (PlumbModelEdits) self = copy_edits (NULL, FALSE);
  GError *failure = NULL;
  JsonArray *array = plumb_json_get_array (object, "edits", &failure);

  for (guint i = 0; i < plumb_json_get_length (array) && failure == NULL; i++)
    {
      Edit edit = read_edit (plumb_json_object_at (array, i, &failure), &failure);

      g_array_append_val (self->items, edit);
    }

  return plumb_json_check (failure, error) ? g_steal_pointer (&self) : NULL;
}
