/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-service-arguments.h"

#include <glib/gi18n.h>

#include "cli/plumb-command.h"
#include "metrics/services/plumb-assignment.h"

void
plumb_service_arguments_add (PlumbServiceArguments *self, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "service", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->joins,
      N_ ("Put these replicas or services in one service"), N_ ("PATTERN=SERVICE") },
    { "alone", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->loners,
      N_ ("Make each of these replicas a service of its own"), N_ ("PATTERN") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

void
plumb_service_arguments_clear (PlumbServiceArguments *self)
{
  g_clear_pointer (&self->joins, g_strfreev);
  g_clear_pointer (&self->loners, g_strfreev);
}

static gboolean
add_rule (GArray *rules,
          const char *pattern,
          const char *service,
          const PlumbSamples *samples,
          GError **error)
{
  g_autoptr (GArray) assignments = plumb_assignments_new (samples, rules, NULL);
  g_autoptr (GArray) added = plumb_service_rules_new (NULL);

  plumb_service_rules_add (added, pattern, service);
  plumb_service_rules_add (rules, pattern, service);

  for (guint i = 0; i < assignments->len; i++)
    {
      const PlumbAssignment *series = &g_array_index (assignments, PlumbAssignment, i);

      if (plumb_service_rules_apply (added, series->service, series->identity.replica,
                                     series->identity.address)
          != NULL)
        return TRUE;
    }

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("No replica or service matches “%s”"), pattern);

  return FALSE;
}

gboolean
plumb_service_arguments_apply (const PlumbServiceArguments *self,
                               PlumbPrepareOptions *options,
                               const PlumbSamples *samples,
                               GError **error)
{
  for (guint i = 0; self->joins != NULL && self->joins[i] != NULL; i++)
    {
      const char *service;
      g_autofree char *pattern = plumb_command_split_assignment (self->joins[i], &service, error);

      if (pattern == NULL
          || !add_rule (options->service_rules, pattern, *service != '\0' ? service : NULL, samples,
                        error))
        return FALSE;
    }

  for (guint i = 0; self->loners != NULL && self->loners[i] != NULL; i++)
    if (!add_rule (options->service_rules, self->loners[i], NULL, samples, error))
      return FALSE;

  return TRUE;
}
