/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-fit-sentences.h"

#include <glib/gi18n.h>
#include <math.h>

#include "metrics/relations/plumb-prediction.h"
#include "present/text/plumb-plan-words.h"
#include "present/text/plumb-shift-words.h"

static char *
tell_knee (const PlumbCapacityModel *model, guint metric)
{
  const PlumbFit *fit = &model->fits[metric];
  const guint workload = model->workloads[0].metric;
  g_autofree char *value = plumb_word_value (model->table, metric, fit->knee_value);
  g_autofree char *load = plumb_word_value (model->table, workload, fit->knee_load);

  if (isnan (fit->knee_load))
    /* Translators: a knee is where a curve bends. %s is a value of the metric. */
    return g_strdup_printf (_ ("Its knee is at %s."), value);

  /* Translators: a knee is where a curve bends. The last two are a workload and its value. */
  return g_strdup_printf (_ ("Its knee is at %s, where “%s” is %s."), value,
                          model->table->metrics[workload].name, load);
}

static char *
tell_queue (const PlumbCapacityModel *model, guint metric)
{
  const PlumbFit *fit = &model->fits[metric];
  const guint input = plumb_relation_get_members (fit->relation).metrics[1];
  const char *name = model->table->metrics[input].name;
  g_autofree char *pole =
      plumb_word_value (model->table, input, plumb_relation_invert (fit->relation, INFINITY));

  if (fit->utilisation != PLUMB_NO_METRIC)
    /* Translators: the name of a resource, and a value of it. */
    return g_strdup_printf (_ ("Queues for “%s”, and grows without end as that nears %s."), name,
                            pole);

  /* Translators: the name of a metric, and a value of it. */
  return g_strdup_printf (_ ("Grows without end as “%s” nears %s. No measured resource is full "
                             "there, so it queues for something else."),
                          name, pole);
}

static void
tell_shape (const PlumbCapacityModel *model, guint metric, GPtrArray *sentences)
{
  const PlumbFit *fit = &model->fits[metric];

  if (fit->shape == PLUMB_SHAPE_SATURATING)
    g_ptr_array_add (sentences, g_strdup (_ ("Saturating: it flattened as load rose.")));
  else if (fit->shape == PLUMB_SHAPE_STEEPENING)
    g_ptr_array_add (sentences, g_strdup (_ ("Bending: it moved ever faster as load rose.")));
  else if (fit->shape == PLUMB_SHAPE_CURVED)
    g_ptr_array_add (sentences, g_strdup (_ ("Slightly curved; the range allows for that.")));
  else if (fit->shape == PLUMB_SHAPE_QUEUEING)
    g_ptr_array_add (sentences, tell_queue (model, metric));

  if (!isnan (fit->knee_value))
    g_ptr_array_add (sentences, tell_knee (model, metric));
}

/* Returns whether the user has fitted a relation of @metric to a period. */
static gboolean
tell_refit (const PlumbCapacityModel *model, guint metric, GPtrArray *sentences)
{
  const PlumbTable *table = model->table;
  g_autoptr (GArray) edits = plumb_network_list_shift_edits (model->network, table, metric);
  g_autofree char *time = NULL;
  gboolean has_refit = FALSE;

  for (guint i = 0; i < edits->len; i++)
    has_refit |= g_array_index (edits, PlumbShiftEdit, i).is_refit;
  if (!has_refit)
    return FALSE;

  time =
      plumb_shift_format_time (table, plumb_table_get_time (table, model->fits[metric].first_row));

  /* Translators: %s is a date. */
  g_ptr_array_add (sentences,
                   g_strdup_printf (_ ("You fitted it to a period. A plan is for the system as it "
                                       "is now, and goes by all rows since %s."),
                                    time));

  return TRUE;
}

static void
tell_shift (const PlumbCapacityModel *model, guint metric, GPtrArray *sentences)
{
  const PlumbTable *table = model->table;
  const PlumbFit *fit = &model->fits[metric];
  const gboolean has_refit = tell_refit (model, metric, sentences);
  g_autoptr (GArray) shifts = g_array_new (FALSE, FALSE, sizeof (PlumbShift));
  g_autofree char *time = NULL, *size = NULL;

  plumb_relation_list_shifts (fit->relation, shifts);
  if (shifts->len == 0
      || (has_refit && g_array_index (shifts, PlumbShift, shifts->len - 1).is_added))
    return;

  time = plumb_shift_format_time (table, plumb_relation_get_start (fit->relation));
  size = plumb_shift_format_size (&g_array_index (shifts, PlumbShift, shifts->len - 1), table);

  /* Translators: a change such as “+60%”, and a date. */
  g_ptr_array_add (
      sentences,
      g_strdup_printf (_ ("Shifted by %s, and is planned as it has been since %s."), size, time));
  if (fit->is_brief)
    g_ptr_array_add (sentences, g_strdup (_ ("There is little data since that shift, so the range "
                                             "also covers how it was before.")));
}

static char *
tell_task (const PlumbTable *table, guint metric, const PlumbCalendarTerm *term)
{
  g_autofree char *size = plumb_word_value (table, metric, fabs (term->offset));
  g_autofree char *times = plumb_calendar_term_to_string (term);
  g_autofree char *when = g_strjoin (" ", times, table->zone != NULL ? table->zone : "UTC", NULL);

  if (term->offset < 0)
    /* Translators: an amount, and times such as “daily 02:00–04:00 UTC”. */
    return g_strdup_printf (_ ("Is regularly lower by %s (%s)."), size, when);

  /* Translators: an amount, and times such as “daily 02:00–04:00 UTC”. */
  return g_strdup_printf (_ ("A recurring task adds %s (%s), which the cautious need adds to the "
                             "load of those hours."),
                          size, when);
}

void
plumb_describe_fit (const PlumbCapacityModel *model, guint metric, GPtrArray *sentences)
{
  const PlumbFit *fit = &model->fits[metric];

  if (fit->outcome != PLUMB_OUTCOME_FOLLOWS)
    return;

  tell_shift (model, metric, sentences);
  tell_shape (model, metric, sentences);
  for (guint i = 0; fit->tasks != NULL && i < fit->tasks->len; i++)
    g_ptr_array_add (sentences, tell_task (model->table, metric, &fit->tasks->tasks[i].term));
}
