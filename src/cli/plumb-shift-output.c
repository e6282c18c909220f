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
plumb_shifts_write (const PlumbNetwork *network, const PlumbNotes *notes, PlumbJsonWriter *json)
{
  const PlumbTable *table = network->table;

  plumb_json_begin_array (json, "shifts");
  for (guint i = 0; i < network->n_shifts; i++)
    {
      const PlumbShift *shift = &network->shifts[i];

      plumb_json_begin_object (json, NULL);
      plumb_json_add_double (json, "time", shift->seconds);
      plumb_json_add_string (json, "metric", table->metrics[shift->metric].name);
      plumb_json_add_double (json, "factor", shift->factor);
      plumb_json_add_string (json, "name",
                             plumb_notes_get_shift_name (notes, table, shift->seconds));
      plumb_json_add_string (json, "input", table->metrics[shift->input].name);
      plumb_json_add_double (json, "load", shift->load);
      plumb_json_add_double (json, "before", shift->before);
      plumb_json_add_double (json, "after", shift->after);
      plumb_json_add_boolean (json, "gradual", shift->is_gradual);
      plumb_json_add_boolean (json, "brief", shift->is_brief);
      plumb_json_add_boolean (json, "added", shift->is_added);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}
