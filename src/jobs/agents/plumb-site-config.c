/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each key is removed as it is read, so that what remains is unknown. A misspelt key is an error:
 * it might have been meant to share less. */

#include "config.h"

#include "jobs/agents/plumb-site-config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "io/plumb-format.h"

#define LOG_GROUP_PREFIX "Log "
#define DEFAULT_WINDOW_SECONDS (7 * 86400)
#define MAX_DURATION_SECONDS (3650 * 86400)
#define MAX_LOGS 1000

/* Reads one group. After a failure it goes on, and keeps the first error. */
typedef struct
{
  GKeyFile *file;
  const char *folder;
  const char *group;
  GError *error;
} Reader;

/* Takes @cause, which may be NULL. */
static void
blame (Reader *self, const char *key, GError *cause)
{
  if (cause != NULL && self->error == NULL)
    g_propagate_prefixed_error (&self->error, cause, "[%s] %s: ", self->group, key);
  else
    g_clear_error (&cause);
}

static void
refuse (Reader *self, const char *key, const char *reason)
{
  blame (self, key, g_error_new_literal (PLUMB_ERROR, PLUMB_ERROR_INVALID, reason));
}

/* As it is written, so that a pattern's backslashes need no doubling. */
static char *
take_text (Reader *self, const char *key)
{
  g_auto (GStrv) keys = g_key_file_get_keys (self->file, self->group, NULL, NULL);
  g_autofree char *text = NULL;

  for (char **given = keys; given != NULL && *given != NULL && text == NULL; given++)
    if (g_ascii_strcasecmp (*given, key) == 0)
      {
        text = g_key_file_get_value (self->file, self->group, *given, NULL);
        g_key_file_remove_key (self->file, self->group, *given, NULL);
      }

  if (text == NULL)
    return NULL;
  if (*g_strstrip (text) != '\0' && g_utf8_validate (text, -1, NULL))
    return g_steal_pointer (&text);

  refuse (self, key, _ ("It needs a value, in UTF-8"));
  return NULL;
}

static char *
take_path (Reader *self, const char *key)
{
  g_autofree char *text = take_text (self, key);

  return text != NULL ? g_canonicalize_filename (text, self->folder) : NULL;
}

static guint
take_choice (Reader *self, const char *key, const char *const *names)
{
  g_autofree char *text = take_text (self, key);
  g_autofree char *list = NULL;

  for (guint i = 0; names[i] != NULL; i++)
    if (text == NULL || g_ascii_strcasecmp (text, names[i]) == 0)
      return i;

  list = g_strjoinv (", ", (GStrv) names);
  blame (self, key, g_error_new (PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("Choose one of: %s"), list));
  return 0;
}

static double
take_duration (Reader *self, const char *key, double seconds)
{
  g_autofree char *text = take_text (self, key);
  GError *cause = NULL;

  if (text != NULL && !plumb_duration_parse (text, &seconds, &cause))
    blame (self, key, cause);
  else if (seconds < 1 || seconds > MAX_DURATION_SECONDS)
    refuse (self, key, _ ("It must lie between a second and ten years"));

  return seconds;
}

static void
check_name (Reader *self, const char *name)
{
  GError *cause = NULL;

  if (name == NULL)
    refuse (self, "name", _ ("It is missing"));
  else if (!plumb_name_check (name, &cause))
    blame (self, "name", cause);
}

static void
read_site (Reader *self, PlumbSiteConfig *config)
{
  self->group = "Site";
  config->name = take_text (self, "name");
  check_name (self, config->name);
  config->window_seconds = take_duration (self, "window", DEFAULT_WINDOW_SECONDS);
  config->interval_seconds = take_duration (self, "interval", PLUMB_SITE_DEFAULT_INTERVAL_SECONDS);
  if (config->window_seconds < 2 * config->interval_seconds)
    refuse (self, "window", _ ("It must be at least twice the interval"));

  config->stitch = take_choice (self, "stitch", (const char *const[]){ "jobs", "models", NULL });
  config->state_folder = take_path (self, "state-folder");
  if (config->state_folder == NULL)
    config->state_folder =
        g_build_filename (g_get_user_state_dir (), "plumbline", "sites", config->name, NULL);
}

static void
read_sharing (Reader *self, PlumbSharePolicy *policy)
{
  g_autofree char *fields = NULL;
  g_autofree char *min_jobs = NULL;
  guint64 number = PLUMB_SHARE_MIN_JOBS;
  GError *cause = NULL;

  self->group = "Sharing";
  fields = take_text (self, "fields");
  min_jobs = take_text (self, "min-jobs");

  policy->fields = PLUMB_FIELDS_SHAREABLE;
  if (fields != NULL && !plumb_fields_parse (fields, &policy->fields, &cause))
    blame (self, "fields", cause);
  else if (min_jobs != NULL
           && !g_ascii_string_to_unsigned (min_jobs, 10, 1, G_MAXINT, &number, &cause))
    blame (self, "min-jobs", cause);
  policy->min_jobs = number;
}

static void
read_server (Reader *self, const char *group, PlumbServer *server)
{
  g_autofree char *password_file = NULL;
  GError *cause = NULL;

  self->group = group;
  server->address = take_text (self, "server");
  if (server->address == NULL)
    return;

  server->user = take_text (self, "user");
  server->credentials_file = take_path (self, "credentials-file");
  server->ca_file = take_path (self, "ca-file");
  server->certificate_file = take_path (self, "certificate-file");
  server->key_file = take_path (self, "key-file");
  server->allows_insecure =
      take_choice (self, "allow-insecure", (const char *const[]){ "false", "true", NULL });

  password_file = take_path (self, "password-file");
  if (password_file != NULL
      && !g_file_get_contents (password_file, &server->password, NULL, &cause))
    blame (self, "password-file", cause);
  else if (!plumb_server_check (server, &cause))
    blame (self, "server", cause);
  else if (server->password != NULL)
    server->password[strcspn (server->password, "\r\n")] = '\0';
}

/* The keys "pattern", "pattern-2" and so on, in the order of the file. */
static GStrv
take_patterns (Reader *self)
{
  g_auto (GStrv) keys = g_key_file_get_keys (self->file, self->group, NULL, NULL);
  g_autoptr (GStrvBuilder) patterns = g_strv_builder_new ();

  for (char **key = keys; *key != NULL; key++)
    if (g_ascii_strncasecmp (*key, "pattern", strlen ("pattern")) == 0)
      {
        g_autofree char *pattern = take_text (self, *key);

        if (pattern != NULL)
          g_strv_builder_add (patterns, pattern);
        else
          refuse (self, *key, _ ("Each pattern needs a key of its own, such as “pattern-2”"));
      }

  return g_strv_builder_end (patterns);
}

static void
read_log (Reader *self, const char *group, GArray *logs)
{
  PlumbLogConfig log = { g_strdup (group + strlen (LOG_GROUP_PREFIX)) };

  self->group = group;
  check_name (self, log.name);
  if (logs->len == MAX_LOGS)
    blame (self, "path",
           g_error_new (PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE, _ ("A site can have at most %d logs"),
                        MAX_LOGS));

  log.path = take_path (self, "path");
  if (log.path == NULL)
    refuse (self, "path", _ ("It is missing"));

  log.options.gateway = take_text (self, "gateway");
  log.options.zone = take_text (self, "zone");
  log.options.columns = take_text (self, "columns");
  log.options.patterns = take_patterns (self);
  log.options.date_order = take_choice (self, "date-order", plumb_date_order_names);
  log.options.epoch_unit = take_choice (self, "epoch", plumb_epoch_unit_names);
  g_array_append_val (logs, log);
}

static void
clear_log (gpointer data)
{
  PlumbLogConfig *log = data;

  g_free (log->name);
  g_free (log->path);
  plumb_log_options_clear (&log->options);
}

static void
read_groups (Reader *self, PlumbSiteConfig *config)
{
  g_auto (GStrv) groups = g_key_file_get_groups (self->file, NULL);

  read_site (self, config);
  read_sharing (self, &config->policy);
  read_server (self, "Events", &config->event_server);
  read_server (self, "Models", &config->model_server);
  config->model_folder = take_path (self, "folder");
  if (config->model_folder != NULL && config->model_server.address != NULL)
    refuse (self, "folder", _ ("Give either a server or a folder"));

  for (char **group = groups; *group != NULL; group++)
    {
      g_auto (GStrv) unknown = NULL;

      if (g_str_has_prefix (*group, LOG_GROUP_PREFIX))
        read_log (self, *group, config->logs);

      self->group = *group;
      unknown = g_key_file_get_keys (self->file, *group, NULL, NULL);
      if (unknown[0] != NULL)
        refuse (self, unknown[0], _ ("This key is not known here, or is given twice"));
    }
}

PlumbSiteConfig *
plumb_site_config_load (const char *path, GError **error)
{
  g_autoptr (PlumbSiteConfig) self = g_new0 (PlumbSiteConfig, 1);
  g_autoptr (GBytes) text = plumb_input_read_text (path, NULL, error);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);
  g_autofree char *name = plumb_input_get_display_name (path);
  Reader reader = { file, folder };

  self->logs = g_array_new (FALSE, FALSE, sizeof (PlumbLogConfig));
  g_array_set_clear_func (self->logs, clear_log);

  if (text == NULL)
    return NULL;

  if (g_key_file_load_from_bytes (file, text, G_KEY_FILE_NONE, &reader.error))
    read_groups (&reader, self);
  if (reader.error == NULL)
    return g_steal_pointer (&self);

  g_propagate_prefixed_error (error, reader.error, "%s: ", name);
  return NULL;
}

void
plumb_site_config_free (PlumbSiteConfig *self)
{
  g_free (self->name);
  g_free (self->state_folder);
  plumb_server_clear (&self->event_server);
  plumb_server_clear (&self->model_server);
  g_free (self->model_folder);
  g_array_unref (self->logs);
  g_free (self);
}
