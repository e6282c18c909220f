/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/plumb-paths.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/plumb-host-list.h"
#include "jobs/logs/plumb-public-names.h"

/* The symbols of a value in the field where it was last met; it is rarely met in two. */
typedef struct
{
  guint32 symbol;
  guint32 group_symbol;
  guint8 field_plus_one;
  guint8 is_custom;
  guint8 shows_node;
} Spelling;

typedef struct
{
  const PlumbJobs *jobs;
  const PlumbPathOptions *options;
  PlumbFields fields;
  PlumbTracesBuilder *builder;
  Spelling *spellings;      /* By value. */
  GHashTable *plain_traces; /* From a first step to one more than the distinct trace. */
  GString *text;
} SymbolMaker;

/* For each value, the fields in which a filter names it. */
typedef struct
{
  PlumbFields required;
  PlumbFields *wanted;
  PlumbFields *unwanted;
} Filters;

static void
mark_values (const PlumbJobs *jobs, const PlumbFilter *filter, PlumbFields *marks)
{
  g_autoptr (GPatternSpec) pattern = g_pattern_spec_new (filter->value);

  for (guint32 value = 1; value < plumb_interner_get_length (jobs->values); value++)
    {
      const char *text = plumb_jobs_get_value (jobs, value);
      g_autofree char *group =
          filter->field == PLUMB_FIELD_NODE_GROUP ? plumb_node_get_group (text) : NULL;

      if (g_pattern_spec_match_string (pattern, group != NULL ? group : text))
        marks[value] |= PLUMB_FIELD_BIT (filter->field);
    }
}

static gboolean
passes (const PlumbJobs *jobs, const PlumbJob *job, const Filters *filters)
{
  PlumbFields found = filters->wanted[job->site] & PLUMB_FIELD_BIT (PLUMB_FIELD_SITE);
  PlumbFields refused = filters->unwanted[job->site] & PLUMB_FIELD_BIT (PLUMB_FIELD_SITE);

  for (guint32 i = 0; i < job->n_steps; i++)
    {
      PlumbStep step = plumb_jobs_get_step (jobs, job, i);
      PlumbFields fields = PLUMB_FIELD_BIT (step.field);

      if (step.field == PLUMB_FIELD_NODE)
        fields |= PLUMB_FIELD_BIT (PLUMB_FIELD_NODE_GROUP);
      found |= filters->wanted[step.value] & fields;
      refused |= filters->unwanted[step.value] & fields;
    }

  return found == filters->required && refused == 0;
}

/* A job that is cut off was under way up to that end of the logs. One without times always counts.
 */
static gboolean
is_in_range (const PlumbJobs *jobs, const PlumbJob *job, const PlumbPathOptions *options)
{
  gint64 first = job->flags & PLUMB_TRACE_CUT_HEAD ? jobs->first_time : G_MAXINT64;
  gint64 last = job->flags & PLUMB_TRACE_CUT_TAIL ? jobs->last_time : PLUMB_STEP_NO_TIME;

  if (job->first_time == PLUMB_JOB_NONE)
    return TRUE;

  for (guint32 i = 0; i < job->n_steps; i++)
    {
      gint64 time = plumb_jobs_get_time (jobs, job, i);

      first = time != PLUMB_STEP_NO_TIME ? MIN (first, time) : first;
      last = MAX (last, time);
    }

  return (double) first / G_USEC_PER_SEC <= options->to_seconds
         && (double) last / G_USEC_PER_SEC >= options->from_seconds;
}

guint8 *
plumb_jobs_select (const PlumbJobs *self, const PlumbPathOptions *options, GError **error)
{
  g_autofree guint8 *selected = memset (g_malloc (self->jobs->len + 1), TRUE, self->jobs->len);
  g_autofree PlumbFields *wanted = g_new0 (PlumbFields, plumb_interner_get_length (self->values));
  g_autofree PlumbFields *unwanted = g_new0 (PlumbFields, plumb_interner_get_length (self->values));
  Filters filters = { 0, wanted, unwanted };

  if (options == NULL
      || (options->filters[0] == NULL && isinf (options->from_seconds)
          && isinf (options->to_seconds)))
    return g_steal_pointer (&selected);

  for (char **text = options->filters; *text != NULL; text++)
    {
      PlumbFilter filter;

      if (!plumb_filter_parse (&filter, *text, error))
        return NULL;

      mark_values (self, &filter, filter.is_wanted ? wanted : unwanted);
      filters.required |= filter.is_wanted ? PLUMB_FIELD_BIT (filter.field) : 0;
    }

  for (guint32 i = 0; i < self->jobs->len; i++)
    selected[i] = passes (self, plumb_jobs_get (self, i), &filters)
                  && is_in_range (self, plumb_jobs_get (self, i), options);

  return g_steal_pointer (&selected);
}

/* A user's own field is not shareable just because it is named like one that is. */
static guint32
spell (SymbolMaker *self, PlumbField field, const char *value, gboolean is_custom)
{
  gboolean needs_consent = is_custom && plumb_field_is_shareable (field);

  g_string_truncate (self->text, 0);
  if (field != PLUMB_FIELD_ACTIVITY && field != PLUMB_FIELD_OTHER)
    g_string_append_c (g_string_append (self->text, plumb_field_get_name (field)), ':');
  g_string_append (self->text, value);

  return plumb_traces_builder_intern (self->builder, needs_consent ? PLUMB_FIELD_OTHER : field,
                                      self->text->str, (gssize) self->text->len);
}

static void
format_node (SymbolMaker *self, const char *node, Spelling *spelling)
{
  spelling->shows_node = (self->fields & PLUMB_FIELD_BIT (PLUMB_FIELD_NODE)) != 0;
  if (self->fields & PLUMB_FIELD_BIT (PLUMB_FIELD_NODE_GROUP))
    {
      g_autofree char *group = plumb_node_get_group (node);

      spelling->group_symbol = spell (self, PLUMB_FIELD_NODE_GROUP, group, spelling->is_custom);
      spelling->shows_node |= plumb_path_options_is_group_open (self->options, group);
    }

  if (spelling->shows_node)
    spelling->symbol = spell (self, PLUMB_FIELD_NODE, node, spelling->is_custom);
}

static void
add_step (SymbolMaker *self, PlumbStep step, gint64 time)
{
  gboolean is_node = step.field == PLUMB_FIELD_NODE;
  gboolean shows_group = is_node && (self->fields & PLUMB_FIELD_BIT (PLUMB_FIELD_NODE_GROUP));
  Spelling *spelling = &self->spellings[step.value];

  if (!shows_group && !(self->fields & PLUMB_FIELD_BIT (step.field)))
    return;

  if (spelling->field_plus_one != step.field + 1 || spelling->is_custom != step.is_custom)
    {
      spelling->field_plus_one = step.field + 1;
      spelling->is_custom = step.is_custom;
      if (is_node)
        format_node (self, plumb_jobs_get_value (self->jobs, step.value), spelling);
      else
        spelling->symbol =
            spell (self, step.field, plumb_jobs_get_value (self->jobs, step.value), step.is_custom);
    }

  if (shows_group)
    plumb_traces_builder_add_step (self->builder, spelling->group_symbol, time);
  if (!is_node || spelling->shows_node)
    plumb_traces_builder_add_step (self->builder, spelling->symbol, time);
}

static void
add_job (SymbolMaker *self, const PlumbJob *job)
{
  const PlumbJobs *jobs = self->jobs;
  PlumbJobLabel label = { job->id_offset != PLUMB_JOB_NONE ? jobs->ids->str + job->id_offset : NULL,
                          plumb_jobs_get_value (jobs, job->site), job->flags, job->resubmitted };
  gboolean is_plain = job->first_time == PLUMB_JOB_NONE && job->flags == 0 && job->n_steps > 0;
  gpointer key = GUINT_TO_POINTER (job->first_step);
  guint32 trace = is_plain ? GPOINTER_TO_UINT (g_hash_table_lookup (self->plain_traces, key)) : 0;

  if (trace != 0)
    {
      plumb_traces_builder_repeat (self->builder, trace - 1, &label);
      return;
    }

  for (guint32 i = 0; i < job->n_steps; i++)
    add_step (self, plumb_jobs_get_step (jobs, job, i), plumb_jobs_get_time (jobs, job, i));

  trace = plumb_traces_builder_end_job (self->builder, &label);
  if (is_plain)
    g_hash_table_insert (self->plain_traces, key, GUINT_TO_POINTER (trace + 1));
}

static PlumbTraces *
trace_selected (const PlumbJobs *self,
                const PlumbPathOptions *options,
                const guint8 *selected,
                const PlumbMonitor *monitor,
                GError **error)
{
  g_autofree Spelling *spellings = g_new0 (Spelling, plumb_interner_get_length (self->values));
  g_autoptr (GHashTable) plain_traces = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (PlumbTracesBuilder) builder = plumb_traces_builder_new ();
  g_autoptr (GHashTable) public_names = plumb_public_names_new ();
  const char *stage = _ ("Tracing paths");
  SymbolMaker maker = {
    self, options, self->default_fields, builder, spellings, plain_traces, text
  };

  if (options != NULL && options->fields != 0)
    maker.fields = options->fields;

  for (guint32 i = 0; i < self->jobs->len; i++)
    {
      if (!plumb_monitor_count (monitor, stage, i, self->jobs->len, error))
        return NULL;
      if (selected[i])
        add_job (&maker, plumb_jobs_get (self, i));
    }

  plumb_public_names_add (public_names, self);
  plumb_traces_builder_set_public_names (builder, public_names);
  return plumb_traces_builder_finish (g_steal_pointer (&builder));
}

PlumbTraces *
plumb_jobs_to_traces (const PlumbJobs *self,
                      const PlumbPathOptions *options,
                      const PlumbMonitor *monitor,
                      GError **error)
{
  g_autofree guint8 *selected = plumb_jobs_select (self, options, error);

  return selected != NULL ? trace_selected (self, options, selected, monitor, error) : NULL;
}

/* Sets the name that @wanted points to to NULL once it is found. */
static void
look_for_host (const char *host, gpointer wanted)
{
  if (g_strcmp0 (host, *(const char **) wanted) == 0)
    *(const char **) wanted = NULL;
}

/* For each job, whether it has the value. A path shows only the first node of a parallel job. */
static guint8 *
find_holders (const PlumbJobs *self, PlumbField field, const char *value)
{
  guint8 *holds = g_new0 (guint8, self->jobs->len + 1);
  guint32 number;
  gboolean is_known = plumb_interner_find (self->values, value, strlen (value), &number);

  for (guint32 i = 0; is_known && i < self->jobs->len; i++)
    for (guint32 j = 0; j < plumb_jobs_get (self, i)->n_steps; j++)
      {
        PlumbStep step = plumb_jobs_get_step (self, plumb_jobs_get (self, i), j);

        holds[i] |= step.field == field && step.value == number;
      }

  for (guint32 i = 0; field == PLUMB_FIELD_NODE && i < self->attempts->len; i++)
    {
      const PlumbAttempt *attempt = plumb_jobs_get_attempt (self, i);
      const char *wanted = value;

      plumb_host_list_foreach (plumb_jobs_get_value (self, attempt->node_list), look_for_host,
                               (gpointer) &wanted);
      holds[attempt->job] |= wanted == NULL;
    }

  return holds;
}

PlumbTraces *
plumb_jobs_to_traces_of (const PlumbJobs *self,
                         const PlumbPathOptions *options,
                         PlumbField field,
                         const char *value,
                         const PlumbMonitor *monitor,
                         GError **error)
{
  g_autofree guint8 *selected = plumb_jobs_select (self, options, error);
  g_autofree guint8 *holds = find_holders (self, field, value);

  if (selected == NULL)
    return NULL;

  for (guint32 i = 0; i < self->jobs->len; i++)
    selected[i] &= holds[i];

  return trace_selected (self, options, selected, monitor, error);
}
