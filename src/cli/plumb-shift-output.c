/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-shift-output.h"

#include <glib/gi18n.h>

#include "cli/plumb-command.h"
#include "present/text/plumb-shift-words.h"
#include "present/text/plumb-short-names.h"
#include "project/notes/plumb-shift-names.h"

void
plumb_shifts_print (const PlumbNetwork *network, const PlumbNotes *notes)
{
  const PlumbTable *table = network->table;
  g_auto (GStrv) names = plumb_name_metrics (table, table->n_metrics, notes);

  for (guint i = 0; i < network->n_shifts; i++)
    {
      const PlumbShift *shift = &network->shifts[i];
      const char *name = plumb_notes_get_shift_name (notes, table, shift->seconds);
      g_autofree char *sentence = plumb_shift_describe (shift, table, (const char *const *) names);
      g_autofree char *detail = plumb_shift_explain (shift, network, (const char *const *) names);

      plumb_command_print ("%2u. %s", i + 1, sentence);
      if (name != NULL)
        plumb_command_print (" (%s)", name);
      plumb_command_print ("\n    %s%s%s\n", detail, shift->is_added ? " " : "",
                           shift->is_added ? _ ("You set its time.") : "");
    }
}

void
plumb_settled_shifts_print (const GArray *shifts, const PlumbTable *table, const PlumbNotes *notes)
{
  g_auto (GStrv) names =
      shifts->len > 0 ? plumb_name_metrics (table, table->n_metrics, notes) : NULL;

  for (guint i = 0; i < shifts->len; i++)
    {
      g_autofree char *sentence = plumb_shift_describe (&g_array_index (shifts, PlumbShift, i),
                                                        table, (const char *const *) names);

      plumb_command_print (_ ("Shift: %s\n"), sentence);
    }
}

static void
write_shift (const PlumbShift *shift,
             const PlumbTable *table,
             const PlumbNotes *notes,
             PlumbJsonWriter *json)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_add_double (json, "time", shift->seconds);
  plumb_json_add_string (json, "metric", table->metrics[shift->metric].name);
  plumb_json_add_double (json, "factor", shift->factor);
  plumb_json_add_string (json, "name", plumb_notes_get_shift_name (notes, table, shift->seconds));
  plumb_json_add_string (
      json, "input", shift->input != PLUMB_NO_METRIC ? table->metrics[shift->input].name : NULL);
  plumb_json_add_double (json, "load", shift->load);
  plumb_json_add_double (json, "before", shift->before);
  plumb_json_add_double (json, "after", shift->after);
  plumb_json_add_boolean (json, "gradual", shift->is_gradual);
  plumb_json_add_boolean (json, "brief", shift->is_brief);
  plumb_json_add_boolean (json, "added", shift->is_added);
  plumb_json_end_object (json);
}

void
plumb_shifts_write (const PlumbNetwork *network,
                    const GArray *settled,
                    const PlumbNotes *notes,
                    PlumbJsonWriter *json)
{
  plumb_json_begin_array (json, "shifts");
  for (guint i = 0; i < network->n_shifts; i++)
    write_shift (&network->shifts[i], network->table, notes, json);
  for (guint i = 0; settled != NULL && i < settled->len; i++)
    write_shift (&g_array_index (settled, PlumbShift, i), network->table, notes, json);
  plumb_json_end_array (json);
}
