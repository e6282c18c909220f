/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-fetch-arguments.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "cli/plumb-command.h"
#include "metrics/faults/following/plumb-checkpoint.h"
#include "metrics/import/prometheus/plumb-prometheus-feed.h"
#include "metrics/import/prometheus/plumb-prometheus-keyring.h"
#include "project/plumb-state-file.h"
#include "project/prometheus/plumb-prometheus-part.h"
#include "cli/plumb-option-arguments.h"

#define PASSWORD_VARIABLE "PLUMBLINE_PROMETHEUS_PASSWORD"
#define TOKEN_VARIABLE "PLUMBLINE_PROMETHEUS_TOKEN"

/* What is caught up with is held in memory at once. */
#define MAX_RESUMED_SECONDS (6 * 3600.0)

/* The options that are not yet in their final form. */
typedef struct
{
  PlumbOptionArguments *query;
  PlumbOptionArguments *polling;
  gboolean bearer;
} Typed;

static void
clear_typed (Typed *typed)
{
  plumb_option_arguments_free (typed->query);
  plumb_option_arguments_free (typed->polling);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Typed, clear_typed)

static gboolean
is_given (const Typed *typed, const char *key)
{
  return plumb_option_arguments_get (typed->query, key) != NULL;
}

static gboolean
refuse_if (gboolean is_wrong, const char *message, GError **error)
{
  if (is_wrong)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, message);

  return !is_wrong;
}

static gboolean
read_options (PlumbFetchArguments *self,
              Typed *typed,
              GOptionContext *context,
              GStrv *words,
              GError **error)
{
  const GOptionEntry entries[] = {
    { "follow", 0, 0, G_OPTION_ARG_NONE, &self->follow, N_ ("Keep writing new samples"), NULL },
    { "resume", 0, 0, G_OPTION_ARG_FILENAME, &self->state,
      N_ ("Follow from where “detect --state” stopped, and wait for a server that is down"),
      N_ ("FILE") },
    { "password-file", 0, 0, G_OPTION_ARG_FILENAME, &self->password_file,
      N_ ("A file whose first line is the password"), N_ ("FILE") },
    { "bearer", 0, 0, G_OPTION_ARG_NONE, &typed->bearer,
      N_ ("Sign in with a token from $PLUMBLINE_PROMETHEUS_TOKEN or the keyring"), NULL },
    { "token-file", 0, 0, G_OPTION_ARG_FILENAME, &self->token_file,
      N_ ("Sign in with the token on a file’s first line"), N_ ("FILE") },
    { "project", 0, 0, G_OPTION_ARG_FILENAME, &self->project,
      N_ ("Start from the query that a project remembers"), N_ ("PROJECT") },
    { "remember", 0, 0, G_OPTION_ARG_FILENAME, &self->remember,
      N_ ("Store the query, without any secret, in a project"), N_ ("PROJECT") },
    { NULL },
  };

  plumb_output_arguments_add (&self->output, context,
                              N_ ("The file to write, instead of standard output"), N_ ("FILE"));
  return plumb_command_parse (context, entries, words, 0, 1, error)
         && refuse_if (is_given (typed, "last") && is_given (typed, "from"),
                       _ ("Give --last or --from, not both"), error)
         && refuse_if (self->state != NULL && !self->follow, _ ("--resume goes with --follow"),
                       error)
         && refuse_if (self->follow && is_given (typed, "to"),
                       _ ("Give --follow or --to, not both"), error)
         && refuse_if ((is_given (typed, "user") || self->password_file != NULL)
                           && (typed->bearer || self->token_file != NULL),
                       _ ("Give a password or a token, not both"), error);
}

static PlumbPrometheusQuery *
load_query (const char *path, GError **error)
{
  g_autoptr (PlumbState) state = plumb_state_load (path, NULL, error);

  if (state == NULL
      || !refuse_if (plumb_state_get (state, &plumb_part_prometheus_query) == NULL,
                     _ ("The project remembers no query; store one with --remember"), error))
    return NULL;

  return plumb_prometheus_query_new (plumb_state_get (state, &plumb_part_prometheus_query));
}

static gboolean
apply_server (PlumbFetchArguments *self, const Typed *typed, const char *url, GError **error)
{
  PlumbPrometheusQuery *query = self->query;
  g_autofree char *address = url != NULL ? plumb_prometheus_parse_address (url, error) : NULL;

  if (url != NULL && address == NULL)
    return FALSE;

  /* Permission to send a secret in the clear was given for one address. */
  if (address != NULL && g_strcmp0 (address, query->address) != 0)
    {
      query->allow_unencrypted = FALSE;
      g_free (query->address);
      query->address = g_steal_pointer (&address);
    }

  if (typed->bearer || self->token_file != NULL)
    query->auth = PLUMB_HTTP_AUTH_BEARER;
  else if (is_given (typed, "user") || self->password_file != NULL)
    query->auth = PLUMB_HTTP_AUTH_BASIC;

  return refuse_if (query->address == NULL, _ ("Give the server’s URL"), error);
}

/* A range that is typed replaces the whole of a stored one, and following has defaults of its own.
 */
static gboolean
apply_options (PlumbFetchArguments *self, const Typed *typed, GError **error)
{
  static const PlumbTimeFormat clock = { .epoch_unit = PLUMB_EPOCH_SECONDS };
  PlumbPrometheusQuery *query = self->query;

  if (self->follow || is_given (typed, "last") || is_given (typed, "from")
      || is_given (typed, "to"))
    query->from_seconds = query->to_seconds = NAN;

  query->totals |= is_given (typed, "replica-labels");

  plumb_options_init (&plumb_prometheus_polling_set, &self->polling, NULL);
  if (self->follow)
    query->last_seconds = PLUMB_PROMETHEUS_FOLLOW_LAST_SECONDS;
  else
    self->polling.delay_seconds = 0;

  return plumb_option_arguments_apply (typed->polling, &self->polling, NULL, error)
         && plumb_option_arguments_apply (typed->query, query, &clock, error);
}

/* A secret that was not filed for an address goes only to one that the user typed: a project from
 * someone else may name any. */
static gboolean
find_secret (PlumbFetchArguments *self, gboolean is_address_typed, GError **error)
{
  gboolean is_basic = self->query->auth == PLUMB_HTTP_AUTH_BASIC;
  const char *path = is_basic ? self->password_file : self->token_file;
  const char *variable = is_basic ? PASSWORD_VARIABLE : TOKEN_VARIABLE;

  if (self->query->auth == PLUMB_HTTP_AUTH_NONE)
    return TRUE;

  if (is_address_typed && !plumb_command_read_secret (path, variable, &self->secret, error))
    return FALSE;

  if (self->secret == NULL)
    self->secret = plumb_prometheus_keyring_look_up (self->query, NULL);

  return refuse_if (
      self->secret == NULL,
      !is_address_typed
          ? _ ("The keyring has no password or token for the project’s server. To use "
               "one from a file or the environment, also give the server’s URL")
      : is_basic ? _ ("Give the password with --password-file or in PLUMBLINE_PROMETHEUS_PASSWORD")
                 : _ ("Give the token with --token-file or in PLUMBLINE_PROMETHEUS_TOKEN"),
      error);
}

/* The usual range before the follower's place is fetched again, since the first answer must not be
 * empty. The follower ignores it. */
static gboolean
resume (PlumbFetchArguments *self, GError **error)
{
  GError *failure = NULL;
  g_autoptr (PlumbCheckpoint) checkpoint =
      self->state != NULL ? plumb_checkpoint_read (self->state, &failure) : NULL;
  double now_seconds = (double) g_get_real_time () / G_USEC_PER_SEC;

  if (checkpoint != NULL && isnan (self->query->from_seconds)
      && checkpoint->time_seconds < now_seconds)
    self->query->from_seconds = fmax (checkpoint->time_seconds, now_seconds - MAX_RESUMED_SECONDS)
                                - self->query->last_seconds;

  return plumb_json_check (failure, error);
}

gboolean
plumb_fetch_arguments_parse (PlumbFetchArguments *self,
                             GOptionContext *context,
                             GStrv *words,
                             GError **error)
{
  g_auto (Typed) typed = { NULL };

  typed.query = plumb_option_arguments_add (context, &plumb_prometheus_option_set);
  typed.polling = plumb_option_arguments_add (context, &plumb_prometheus_polling_set);

  if (!read_options (self, &typed, context, words, error))
    return FALSE;

  self->query =
      self->project != NULL ? load_query (self->project, error) : plumb_prometheus_query_new (NULL);
  if (self->query == NULL)
    return FALSE;

  return apply_server (self, &typed, (*words)[0], error) && apply_options (self, &typed, error)
         && resume (self, error) && find_secret (self, (*words)[0] != NULL, error);
}

void
plumb_fetch_arguments_clear (PlumbFetchArguments *self)
{
  g_clear_pointer (&self->query, plumb_prometheus_query_unref);
  g_free (self->secret);
  plumb_output_arguments_clear (&self->output);
  g_free (self->project);
  g_free (self->remember);
  g_free (self->password_file);
  g_free (self->token_file);
  g_free (self->state);
}
