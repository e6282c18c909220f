/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-file-tag.h"

/* What a command writes, which decides what it replaces without --force. */
typedef enum
{
  PLUMB_OUTPUT_DOCUMENT, /* A project or a model. It replaces nothing. */
  PLUMB_OUTPUT_EXPORT,   /* A report or a picture. It replaces an earlier one. */
  PLUMB_OUTPUT_FETCH,    /* Fetched samples. They replace an earlier fetch. */
} PlumbOutputKind;

/* The options -o and --force. */
typedef struct
{
  char *path;
  gboolean force;
  PlumbFileTag tag; /* The version that the check has seen, and allowed to be replaced. */
} PlumbOutputArguments;

/* @description and @placeholder are for the help of -o, and are marked for translation. */
void plumb_output_arguments_add (PlumbOutputArguments *self,
                                 GOptionContext *context,
                                 const char *description,
                                 const char *placeholder);
void plumb_output_arguments_clear (PlumbOutputArguments *self);

/* To be called before the work. Refuses an output that is missing, that is one of @inputs or
 * standard input, or that needs --force. */
gboolean plumb_output_arguments_check (PlumbOutputArguments *self,
                                       PlumbOutputKind kind,
                                       const char *const *inputs,
                                       GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbOutputArguments, plumb_output_arguments_clear)
