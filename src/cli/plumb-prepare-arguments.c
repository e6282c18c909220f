/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-prepare-arguments.h"

#include <glib/gi18n.h>
#include <string.h>

#include "cli/plumb-option-arguments.h"
#include "cli/plumb-service-arguments.h"

struct _PlumbPrepareArguments
{
  PlumbOptionArguments *typed;
  GStrv counters;
  GStrv gauges;
  GStrv formulas;
  GStrv negated;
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

/* Labels hold signs of equality too, in the name as well as in the formula. So this splits at the
 * first one that comes after the name's labels. */
static const char *
find_assignment (const char *text)
{
  const char *sign = strchr (text, '='), *labels = strchr (text, '{');
  const char *labels_end = labels != NULL && labels < sign ? strstr (labels, "}=") : NULL;

  return labels_end != NULL ? labels_end + 1 : sign;
}

static gboolean
apply_edits (const PlumbPrepareArguments *self, PlumbMetricEdits *edits, GError **error)
{
  for (char **pattern = self->negated; pattern != NULL && *pattern != NULL; pattern++)
    g_ptr_array_add (edits->negated, g_strdup (*pattern));

  for (char **text = self->formulas; text != NULL && *text != NULL; text++)
    {
      const char *sign = find_assignment (*text);
      g_autofree char *name = g_strstrip (g_strndup (*text, sign != NULL ? sign - *text : 0));

      if (*name == '\0')
        {
          g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                       _ ("--formula: “%s” is not of the form NAME=FORMULA"), *text);
          return FALSE;
        }

      plumb_metric_edits_set_formula (edits, name, name, sign + 1);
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
    { "formula", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->formulas,
      N_ ("Add a metric that is computed from others"), N_ ("NAME=FORMULA") },
    { "negate", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->negated,
      N_ ("Turn the sign of these metrics round"), N_ ("PATTERN") },
    G_OPTION_ENTRY_NULL,
  };

  self->typed = plumb_option_arguments_add (context, &plumb_prepare_option_set);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  plumb_service_arguments_add (&self->services, context);

  return self;
}

void
plumb_prepare_arguments_free (PlumbPrepareArguments *self)
{
  plumb_option_arguments_free (self->typed);
  g_strfreev (self->counters);
  g_strfreev (self->gauges);
  g_strfreev (self->formulas);
  g_strfreev (self->negated);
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
      && apply_edits (self, options->edits, error))
    return g_steal_pointer (&options);

  return NULL;
}
