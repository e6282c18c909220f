/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/reading/plumb-import-options.h"
#include "project/faults/plumb-fault-parts.h"

/* What the commands that hold data against a project share: PROJECT [FILE…], and how to read. */
typedef struct
{
  PlumbImportOptions *options;
  const char *path;
  const char *const *files;
  PlumbState *state;
  PlumbFileTag tag;
} PlumbFaultArguments;

/* Parses the command line. The result points into @arguments. */
PlumbFaultArguments *plumb_fault_arguments_new (GOptionContext *context,
                                                const GOptionEntry *entries,
                                                GStrv *arguments,
                                                gboolean needs_files,
                                                GError **error);

/* The same for a command that takes no files. It loads the project too. */
PlumbFaultArguments *plumb_fault_arguments_open (GOptionContext *context,
                                                 const GOptionEntry *entries,
                                                 GStrv *arguments,
                                                 GError **error);
void plumb_fault_arguments_free (PlumbFaultArguments *self);

/* Loads the project, which must have metrics. */
gboolean plumb_fault_arguments_load (PlumbFaultArguments *self, GError **error);

/* Saves the project, unless another program has changed it since it was loaded. */
gboolean plumb_fault_arguments_save (PlumbFaultArguments *self, GError **error);

/* The value of a computed part, owned by the state. */
gpointer plumb_fault_arguments_settle (PlumbFaultArguments *self,
                                       const PlumbPart *part,
                                       GError **error);

/* Makes the files, if there are any, the state's checked samples. */
gboolean plumb_fault_arguments_check_files (PlumbFaultArguments *self, GError **error);

/* The incident that the option --incident names. */
const PlumbIncident *plumb_fault_arguments_find_incident (const PlumbDetection *detection,
                                                          int number,
                                                          GError **error);

/* The detection in the state's checked samples or, if it has none, in its own. The state owns it.
 */
PlumbDetection *plumb_fault_arguments_detect (PlumbFaultArguments *self, GError **error);

/* Reads the files. Without any, it gives the data that the project was saved checking, or else
 * the data that it was learnt from. */
PlumbSamples *plumb_fault_arguments_read (PlumbFaultArguments *self, GError **error);

/* The same, prepared as the baseline was. */
PlumbTable *plumb_fault_arguments_prepare (PlumbFaultArguments *self, GError **error);

/* Reads the value of @option: "FROM..TO", where either may be left out, or a single time. */
gboolean plumb_fault_arguments_parse_period (const PlumbFaultArguments *self,
                                             const char *option,
                                             const char *text,
                                             PlumbPeriod *period,
                                             GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbFaultArguments, plumb_fault_arguments_free)
