/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-fetch-arguments.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "cli/plumb-command.h"
#include "io/plumb-format.h"
#include "metrics/import/prometheus/plumb-prometheus-feed.h"
#include "metrics/import/prometheus/plumb-prometheus-keyring.h"
#include "project/plumb-state-file.h"
#include "project/prometheus/plumb-prometheus-part.h"

#define PASSWORD_VARIABLE "PLUMBLINE_PROMETHEUS_PASSWORD"
#define TOKEN_VARIABLE "PLUMBLINE_PROMETHEUS_TOKEN"
#define MIN_INTERVAL_SECONDS 0.1
#define MAX_INTERVAL_SECONDS 86400.0

/* The options that are not yet in their final form. */
typedef struct
{
  GStrv expressions;
  char *last, *from, *to, *step;
  char *interval, *delay, *timeout;
  char *user, *tenant;
  gboolean bearer, allow_unencrypted;
} Typed;

static void
clear_typed (Typed *typed)
{
  char *texts[] = { typed->last,  typed->from,    typed->to,   typed->step,  typed->interval,
                    typed->delay, typed->timeout, typed->user, typed->tenant };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
  g_strfreev (typed->expressions);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Typed, clear_typed)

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
    { "query", 'q', 0, G_OPTION_ARG_STRING_ARRAY, &typed->expressions,
      N_ ("A selector or other PromQL; may be repeated"), N_ ("SELECTOR") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output,
      N_ ("The file to write, instead of standard output"), N_ ("FILE") },
    { "force", 0, 0, G_OPTION_ARG_NONE, &self->force, N_ ("Replace any file of that name"), NULL },
    { "last", 0, 0, G_OPTION_ARG_STRING, &typed->last,
      N_ ("The length of the range (6h; 15m with --follow)"), N_ ("DURATION") },
    { "from", 0, 0, G_OPTION_ARG_STRING, &typed->from, N_ ("The start of the range"), N_ ("TIME") },
    { "to", 0, 0, G_OPTION_ARG_STRING, &typed->to, N_ ("The end of the range (now)"), N_ ("TIME") },
    { "step", 0, 0, G_OPTION_ARG_STRING, &typed->step,
      N_ ("One sample this often, instead of every scrape"), N_ ("DURATION") },
    { "follow", 0, 0, G_OPTION_ARG_NONE, &self->follow, N_ ("Keep writing new samples"), NULL },
    { "interval", 0, 0, G_OPTION_ARG_STRING, &typed->interval,
      N_ ("How often to ask when following (15s)"), N_ ("DURATION") },
    { "delay", 0, 0, G_OPTION_ARG_STRING, &typed->delay,
      N_ ("How long to wait for scrapes to finish when following (10s)"), N_ ("DURATION") },
    { "user", 0, 0, G_OPTION_ARG_STRING, &typed->user,
      N_ ("Sign in with a password from --password-file, "
          "$PLUMBLINE_PROMETHEUS_PASSWORD or the keyring"),
      N_ ("NAME") },
    { "password-file", 0, 0, G_OPTION_ARG_FILENAME, &self->password_file,
      N_ ("A file whose first line is the password"), N_ ("FILE") },
    { "bearer", 0, 0, G_OPTION_ARG_NONE, &typed->bearer,
      N_ ("Sign in with a token from $PLUMBLINE_PROMETHEUS_TOKEN or the keyring"), NULL },
    { "token-file", 0, 0, G_OPTION_ARG_FILENAME, &self->token_file,
      N_ ("Sign in with the token on a file’s first line"), N_ ("FILE") },
    { "allow-unencrypted", 0, 0, G_OPTION_ARG_NONE, &typed->allow_unencrypted,
      N_ ("Send the password or token over plain HTTP"), NULL },
    { "ca-file", 0, 0, G_OPTION_ARG_FILENAME, &self->ca_file,
      N_ ("Trust the certificate authorities in this PEM file"), N_ ("FILE") },
    { "tenant", 0, 0, G_OPTION_ARG_STRING, &typed->tenant, N_ ("Send this as X-Scope-OrgID"),
      N_ ("ID") },
    { "timeout", 0, 0, G_OPTION_ARG_STRING, &typed->timeout,
      N_ ("How long to wait for each answer (2m)"), N_ ("DURATION") },
    { "project", 0, 0, G_OPTION_ARG_FILENAME, &self->project,
      N_ ("Start from the query that a project remembers"), N_ ("PROJECT") },
    { "remember", 0, 0, G_OPTION_ARG_FILENAME, &self->remember,
      N_ ("Store the query, without any secret, in a project"), N_ ("PROJECT") },
    { NULL },
  };

  return plumb_command_parse (context, entries, words, 0, 1, error)
         && refuse_if (typed->last != NULL && typed->from != NULL,
                       _ ("Give --last or --from, not both"), error)
         && refuse_if (self->follow && typed->to != NULL, _ ("Give --follow or --to, not both"),
                       error)
         && refuse_if ((typed->user != NULL || self->password_file != NULL)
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

static void
override (char **member, const char *value)
{
  if (value == NULL)
    return;

  g_free (*member);
  *member = g_strdup (value);
}

static gboolean
apply_server (PlumbFetchArguments *self, const Typed *typed, const char *url, GError **error)
{
  PlumbPrometheusQuery *query = self->query;
  g_autofree char *address = NULL;
  g_autofree char *ca_file = NULL;
  double timeout_seconds = query->timeout_seconds;

  if ((url != NULL && (address = plumb_prometheus_parse_address (url, error)) == NULL)
      || (typed->timeout != NULL
          && !plumb_duration_parse (typed->timeout, &timeout_seconds, error)))
    return FALSE;

  if (self->ca_file != NULL)
    ca_file = g_canonicalize_filename (self->ca_file, NULL);

  /* Permission to send a secret unencrypted was given for one address only. */
  if (address != NULL && g_strcmp0 (address, query->address) != 0)
    query->allow_unencrypted = FALSE;

  override (&query->address, address);
  override (&query->user, typed->user);
  override (&query->tenant, typed->tenant);
  override (&query->ca_file, ca_file);
  query->allow_unencrypted |= typed->allow_unencrypted;
  query->timeout_seconds = (guint) MIN (ceil (timeout_seconds), G_MAXINT);

  if (typed->bearer || self->token_file != NULL)
    query->auth = PLUMB_PROMETHEUS_AUTH_BEARER;
  else if (typed->user != NULL || self->password_file != NULL)
    query->auth = PLUMB_PROMETHEUS_AUTH_BASIC;

  return TRUE;
}

static gboolean
apply_duration (const char *text, double *seconds, GError **error)
{
  return text == NULL || plumb_duration_parse (text, seconds, error);
}

static gboolean
apply_range (PlumbFetchArguments *self, const Typed *typed, GError **error)
{
  PlumbPrometheusQuery *query = self->query;

  if (self->follow || typed->last != NULL || typed->from != NULL || typed->to != NULL)
    query->from_seconds = query->to_seconds = NAN;

  if (self->follow)
    {
      query->last_seconds = PLUMB_PROMETHEUS_FOLLOW_LAST_SECONDS;
      self->delay_seconds = PLUMB_PROMETHEUS_DEFAULT_DELAY_SECONDS;
    }
  self->interval_seconds = PLUMB_PROMETHEUS_DEFAULT_INTERVAL_SECONDS;

  return apply_duration (typed->last, &query->last_seconds, error)
         && apply_duration (typed->step, &query->step_seconds, error)
         && apply_duration (typed->interval, &self->interval_seconds, error)
         && apply_duration (typed->delay, &self->delay_seconds, error)
         && (typed->from == NULL
             || plumb_prometheus_parse_time (typed->from, &query->from_seconds, error))
         && (typed->to == NULL
             || plumb_prometheus_parse_time (typed->to, &query->to_seconds, error))
         && refuse_if (self->interval_seconds < MIN_INTERVAL_SECONDS
                           || self->interval_seconds > MAX_INTERVAL_SECONDS,
                       _ ("The interval must be between 100 ms and a day"), error);
}

/* A secret that was not filed for an address goes only to one that the user typed: a project from
 * someone else may name any. */
static gboolean
find_secret (PlumbFetchArguments *self, gboolean is_address_typed, GError **error)
{
  gboolean is_basic = self->query->auth == PLUMB_PROMETHEUS_AUTH_BASIC;
  const char *path = is_basic ? self->password_file : self->token_file;
  const char *variable = g_getenv (is_basic ? PASSWORD_VARIABLE : TOKEN_VARIABLE);

  if (self->query->auth == PLUMB_PROMETHEUS_AUTH_NONE)
    return TRUE;

  if (is_address_typed && path != NULL)
    {
      if (!g_file_get_contents (path, &self->secret, NULL, error))
        return FALSE;

      self->secret[strcspn (self->secret, "\r\n")] = '\0';
      return TRUE;
    }

  self->secret = is_address_typed && variable != NULL
                     ? g_strdup (variable)
                     : plumb_prometheus_keyring_look_up (self->query, NULL);

  return refuse_if (
      self->secret == NULL,
      !is_address_typed
          ? _ ("The keyring has no password or token for the project’s server. To use "
               "one from a file or the environment, also give the server’s URL")
      : is_basic ? _ ("Give the password with --password-file or in PLUMBLINE_PROMETHEUS_PASSWORD")
                 : _ ("Give the token with --token-file or in PLUMBLINE_PROMETHEUS_TOKEN"),
      error);
}

gboolean
plumb_fetch_arguments_parse (PlumbFetchArguments *self,
                             GOptionContext *context,
                             GStrv *words,
                             GError **error)
{
  g_auto (Typed) typed = { NULL };

  if (!read_options (self, &typed, context, words, error))
    return FALSE;

  self->query =
      self->project != NULL ? load_query (self->project, error) : plumb_prometheus_query_new (NULL);
  if (self->query == NULL)
    return FALSE;

  if (typed.expressions != NULL)
    {
      g_strfreev (self->query->expressions);
      self->query->expressions = g_steal_pointer (&typed.expressions);
    }

  return apply_server (self, &typed, (*words)[0], error) && apply_range (self, &typed, error)
         && refuse_if (self->query->address == NULL, _ ("Give the server’s URL"), error)
         && refuse_if (self->query->expressions == NULL,
                       _ ("Name the metrics to fetch, as in --query '{job=\"node\"}'"), error)
         && plumb_prometheus_query_check (self->query, error)
         && find_secret (self, (*words)[0] != NULL, error);
}

void
plumb_fetch_arguments_clear (PlumbFetchArguments *self)
{
  g_clear_pointer (&self->query, plumb_prometheus_query_unref);
  g_free (self->secret);
  g_free (self->output);
  g_free (self->project);
  g_free (self->remember);
  g_free (self->password_file);
  g_free (self->token_file);
  g_free (self->ca_file);
}
