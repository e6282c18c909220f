/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/plumb-command.h"
#include "cli/plumb-trace-arguments.h"
#include "jobs/automata/plumb-model-learn.h"
#include "cli/plumb-option-arguments.h"
#include "cli/plumb-output-arguments.h"

/* The options of the commands that write a model. */
typedef struct
{
  PlumbOutputArguments output;
  gboolean wants_json;
  gint64 revision;
  PlumbOptionArguments *typed; /* NULL unless the command learns. */
  PlumbModelOptions options;
} PlumbModelArguments;

/* Adds -o, --force and --json to @context and, for a command that @learns, --score, --all-pairs and
 * --revision. */
void plumb_model_arguments_init (PlumbModelArguments *self,
                                 GOptionContext *context,
                                 gboolean learns);
void plumb_model_arguments_clear (PlumbModelArguments *self);

/* To be called after parsing, and before the work. */
gboolean plumb_model_arguments_check (PlumbModelArguments *self,
                                      const char *const *inputs,
                                      GError **error);

/* Saves @model and prints its summary. A NULL one stands for a failure that has set @error. */
PlumbExit plumb_model_arguments_write (PlumbModelArguments *self,
                                       const PlumbModel *model,
                                       GError **error);

/* Reads the logs at @paths with the fields of @model, unless @logs names others. */
PlumbTraces *plumb_model_read_logs (const PlumbModel *model,
                                    PlumbTraceArguments *logs,
                                    const char *const *paths,
                                    GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbModelArguments, plumb_model_arguments_clear)
