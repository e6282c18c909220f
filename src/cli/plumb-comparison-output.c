/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-comparison-output.h"

#include "cli/plumb-command.h"
#include "present/tables/plumb-flow-change-listing.h"
#include "present/text/plumb-flow-change-words.h"

static const char *const side_keys[] = { "before", "after" };

void
plumb_comparison_print_text (const PlumbFlowComparison *self)
{
  g_autofree char *sides = plumb_flow_comparison_describe (self, "\n");
  g_autofree char *summary = plumb_flow_comparison_summarise (self);

  plumb_command_print ("%s\n\n", sides);
  plumb_command_print_section (plumb_listing_of_flow_changes (self));
  plumb_command_print ("%s\n", summary);
}

static void
add_change (PlumbJsonWriter *json, const PlumbFlowChange *change)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "measure", plumb_flow_measure_names[change->measure]);
  plumb_json_add_string (json, "step", change->symbol);
  if (change->after != NULL)
    plumb_json_add_string (json, "previous_step", change->after);
  if (plumb_flow_measure_is_time (change->measure))
    plumb_json_add_double (json, "quantile", change->quantile);

  for (PlumbSide side = 0; side < PLUMB_N_SIDES; side++)
    {
      plumb_json_begin_object (json, side_keys[side]);
      plumb_json_add_double (json, "value", change->values[side]);
      plumb_json_add_double (json, "out_of", change->counts[side]);
      plumb_json_end_object (json);
    }
  plumb_json_add_double (json, "p_value", change->p_value);
  plumb_json_end_object (json);
}

void
plumb_comparison_print_json (const PlumbFlowComparison *self)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  for (PlumbSide side = 0; side < PLUMB_N_SIDES; side++)
    {
      plumb_json_begin_object (json, side_keys[side]);
      plumb_json_add_int (json, "jobs", self->n_jobs[side]);
      plumb_json_add_double (json, "from", self->periods[side].from);
      plumb_json_add_double (json, "to", self->periods[side].to);
      plumb_json_end_object (json);
    }
  plumb_json_add_int (json, "tests", self->n_tests);

  plumb_json_begin_array (json, "changes");
  for (guint i = 0; i < self->changes->len; i++)
    add_change (json, plumb_flow_comparison_get_change (self, i));
  plumb_json_end_array (json);

  plumb_json_end_object (json);
  plumb_command_print_json (json);
}
