/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/prepare/plumb-prepare-options.h"

#include <glib/gi18n.h>
#include <math.h>

#include "options/plumb-option-types.h"

static const PlumbOption options[] = {
  {
      PLUMB_OPTION ("from", time, PlumbPrepareOptions, from_seconds),
      .open_value = -INFINITY,
      .help = N_ ("Use the rows from this time on"),
      .label = N_ ("From"),
      .section = "range",
  },
  {
      PLUMB_OPTION ("to", time, PlumbPrepareOptions, to_seconds),
      .open_value = INFINITY,
      .help = N_ ("Use the rows up to this time"),
      .label = N_ ("To"),
      .section = "range",
  },
  {
      PLUMB_OPTION ("step", duration, PlumbPrepareOptions, step_seconds),
      .help = N_ ("The distance between rows, such as 15s"),
      .label = N_ ("Time Step"),
      .tooltip = N_ ("The time between rows, such as 15 s; empty to choose it from the data"),
  },
  {
      PLUMB_OPTION ("window", duration, PlumbPrepareOptions, window_seconds),
      .help = N_ ("The time that each row averages over"),
      .label = N_ ("Averaging Window"),
      .tooltip = N_ ("The time that each row averages; empty to choose it from the data"),
  },
  { NULL },
};

static gboolean
check_options (gconstpointer values, GError **error)
{
  const PlumbPrepareOptions *self = values;

  return plumb_options_check_range (self->from_seconds, self->to_seconds, error);
}

const PlumbOptionSet plumb_prepare_option_set = { options, sizeof (PlumbPrepareOptions),
                                                  check_options };

PlumbPrepareOptions *
plumb_prepare_options_new (const PlumbPrepareOptions *original)
{
  PlumbPrepareOptions *self = plumb_options_new (&plumb_prepare_option_set, original);
  GHashTableIter iter;
  gpointer name, kind;

  self->kinds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->cuts = g_array_new (FALSE, FALSE, sizeof (PlumbPeriod));
  self->edits = plumb_metric_edits_new (original != NULL ? original->edits : NULL);
  self->service_rules = plumb_service_rules_new (original != NULL ? original->service_rules : NULL);

  if (original != NULL)
    {
      g_array_append_vals (self->cuts, original->cuts->data, original->cuts->len);
      g_hash_table_iter_init (&iter, original->kinds);
      while (g_hash_table_iter_next (&iter, &name, &kind))
        g_hash_table_insert (self->kinds, g_strdup (name), kind);
    }

  return self;
}

static void
clear_options (PlumbPrepareOptions *self)
{
  plumb_options_clear (&plumb_prepare_option_set, self);
  g_hash_table_unref (self->kinds);
  g_array_unref (self->cuts);
  plumb_metric_edits_unref (self->edits);
  g_array_unref (self->service_rules);
}

void
plumb_prepare_options_unref (PlumbPrepareOptions *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_options);
}
