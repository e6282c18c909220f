/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "io/plumb-json-writer.h"
#include "present/tables/plumb-listing.h"

typedef enum
{
  PLUMB_EXIT_DONE = 0,
  PLUMB_EXIT_FOUND = 1,
  PLUMB_EXIT_FAILED = 2,

  /* No exit status: the options ask for what only plumbline-cli-extras can do. */
  PLUMB_EXIT_HAND_OVER,
} PlumbExit;

/* Runs one command on @arguments, whose first is the command's own name. On failure it sets
 * @error and returns PLUMB_EXIT_FAILED. @context has the command's usage line and summary. */
typedef PlumbExit (*PlumbCommandFunc) (GOptionContext *context, GStrv *arguments, GError **error);

typedef struct
{
  const char *name;     /* One word, or two as in "dfa learn". */
  const char *operands; /* Marked for translation, as is the summary. */
  const char *summary;
  PlumbCommandFunc run; /* NULL for a command that plumbline-cli-extras runs. */
} PlumbCommand;

/* Finds the command that @argv names among @commands, which end with an empty one, and runs it. */
PlumbExit plumb_command_dispatch (const PlumbCommand *commands, char **argv);

/* Parses @entries, which may be NULL, and leaves only the operands in @arguments. */
gboolean plumb_command_parse (GOptionContext *context,
                              const GOptionEntry *entries,
                              GStrv *arguments,
                              guint min_operands,
                              guint max_operands,
                              GError **error);

/* Splits NAME=VALUE at the last "=", since names can hold one. @value points into @assignment. */
char *plumb_command_split_assignment (const char *assignment, const char **value, GError **error);

/* Sets @choice to the position of @text among the NULL-terminated @names, unless @text is NULL. */
gboolean plumb_command_parse_choice (const char *option,
                                     const char *text,
                                     const char *const *names,
                                     guint *choice,
                                     GError **error);

/* Sets @secret to the first line of the file at @path or, if that is NULL, to the value of the
 * environment's @variable, which may be NULL too. */
gboolean plumb_command_read_secret (const char *path,
                                    const char *variable,
                                    char **secret,
                                    GError **error);

/* Shows progress if standard error is a terminal. */
const PlumbMonitor *plumb_command_get_monitor (void);

/* Results go to standard output and notes to standard error, both as UTF-8. A note gets its line
 * end. */
void plumb_command_print (const char *format, ...) G_GNUC_PRINTF (1, 2);
void plumb_command_print_json (const PlumbJsonWriter *json);

/* Takes @listing, and prints it in aligned columns. */
void plumb_command_print_listing (PlumbListing *listing);

/* The same with an empty line after it, unless it has no rows: then it prints nothing. */
void plumb_command_print_section (PlumbListing *listing);
void plumb_command_note (const char *format, ...) G_GNUC_PRINTF (1, 2);
