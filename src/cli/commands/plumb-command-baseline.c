/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "cli/plumb-commands.h"
#include "cli/plumb-fault-arguments.h"
#include "cli/plumb-option-arguments.h"
#include "present/text/plumb-baseline-entries.h"

typedef struct
{
  GStrv ranges, cuts, accepts, forgets;
  GStrv mutes, relation, unmutes;
  GStrv notes;
  char *cause, *remedy;
  gboolean restores, as_json;
} Request;

typedef gboolean (*PeriodFunc) (PlumbFaultArguments *input,
                                const Request *request,
                                PlumbPeriod period,
                                GError **error);

static void
request_clear (Request *self)
{
  GStrv lists[] = { self->ranges, self->cuts,     self->accepts, self->forgets,
                    self->mutes,  self->relation, self->unmutes, self->notes };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    g_strfreev (lists[i]);

  g_free (self->cause);
  g_free (self->remedy);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static gboolean
take (PlumbFaultArguments *input, const PlumbPart *part, gpointer value)
{
  if (value != NULL)
    plumb_state_take (input->state, part, value);

  return value != NULL;
}

static gboolean
choose (PlumbFaultArguments *input, const Request *request, PlumbPeriod period, GError **error)
{
  return take (input, &plumb_part_prepare_options,
               plumb_baseline_choose (plumb_state_get (input->state, &plumb_part_prepare_options),
                                      plumb_state_get (input->state, &plumb_part_samples), period,
                                      error));
}

static gboolean
cut (PlumbFaultArguments *input, const Request *request, PlumbPeriod period, GError **error)
{
  return take (input, &plumb_part_prepare_options,
               plumb_baseline_cut (plumb_state_get (input->state, &plumb_part_prepare_options),
                                   plumb_state_get (input->state, &plumb_part_samples), period,
                                   error));
}

static gboolean
accept_period (PlumbFaultArguments *input,
               const Request *request,
               PlumbPeriod period,
               GError **error)
{
  const PlumbRecipe *recipe = plumb_fault_arguments_settle (input, &plumb_part_recipe, error);
  g_autoptr (PlumbSamples) samples =
      recipe != NULL ? plumb_fault_arguments_read (input, error) : NULL;

  return samples != NULL
         && take (input, &plumb_part_accepted,
                  plumb_baseline_accept (plumb_state_get (input->state, &plumb_part_accepted),
                                         samples, recipe, period, error));
}

static gboolean
note (PlumbFaultArguments *input, const Request *request, PlumbPeriod period, GError **error)
{
  PlumbWatch *watch = plumb_fault_arguments_settle (input, &plumb_part_watch, error);
  g_autoptr (PlumbTable) table =
      watch != NULL ? plumb_fault_arguments_prepare (input, error) : NULL;
  g_autoptr (PlumbDetection) detection =
      table != NULL
          ? plumb_detect (watch, table, input->files[0] != NULL ? input->files[0] : input->path,
                          plumb_command_get_monitor (), error)
          : NULL;

  if (detection == NULL)
    return FALSE;

  /* Where incidents overlap, a time picks the one that began last, so that each can be picked by
   * its start. */
  for (guint i = detection->incidents->len; i-- > 0;)
    {
      const PlumbIncident *incident = detection->incidents->pdata[i];

      if (plumb_periods_overlap (period,
                                 (PlumbPeriod){ incident->start_seconds, incident->end_seconds }))
        return take (input, &plumb_part_incident_notes,
                     plumb_incident_notes_write (
                         plumb_state_get (input->state, &plumb_part_incident_notes), watch,
                         incident, request->cause != NULL ? request->cause : "",
                         request->remedy != NULL ? request->remedy : ""));
    }

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("%s has no incident at that time"),
               detection->source);

  return FALSE;
}

static void
revoke_entry (PlumbFaultArguments *input, const PlumbBaselineEntry *entry)
{
  const PlumbPart *part;
  gpointer value = plumb_baseline_entry_revoke (entry, input->state, &part);

  plumb_state_take (input->state, part, value);
}

static gboolean
forget (PlumbFaultArguments *input, const Request *request, PlumbPeriod period, GError **error)
{
  g_autoptr (GArray) entries = plumb_baseline_list_entries (input->state, NULL);

  for (guint i = 0; i < entries->len; i++)
    {
      const PlumbBaselineEntry *entry = &g_array_index (entries, PlumbBaselineEntry, i);

      if ((entry->kind == PLUMB_ENTRY_CUT || entry->kind == PLUMB_ENTRY_ACCEPTED)
          && plumb_periods_overlap (entry->period, period))
        revoke_entry (input, entry);
    }

  return TRUE;
}

static gboolean
apply_periods (PlumbFaultArguments *input,
               const Request *request,
               gboolean *has_changed,
               GError **error)
{
  const struct
  {
    const char *option;
    GStrv values;
    PeriodFunc func;
  } options[] = {
    { "--forget", request->forgets, forget },
    { "--range", request->ranges, choose },
    { "--cut", request->cuts, cut },
    { "--note", request->notes, note },
    { "--accept", request->accepts, accept_period },
  };
  PlumbPeriod period;

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    for (char **value = options[i].values; value != NULL && *value != NULL; value++)
      {
        if (!plumb_fault_arguments_parse_period (input, options[i].option, *value, &period, error)
            || !options[i].func (input, request, period, error))
          return FALSE;

        *has_changed = TRUE;
      }

  return TRUE;
}

/* The data that is being checked may have pods that came after the baseline. */
static gboolean
matches_a_metric (PlumbFaultArguments *input, const PlumbTable *baseline, const char *pattern)
{
  g_autoptr (PlumbTable) checked = NULL;

  if (plumb_mutes_count_matches (pattern, baseline) > 0)
    return TRUE;

  checked = plumb_fault_arguments_prepare (input, NULL);

  return checked != NULL && plumb_mutes_count_matches (pattern, checked) > 0;
}

static gboolean
mute (PlumbFaultArguments *input, const char *const *names, GError **error)
{
  const PlumbTable *table = plumb_fault_arguments_settle (input, &plumb_part_table, error);

  if (table == NULL)
    return FALSE;

  for (const char *const *name = names; *name != NULL; name++)
    if (names[1] == NULL ? !matches_a_metric (input, table, *name)
                         : plumb_table_find (table, *name) == PLUMB_NO_METRIC)
      {
        g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("%s has no metric “%s”"),
                     input->path, *name);
        return FALSE;
      }

  return take (input, &plumb_part_mutes,
               plumb_mutes_change (plumb_state_get (input->state, &plumb_part_mutes), names, TRUE));
}

static gboolean
is_unmuted (const PlumbBaselineEntry *entry, GStrv unmutes)
{
  for (char **name = unmutes; entry->metrics != NULL && name != NULL && *name != NULL; name++)
    if (g_strv_contains ((const char *const *) entry->metrics, *name))
      return TRUE;

  return FALSE;
}

static gboolean
apply_names (PlumbFaultArguments *input,
             const Request *request,
             gboolean *has_changed,
             GError **error)
{
  g_autoptr (GArray) entries = plumb_baseline_list_entries (input->state, NULL);

  *has_changed |= request->mutes != NULL || request->relation != NULL;

  for (guint i = 0; i < entries->len; i++)
    {
      const PlumbBaselineEntry *entry = &g_array_index (entries, PlumbBaselineEntry, i);

      if (is_unmuted (entry, request->unmutes)
          || (request->restores && entry->kind == PLUMB_ENTRY_RETIRED))
        {
          revoke_entry (input, entry);
          *has_changed = TRUE;
        }
    }

  for (char **name = request->mutes; name != NULL && *name != NULL; name++)
    if (!mute (input, (const char *[]){ *name, NULL }, error))
      return FALSE;

  return request->relation == NULL || mute (input, (const char *const *) request->relation, error);
}

static gboolean
check_request (const Request *request, GError **error)
{
  const char *problem = NULL;

  if (request->relation != NULL && g_strv_length (request->relation) < 2)
    problem = _ ("Give --mute-relation once for each member of the relation");
  else if ((request->notes == NULL) != (request->cause == NULL && request->remedy == NULL))
    problem = _ ("--note goes with --cause or --remedy");

  if (problem != NULL)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, problem);

  return problem == NULL;
}

static gboolean
apply_sensitivity (PlumbFaultArguments *input,
                   const PlumbOptionArguments *typed,
                   gboolean *has_changed,
                   GError **error)
{
  PlumbWatchOptions *options;

  if (plumb_option_arguments_get (typed, "false-incidents") == NULL)
    return TRUE;

  options = plumb_watch_options_new (NULL);
  *has_changed = take (input, &plumb_part_watch_options, options);

  return plumb_option_arguments_apply (typed, options, NULL, error);
}

static void
print_json (const GArray *entries, double false_incidents)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_json_begin_array (json, "changes");
  for (guint i = 0; i < entries->len; i++)
    {
      const PlumbBaselineEntry *entry = &g_array_index (entries, PlumbBaselineEntry, i);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "kind", plumb_entry_kind_names[entry->kind]);

      if (entry->kind == PLUMB_ENTRY_MUTE)
        plumb_json_add_strings (json, "metrics", (const char *const *) entry->metrics,
                                g_strv_length (entry->metrics));
      else if (entry->kind != PLUMB_ENTRY_RETIRED)
        {
          plumb_json_add_double (json, "from", entry->period.from_seconds);
          plumb_json_add_double (json, "to", entry->period.to_seconds);
        }

      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
  plumb_json_add_double (json, "false_incidents", false_incidents);
  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

static void
print_text (const GArray *entries, double false_incidents)
{
  for (guint i = 0; i < entries->len; i++)
    plumb_command_print ("%s: %s\n", g_array_index (entries, PlumbBaselineEntry, i).title,
                         g_array_index (entries, PlumbBaselineEntry, i).detail);

  if (entries->len == 0)
    plumb_command_print (_ ("All the project’s data counts as normal, and nothing is muted.\n"));

  plumb_command_print (_ ("False incidents to accept in a month: %g\n"), false_incidents);
}

PlumbExit
plumb_command_baseline (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (Request) request = { NULL };
  g_autoptr (PlumbOptionArguments) typed =
      plumb_option_arguments_add (context, &plumb_watch_option_set);
  const GOptionEntry options[] = {
    { "range", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request.ranges,
      N_ ("Learn again, from this period only"), N_ ("FROM..TO") },
    { "cut", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request.cuts,
      N_ ("Learn again, without this outage"), N_ ("FROM..TO") },
    { "accept", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request.accepts,
      N_ ("Take this period of the files for the new normal"), N_ ("FROM..TO") },
    { "forget", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request.forgets,
      N_ ("Take back the cuts and accepted periods here"), N_ ("FROM..TO") },
    { "mute", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request.mutes,
      N_ ("Stop watching a metric, or all that match * and ?"), N_ ("NAME") },
    { "mute-relation", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request.relation,
      N_ ("Stop watching one relation; give this once for each member"), N_ ("NAME") },
    { "unmute", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request.unmutes,
      N_ ("Watch a metric and its relations again"), N_ ("NAME") },
    { "restore", 0, 0, G_OPTION_ARG_NONE, &request.restores,
      N_ ("Bring back the invariants that were retired or disabled"), NULL },
    { "note", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request.notes,
      N_ ("Write a note on the files’ incident at this time"), N_ ("TIME") },
    { "cause", 0, 0, G_OPTION_ARG_STRING, &request.cause, N_ ("The note’s cause"), N_ ("TEXT") },
    { "remedy", 0, 0, G_OPTION_ARG_STRING, &request.remedy, N_ ("The note’s remedy"), N_ ("TEXT") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &request.as_json, N_ ("Print JSON"), NULL },
    { NULL },
  };
  g_autoptr (PlumbFaultArguments) input =
      plumb_fault_arguments_new (context, options, arguments, FALSE, error);
  g_autoptr (GArray) entries = NULL;
  g_autoptr (PlumbWatchOptions) chosen = NULL;
  gboolean has_changed = FALSE;

  if (input == NULL || !plumb_fault_arguments_load (input, error)
      || !check_request (&request, error) || !apply_periods (input, &request, &has_changed, error)
      || !apply_names (input, &request, &has_changed, error)
      || !apply_sensitivity (input, typed, &has_changed, error))
    return PLUMB_EXIT_FAILED;

  if (has_changed
      && (plumb_fault_arguments_settle (input, &plumb_part_network, error) == NULL
          || !plumb_fault_arguments_save (input, error)))
    return PLUMB_EXIT_FAILED;

  entries = plumb_baseline_list_entries (input->state, NULL);
  chosen = plumb_watch_options_new (plumb_state_get (input->state, &plumb_part_watch_options));
  (request.as_json ? print_json : print_text) (entries, chosen->false_incidents);

  return PLUMB_EXIT_DONE;
}
