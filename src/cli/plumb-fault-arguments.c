/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-fault-arguments.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "cli/plumb-command.h"
#include "cli/plumb-import-arguments.h"
#include "cli/plumb-prepare-arguments.h"
#include "metrics/faults/incidents/plumb-replay.h"
#include "project/plumb-state-file.h"
#include "options/plumb-option-types.h"

static PlumbFaultArguments *
parse (GOptionContext *context,
       const GOptionEntry *entries,
       GStrv *arguments,
       guint min_files,
       guint max_files,
       GError **error)
{
  g_autoptr (PlumbFaultArguments) self = g_new0 (PlumbFaultArguments, 1);

  self->options = plumb_import_options_new (NULL);
  g_option_context_add_group (context, plumb_import_arguments_new_group (self->options));
  if (!plumb_command_parse (context, entries, arguments, 1 + min_files, 1 + max_files, error))
    return NULL;

  self->path = (*arguments)[0];
  self->files = (const char *const *) *arguments + 1;

  return g_steal_pointer (&self);
}

PlumbFaultArguments *
plumb_fault_arguments_new (GOptionContext *context,
                           const GOptionEntry *entries,
                           GStrv *arguments,
                           gboolean needs_files,
                           GError **error)
{
  return parse (context, entries, arguments, needs_files ? 1 : 0, G_MAXINT, error);
}

PlumbFaultArguments *
plumb_fault_arguments_open (GOptionContext *context,
                            const GOptionEntry *entries,
                            GStrv *arguments,
                            GError **error)
{
  g_autoptr (PlumbFaultArguments) self = parse (context, entries, arguments, 0, 0, error);

  return self != NULL && plumb_fault_arguments_load (self, error) ? g_steal_pointer (&self) : NULL;
}

gboolean
plumb_fault_arguments_load (PlumbFaultArguments *self, GError **error)
{
  self->tag = plumb_file_tag_of_path (self->path);
  self->state = plumb_state_load (self->path, plumb_command_get_monitor (), error);
  if (self->state == NULL)
    return FALSE;

  if (plumb_state_get (self->state, &plumb_part_samples) != NULL)
    return TRUE;

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("%s has no metrics"), self->path);

  return FALSE;
}

gboolean
plumb_fault_arguments_save (PlumbFaultArguments *self, GError **error)
{
  return plumb_state_save_version (self->state, self->path, &self->tag,
                                   plumb_command_get_monitor (), error);
}

void
plumb_fault_arguments_free (PlumbFaultArguments *self)
{
  plumb_import_options_free (self->options);
  g_clear_pointer (&self->state, plumb_state_free);
  g_free (self);
}

gpointer
plumb_fault_arguments_settle (PlumbFaultArguments *self, const PlumbPart *part, GError **error)
{
  if (!plumb_state_settle (self->state, part, plumb_command_get_monitor (), error))
    return NULL;

  return plumb_state_get (self->state, part);
}

gboolean
plumb_fault_arguments_check_files (PlumbFaultArguments *self, GError **error)
{
  PlumbSamples *samples;

  if (self->files[0] == NULL)
    return TRUE;

  samples = plumb_fault_arguments_read (self, error);
  if (samples != NULL)
    plumb_state_take (self->state, &plumb_part_checked_samples, samples);

  return samples != NULL;
}

const PlumbIncident *
plumb_fault_arguments_find_incident (const PlumbDetection *detection, int number, GError **error)
{
  const guint n_incidents = detection->incidents->len;

  if (number >= 1 && (guint) number <= n_incidents)
    return detection->incidents->pdata[number - 1];

  g_set_error (
      error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
      ngettext ("--incident: %s has %u incident", "--incident: %s has %u incidents", n_incidents),
      detection->source, n_incidents);

  return NULL;
}

PlumbDetection *
plumb_fault_arguments_detect (PlumbFaultArguments *self, GError **error)
{
  gboolean has_new_data = plumb_state_get (self->state, &plumb_part_checked_samples) != NULL;

  return plumb_fault_arguments_settle (
      self, has_new_data ? &plumb_part_detection : &plumb_part_baseline_review, error);
}

PlumbSamples *
plumb_fault_arguments_read (PlumbFaultArguments *self, GError **error)
{
  PlumbSamples *checked = plumb_state_get (self->state, &plumb_part_checked_samples);

  if (self->files[0] != NULL)
    return plumb_import_arguments_read (self->files, self->options, error);

  return plumb_samples_ref (checked != NULL ? checked
                                            : plumb_state_get (self->state, &plumb_part_samples));
}

PlumbTable *
plumb_fault_arguments_prepare (PlumbFaultArguments *self, GError **error)
{
  g_autoptr (PlumbSamples) samples = plumb_fault_arguments_read (self, error);
  const PlumbTable *baseline =
      samples != NULL ? plumb_fault_arguments_settle (self, &plumb_part_table, error) : NULL;

  if (baseline == NULL)
    return NULL;

  return plumb_replay (baseline, plumb_state_get (self->state, &plumb_part_recipe), samples,
                       plumb_command_get_monitor (), error);
}

gboolean
plumb_fault_arguments_parse_period (const PlumbFaultArguments *self,
                                    const char *option,
                                    const char *text,
                                    PlumbPeriod *period,
                                    GError **error)
{
  static const PlumbOption start = { PLUMB_OPTION ("from", time, PlumbPeriod, from_seconds),
                                     .open_value = -INFINITY };
  static const PlumbOption end = { PLUMB_OPTION ("to", time, PlumbPeriod, to_seconds),
                                   .open_value = INFINITY };
  const PlumbSamples *samples = plumb_state_get (self->state, &plumb_part_samples);
  const PlumbTimeFormat format = plumb_prepare_arguments_get_clock (self->options);
  const PlumbTimeFormat *clock = samples->has_clock ? &format : NULL;
  g_auto (GStrv) ends = g_strsplit (*text != '\0' ? text : "..", "..", 2);
  const char *from = ends[0], *to = ends[1] != NULL ? ends[1] : ends[0];
  g_autoptr (GError) cause = NULL;

  if (plumb_option_parse (&start, period, *from != '\0' ? from : NULL, clock, &cause)
      && plumb_option_parse (&end, period, *to != '\0' ? to : NULL, clock, &cause)
      && plumb_options_check_range (period->from_seconds, period->to_seconds, &cause))
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%s: %s", option, cause->message);

  return FALSE;
}
