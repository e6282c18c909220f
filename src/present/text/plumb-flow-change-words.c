/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-flow-change-words.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-format.h"
#include "present/text/plumb-flow-words.h"

char *
plumb_flow_change_name_subject (const PlumbFlowChange *self)
{
  g_autofree char *step = self->symbol != NULL ? plumb_flow_describe_symbol (self->symbol) : NULL;

  if (self->after == NULL)
    return step != NULL ? g_steal_pointer (&step) : g_strdup (_ ("All jobs"));
  if (*self->after == '\0')
    /* Translators: %s is the name of a step. */
    return g_strdup_printf (_ ("%s as the first step"), step);
  if (step == NULL)
    /* Translators: %s is the name of a step. */
    return g_strdup_printf (_ ("Ending after %s"), plumb_flow_name_symbol (self->after));

  /* Translators: the names of two steps, as in "crash after run". */
  return g_strdup_printf (_ ("%s after %s"), step, plumb_flow_name_symbol (self->after));
}

static const char *
name_share (const PlumbFlowChange *self)
{
  PlumbField field =
      self->symbol != NULL ? plumb_symbol_get_field (self->symbol) : PLUMB_FIELD_ACTIVITY;

  if (field == PLUMB_FIELD_OUTCOME)
    return _ ("Share of outcomes");
  if (plumb_stay_kind_of_field (field) == PLUMB_STAY_RUN)
    return _ ("Share of starts");

  return field <= PLUMB_FIELD_QUEUE ? _ ("Share of jobs") : _ ("Share");
}

const char *
plumb_flow_change_name_measure (const PlumbFlowChange *self)
{
  gboolean is_median = self->quantile == 0.5;

  switch (self->measure)
    {
    case PLUMB_MEASURE_FAILURES:
      return _ ("Failure rate");
    case PLUMB_MEASURE_WAIT:
      return is_median ? _ ("Median wait") : _ ("P90 wait");
    case PLUMB_MEASURE_RUN_TIME:
      return is_median ? _ ("Median run time") : _ ("P90 run time");
    case PLUMB_MEASURE_DELAY:
      return is_median ? _ ("Median delay") : _ ("P90 delay");
    case PLUMB_MEASURE_SHARE:
    default:
      return name_share (self);
    }
}

char *
plumb_flow_change_format_value (const PlumbFlowChange *self, PlumbSide side)
{
  double value = self->values[side];
  double rarer_percent = 100 * fmin (value, 1 - value);
  double steps_per_percent = rarer_percent < 0.1 ? 100 : rarer_percent < 10 ? 10 : 1;

  if (plumb_flow_measure_is_time (self->measure))
    return plumb_flow_format_wait (value);

  return plumb_format_value (round (100 * value * steps_per_percent) / steps_per_percent, "%");
}

char *
plumb_flow_change_describe (const PlumbFlowChange *self)
{
  g_autofree char *before = plumb_flow_change_format_value (self, PLUMB_SIDE_BEFORE);
  g_autofree char *after = plumb_flow_change_format_value (self, PLUMB_SIDE_AFTER);

  return g_strdup_printf ("%s %s → %s", plumb_flow_change_name_measure (self), before, after);
}

static char *
describe_side (const PlumbFlowComparison *self, PlumbSide side)
{
  g_autofree char *jobs = plumb_flow_format_jobs (self->n_jobs[side]);
  g_autofree char *from = plumb_format_time (self->periods[side].from);
  g_autofree char *length =
      plumb_format_duration (self->periods[side].to - self->periods[side].from);

  if (isnan (self->periods[side].from))
    return g_steal_pointer (&jobs);

  /* Translators: as in "4,012 jobs in 12 h from 2024-03-05 00:00:00 CET". */
  return g_strdup_printf (_ ("%s in %s from %s"), jobs, length, from);
}

char *
plumb_flow_comparison_describe (const PlumbFlowComparison *self, const char *separator)
{
  g_autofree char *before = describe_side (self, PLUMB_SIDE_BEFORE);
  g_autofree char *after = describe_side (self, PLUMB_SIDE_AFTER);

  /* Translators: the second %s is a separator, such as a line break. */
  return g_strdup_printf (_ ("Before: %s%sAfter: %s"), before, separator, after);
}

char *
plumb_flow_comparison_summarise (const PlumbFlowComparison *self)
{
  guint n_changes = self->changes->len;

  if (self->n_tests == 0)
    return g_strdup (_ ("There are too few jobs, or too little variety, to tell a change"));
  if (n_changes == 0)
    return g_strdup_printf (ngettext ("No change beyond the usual swings in %'u measure",
                                      "No change beyond the usual swings in %'u measures",
                                      self->n_tests),
                            self->n_tests);

  return g_strdup_printf (ngettext ("%'u change beyond the usual swings",
                                    "%'u changes beyond the usual swings", n_changes),
                          n_changes);
}
