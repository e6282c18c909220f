/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-prepare-arguments.h"

#include <glib/gi18n.h>

#include "cli/plumb-option-arguments.h"
#include "cli/plumb-service-arguments.h"
#include "cli/plumb-formula-arguments.h"

struct _PlumbPrepareArguments
{
  PlumbOptionArguments *typed;
  GStrv counters;
  GStrv gauges;
  PlumbFormulaArguments formulas;
  PlumbServiceArguments services;
};

static gboolean
apply_kind (const GStrv patterns,
            PlumbKind kind,
            const PlumbSamples *samples,
            GHashTable *kinds,
            GError **error)
{
  for (guint i = 0; patterns != NULL && patterns[i] != NULL; i++)
    {
      g_autoptr (GPatternSpec) pattern = g_pattern_spec_new (patterns[i]);
      guint n_matches = 0;

      for (guint j = 0; j < samples->series->len; j++)
        {
          const char *name = plumb_samples_get (samples, j)->name;

          if (g_pattern_spec_match_string (pattern, name))
            {
              g_hash_table_insert (kinds, g_strdup (name), GUINT_TO_POINTER (kind));
              n_matches++;
            }
        }

      if (n_matches == 0)
        {
          g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                       _ ("--%s: no metric matches “%s”"), plumb_kind_names[kind], patterns[i]);
          return FALSE;
        }
    }

  return TRUE;
}

PlumbPrepareArguments *
plumb_prepare_arguments_new (GOptionContext *context)
{
  PlumbPrepareArguments *self = g_new0 (PlumbPrepareArguments, 1);
  const GOptionEntry entries[] = {
    { "counter", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->counters,
      N_ ("Turn these metrics into rates"), N_ ("PATTERN") },
    { "gauge", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->gauges,
      N_ ("Take these metrics as they are"), N_ ("PATTERN") },
    G_OPTION_ENTRY_NULL,
  };

  self->typed = plumb_option_arguments_add (context, &plumb_prepare_option_set);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  plumb_formula_arguments_add (&self->formulas, context);
  plumb_service_arguments_add (&self->services, context);

  return self;
}

void
plumb_prepare_arguments_free (PlumbPrepareArguments *self)
{
  plumb_option_arguments_free (self->typed);
  g_strfreev (self->counters);
  g_strfreev (self->gauges);
  plumb_formula_arguments_clear (&self->formulas);
  plumb_service_arguments_clear (&self->services);
  g_free (self);
}

PlumbTimeFormat
plumb_prepare_arguments_get_clock (const PlumbImportOptions *import)
{
  return (PlumbTimeFormat){ import->time.date_order, PLUMB_EPOCH_SECONDS, import->time.zone };
}

PlumbPrepareOptions *
plumb_prepare_arguments_apply (const PlumbPrepareArguments *self,
                               const PlumbPrepareOptions *original,

                               const PlumbSamples *samples,
                               const PlumbImportOptions *import,
                               GError **error)
{
  g_autoptr (PlumbPrepareOptions) options = plumb_prepare_options_new (original);
  const PlumbTimeFormat clock = plumb_prepare_arguments_get_clock (import);

  if (plumb_option_arguments_apply (self->typed, options, samples->has_clock ? &clock : NULL, error)
      && apply_kind (self->counters, PLUMB_KIND_COUNTER, samples, options->kinds, error)
      && apply_kind (self->gauges, PLUMB_KIND_GAUGE, samples, options->kinds, error)
      && plumb_service_arguments_apply (&self->services, options, samples, error)
      && plumb_formula_arguments_apply (&self->formulas, options->edits, error))
    return g_steal_pointer (&options);

  return NULL;
}
