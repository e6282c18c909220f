/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"
#include "cli/plumb-commands.h"
#include "cli/plumb-fault-arguments.h"
#include "cli/plumb-shift-output.h"
#include "metrics/capacity/plan/plumb-lookup.h"
#include "present/text/plumb-shift-words.h"
#include "project/metrics/plumb-period-edits-part.h"
#include "project/notes/plumb-shift-names.h"

/* The shifts keep the numbers that they had before any of the command's edits. */
typedef struct
{
  PlumbFaultArguments *input;
  const PlumbNetwork *network;
  PlumbPeriodEdits *edits;
  PlumbNotes *notes;
} Editing;

typedef gboolean (*EditFunc) (Editing *self, const char *argument, GError **error);

static const PlumbShift *
find_numbered (const Editing *self, const char *text, GError **error)
{
  guint64 number;

  if (g_ascii_string_to_unsigned (text, 10, 1, MAX (self->network->n_shifts, 1), &number, NULL)
      && number <= self->network->n_shifts)
    return &self->network->shifts[number - 1];

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
               _ ("There is no shift with the number “%s”"), text);

  return NULL;
}

/* Reads N=VALUE. The value may hold equals signs, so the split is at the first. */
static const PlumbShift *
split_numbered (const Editing *self, const char *argument, const char **value, GError **error)
{
  g_autofree char *number = g_strndup (argument, strcspn (argument, "="));

  if (argument[strlen (number)] == '\0')
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("“%s” is not of the form N=VALUE"), argument);
      return NULL;
    }

  *value = argument + strlen (number) + 1;

  return find_numbered (self, number, error);
}

static gboolean
put_shift (Editing *self, guint metric, const char *time, double *seconds, GError **error)
{
  const PlumbTable *table = self->network->table;
  PlumbPeriod period;

  if (!plumb_fault_arguments_parse_period (self->input, time, time, &period, error)
      || !plumb_shift_check_time (table, metric, period.from_seconds, error))
    return FALSE;

  *seconds = period.from_seconds;
  plumb_period_edits_set_shift (self->edits, table->metrics[metric].name, *seconds, FALSE);

  return TRUE;
}

static gboolean
add (Editing *self, const char *argument, GError **error)
{
  const PlumbTable *table = self->network->table;
  const char *time;
  g_autofree char *name = plumb_command_split_assignment (argument, &time, error);
  double seconds;

  if (name == NULL)
    return FALSE;
  if (plumb_table_find (table, name) == PLUMB_NO_METRIC)
    {
      plumb_lookup_set_error (table, name, error);
      return FALSE;
    }

  return put_shift (self, table->metrics[plumb_table_find (table, name)].twin, time, &seconds,
                    error);
}

static gboolean
move (Editing *self, const char *argument, GError **error)
{
  const PlumbTable *table = self->network->table;
  const char *time;
  const PlumbShift *shift = split_numbered (self, argument, &time, error);
  g_autofree char *name = NULL;
  double seconds;

  if (shift == NULL)
    return FALSE;

  plumb_period_edits_dismiss (self->edits, table, shift);
  if (!put_shift (self, shift->metric, time, &seconds, error))
    return FALSE;

  name = g_strdup (plumb_notes_get_shift_name (self->notes, table, shift->seconds));
  plumb_notes_release_shift_name (self->notes, self->network, shift);
  if (name != NULL)
    plumb_notes_set_shift_name (self->notes, table, seconds, name);

  return TRUE;
}

static gboolean
give_name (Editing *self, const char *argument, GError **error)
{
  const char *name;
  const PlumbShift *shift = split_numbered (self, argument, &name, error);

  if (shift != NULL)
    plumb_notes_set_shift_name (self->notes, self->network->table, shift->seconds, name);

  return shift != NULL;
}

static gboolean
dismiss (Editing *self, const char *argument, GError **error)
{
  const PlumbShift *shift = find_numbered (self, argument, error);

  if (shift == NULL)
    return FALSE;

  plumb_period_edits_dismiss (self->edits, self->network->table, shift);
  plumb_notes_release_shift_name (self->notes, self->network, shift);

  return TRUE;
}

static gboolean
reset (Editing *self, const char *pattern, GError **error)
{
  GArray *shifts = self->edits->shifts;
  const guint n_before = shifts->len;

  for (guint i = shifts->len; i-- > 0;)
    if (g_pattern_match_simple (pattern, g_array_index (shifts, PlumbShiftEdit, i).metric))
      g_array_remove_index (shifts, i);

  if (shifts->len == n_before)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("No shift of “%s” has been edited"),
                 pattern);

  return shifts->len < n_before;
}

static gboolean
edit_each (Editing *self, EditFunc func, GStrv arguments, GError **error)
{
  for (guint i = 0; arguments != NULL && arguments[i] != NULL; i++)
    if (!func (self, arguments[i], error))
      return FALSE;

  return TRUE;
}

/* A shift is a change against other metrics, so one cannot be given to a metric that follows none.
 */
static gboolean
check_added (const PlumbNetwork *network,
             const PlumbPeriodEdits *edits,
             guint n_added,
             GError **error)
{
  for (guint i = edits->shifts->len - MIN (n_added, edits->shifts->len); i < edits->shifts->len;
       i++)
    {
      const PlumbShiftEdit *edit = &g_array_index (edits->shifts, PlumbShiftEdit, i);

      if (!edit->is_dismissed && plumb_shift_find_added (network, edit, error) == NULL)
        return FALSE;
    }

  return TRUE;
}

static void
print_text (const PlumbNetwork *network, const PlumbNotes *notes)
{
  plumb_shifts_print (network, notes);
  if (network->n_shifts == 0)
    plumb_command_print (_ ("No relation has changed for good in this data.\n"));

  for (guint i = 0; network->shift_edits != NULL && i < network->shift_edits->len; i++)
    {
      const PlumbShiftEdit *edit = &g_array_index (network->shift_edits, PlumbShiftEdit, i);
      g_autofree char *time = plumb_shift_format_time (network->table, edit->seconds);

      if (edit->is_dismissed)
        plumb_command_print (_ ("Dismissed: %s, %s\n"), edit->metric, time);
    }
}

static void
print_json (const PlumbNetwork *network, const PlumbNotes *notes)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_shifts_write (network, NULL, notes, json);
  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

PlumbExit
plumb_command_shifts (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (GStrv) additions = NULL, moves = NULL, names = NULL, dismissals = NULL, resets = NULL;
  gboolean wants_json = FALSE;
  const GOptionEntry entries[] = {
    { "add", 0, 0, G_OPTION_ARG_STRING_ARRAY, &additions, N_ ("Say that a metric shifted then"),
      N_ ("NAME=TIME") },
    { "move", 0, 0, G_OPTION_ARG_STRING_ARRAY, &moves, N_ ("Correct the time of a listed shift"),
      N_ ("N=TIME") },
    { "name", 0, 0, G_OPTION_ARG_STRING_ARRAY, &names, N_ ("Name a listed shift"), N_ ("N=TEXT") },
    { "dismiss", 0, 0, G_OPTION_ARG_STRING_ARRAY, &dismissals,
      N_ ("Fit as if a listed shift had not happened"), "N" },
    { "reset", 0, 0, G_OPTION_ARG_STRING_ARRAY, &resets,
      N_ ("Take back what was added, moved or dismissed for these metrics"), N_ ("PATTERN") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print one JSON object") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (PlumbFaultArguments) input =
      plumb_fault_arguments_open (context, entries, arguments, error);
  const PlumbNetwork *network =
      input != NULL ? plumb_fault_arguments_settle (input, &plumb_part_network, error) : NULL;

  if (network == NULL)
    return PLUMB_EXIT_FAILED;

  if (additions != NULL || moves != NULL || names != NULL || dismissals != NULL || resets != NULL)
    {
      g_autoptr (PlumbPeriodEdits) edits =
          plumb_period_edits_new (plumb_state_get (input->state, &plumb_part_period_edits));
      g_autoptr (PlumbNotes) notes =
          plumb_notes_new (plumb_state_get (input->state, &plumb_part_notes));
      Editing editing = { input, network, edits, notes };

      if (!edit_each (&editing, reset, resets, error)
          || !edit_each (&editing, give_name, names, error)
          || !edit_each (&editing, dismiss, dismissals, error)
          || !edit_each (&editing, move, moves, error)
          || !edit_each (&editing, add, additions, error))
        return PLUMB_EXIT_FAILED;

      plumb_state_take (input->state, &plumb_part_period_edits, plumb_part_value_ref (edits));
      plumb_state_take (input->state, &plumb_part_notes, g_steal_pointer (&notes));
      network = plumb_fault_arguments_settle (input, &plumb_part_network, error);
      if (network == NULL
          || !check_added (network, edits, additions != NULL ? g_strv_length (additions) : 0, error)
          || !plumb_fault_arguments_save (input, error))
        return PLUMB_EXIT_FAILED;
    }

  (wants_json ? print_json : print_text) (network,
                                          plumb_state_get (input->state, &plumb_part_notes));

  return PLUMB_EXIT_DONE;
}
