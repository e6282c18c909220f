/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/plumb-output-arguments.h"
#include "cli/plumb-trace-arguments.h"

/* The options with which "dfa compare" takes logs, and not models. */
typedef struct
{
  PlumbTraceArguments *logs;
  PlumbOutputArguments output;
  GStrv splits;
  gboolean has_with;
  guint n_earlier_files; /* Those before --with. */
} PlumbLogComparison;

void plumb_log_comparison_init (PlumbLogComparison *self, GOptionContext *context);
void plumb_log_comparison_clear (PlumbLogComparison *self);

/* As plumb_command_parse(), and notes where --with stands among the files. */
gboolean plumb_log_comparison_parse (PlumbLogComparison *self,
                                     GOptionContext *context,
                                     const GOptionEntry *entries,
                                     GStrv *arguments,
                                     GError **error);

/* Whether any option that only logs can serve was given. */
gboolean plumb_log_comparison_is_asked_for (const PlumbLogComparison *self);

/* Compares the logs at @paths, prints the result, and draws it if that is asked for. */
gboolean plumb_log_comparison_run (PlumbLogComparison *self,
                                   const char *const *paths,
                                   gboolean wants_json,
                                   GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbLogComparison, plumb_log_comparison_clear)
