/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-error.h"
#include "options/plumb-option-set.h"

/* A set of options on the command line. What is typed is kept as text until it is applied, because
 * its meaning may depend on the input: --from is a row number if the rows have no times. */
typedef struct _PlumbOptionArguments PlumbOptionArguments;

/* The result owns the entries, and must live until the command line has been parsed. */
PlumbOptionArguments *plumb_option_arguments_new (const PlumbOptionSet *set);
void plumb_option_arguments_free (PlumbOptionArguments *self);
const GOptionEntry *plumb_option_arguments_get_entries (const PlumbOptionArguments *self);

/* A new one whose entries are among the main ones of @context. */
PlumbOptionArguments *plumb_option_arguments_add (GOptionContext *context,
                                                  const PlumbOptionSet *set);

/* Every value that was typed for the option @key, or NULL if there is none. */
const char *const *plumb_option_arguments_get (const PlumbOptionArguments *self, const char *key);

/* Overrides the members of @values that were given, except those that are per file. @clock is as
 * for plumb_option_parse(). */
gboolean plumb_option_arguments_apply (const PlumbOptionArguments *self,
                                       gpointer values,
                                       const PlumbTimeFormat *clock,
                                       GError **error);

/* Turns @error into a mistake in the value of --@key, and returns FALSE. */
gboolean plumb_option_arguments_refuse (const char *key, GError **error);

/* Notes how to give @option, or each option that @error carries, if this command has it. */
void plumb_option_arguments_advise (const PlumbErrorOption *option, gboolean is_alternative);
void plumb_option_arguments_advise_on (const GError *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbOptionArguments, plumb_option_arguments_free)
