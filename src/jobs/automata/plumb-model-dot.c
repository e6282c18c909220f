/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/automata/plumb-model-dot.h"
#include <math.h>

#include "base/plumb-locale.h"
#include "base/plumb-safe-text.h"
#include "io/plumb-format.h"
#include "jobs/automata/plumb-stays.h"

#define MAX_PEN_WIDTH 6

/* In a label, Graphviz reads backslashes as escapes and ampersands as entities. */
static void
append_escaped (GString *dot, const char *text)
{
  g_autofree char *safe = plumb_safe_text_dup (text, -1);

  for (text = safe; *text != '\0'; text++)
    if (*text == '&')
      g_string_append (dot, "&amp;");
    else if (*text == '"' || *text == '\\')
      g_string_append_c (g_string_append_c (dot, '\\'), *text);
    else if (*text == '\n')
      g_string_append (dot, "\\n");
    else
      g_string_append_c (dot, *text);
}

static void
append_state (GString *dot, const PlumbModel *self, guint32 state)
{
  g_string_append_printf (dot, "  s%u [label=\"", state);
  if (self->labels[state].name != NULL)
    append_escaped (dot, self->labels[state].name);
  else
    g_string_append_printf (dot, "%u", state);
  g_string_append (dot, self->dfa->ends[state] > 0 ? "\", peripheries=2];\n" : "\"];\n");
}

static const char *
get_style (const char *symbol)
{
  PlumbRole role = plumb_symbol_get_role (symbol);

  if (role == PLUMB_ROLE_FAILURE)
    return ", style=dashed, color=firebrick";

  return role == PLUMB_ROLE_RESUBMISSION ? ", style=dotted, color=darkorange3" : "";
}

static void
append_edge (GString *dot, const PlumbStays *stays, guint32 index, double most)
{
  static const char *const names[] = {
    [PLUMB_STAY_WAIT] = "wait", [PLUMB_STAY_RUN] = "run time", [PLUMB_STAY_DELAY] = "after"
  };
  const PlumbModel *self = plumb_stays_get_model (stays);
  const PlumbEdge *edge = &self->dfa->edges[index];
  double seconds = plumb_stays_get_median (stays, &index, 1);
  char width[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (dot, "  s%u -> s%u [label=\"", edge->from, edge->to);
  append_escaped (dot, self->symbols[edge->symbol]);
  g_string_append_printf (dot, "\\n%.0f", edge->count);
  if (seconds > 0)
    {
      g_autofree char *duration = plumb_format_duration (seconds);

      g_string_append_printf (dot, " · %s %s", names[plumb_stays_get_kind (stays, index)],
                              duration);
    }

  g_ascii_formatd (width, sizeof width, "%.2f",
                   1 + (MAX_PEN_WIDTH - 1) * sqrt (edge->count / most));
  g_string_append_printf (dot, "\", penwidth=%s%s];\n", width,
                          get_style (self->symbols[edge->symbol]));
}

char *
plumb_model_to_dot (const PlumbModel *self)
{
  g_autoptr (PlumbPlainLocale) locale = plumb_plain_locale_enter ();
  GString *dot = g_string_new ("digraph jobs {\n"
                               "  rankdir=LR;\n"
                               "  start [shape=point];\n"
                               "  start -> s0;\n");
  g_autoptr (PlumbStays) stays = plumb_stays_new (self);
  double most = 0;

  for (guint32 i = 0; i < self->dfa->n_edges; i++)
    most = MAX (most, self->dfa->edges[i].count);

  for (guint32 state = 0; state < self->dfa->n_states; state++)
    append_state (dot, self, state);
  for (guint32 i = 0; i < self->dfa->n_edges; i++)
    append_edge (dot, stays, i, most);

  return g_string_free (g_string_append (dot, "}\n"), FALSE);
}
