/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/incidents/plumb-suspect.h"

const char *const plumb_symptom_names[] = { "relation", "level",    "jump", "constant",
                                            "vanished", "siblings", NULL };
const char *const plumb_severity_names[] = { "notice", "warning", "critical", NULL };

static void
clear_suspect (gpointer data)
{
  PlumbSuspect *suspect = data;

  g_free (suspect->series);
  g_free (suspect->replica);
}

GArray *
plumb_suspects_new (void)
{
  GArray *suspects = g_array_new (FALSE, FALSE, sizeof (PlumbSuspect));

  g_array_set_clear_func (suspects, clear_suspect);

  return suspects;
}
