/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each key is removed as it is read, so that what remains is unknown. A misspelt key is an error:
 * it might have been meant to share less. */

#include "config.h"

#include "jobs/agents/plumb-site-config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "options/plumb-option-types.h"

#define LOG_GROUP_PREFIX "Log "
#define MAX_DURATION_SECONDS (3650 * 86400)
#define MAX_LOGS 1000

static const PlumbOption site_options[] = {
  { PLUMB_OPTION ("name", text, PlumbSiteConfig, name), .check_text = plumb_name_check },
  {
      PLUMB_OPTION ("window", duration, PlumbSiteConfig, window_seconds),
      .initial = "7d",
      .min = 1,
      .max = MAX_DURATION_SECONDS,
  },
  {
      PLUMB_OPTION ("interval", duration, PlumbSiteConfig, interval_seconds),
      .initial = G_STRINGIFY (PLUMB_SITE_DEFAULT_INTERVAL_SECONDS),
      .min = 1,
      .max = MAX_DURATION_SECONDS,
  },
  {
      PLUMB_OPTION ("stitch", choice, PlumbSiteConfig, stitch),
      .initial = "jobs",
      .choices = PLUMB_STRINGS ("jobs", "models"),
  },
  { PLUMB_OPTION ("state-folder", path, PlumbSiteConfig, state_folder) },
  { NULL },
};

static const PlumbOption server_options[] = {
  { PLUMB_OPTION ("user", text, PlumbServer, user) },
  { PLUMB_OPTION ("credentials-file", path, PlumbServer, credentials_file) },
  { PLUMB_OPTION ("ca-file", path, PlumbServer, ca_file) },
  { PLUMB_OPTION ("certificate-file", path, PlumbServer, certificate_file) },
  { PLUMB_OPTION ("key-file", path, PlumbServer, key_file) },
  { PLUMB_OPTION ("allow-insecure", flag, PlumbServer, allows_insecure) },
  { NULL },
};

const PlumbOptionSet plumb_site_option_set = { site_options, sizeof (PlumbSiteConfig) };
const PlumbOptionSet plumb_server_option_set = { server_options, sizeof (PlumbServer) };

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

static void
take_value (Reader *self, const char *key, const PlumbOption *option, gpointer values)
{
  g_autofree char *text =
      option->type == &plumb_option_type_path ? take_path (self, key) : take_text (self, key);
  GError *cause = NULL;

  if (text == NULL && option->type->is_repeatable)
    refuse (self, key, _ ("Each pattern needs a key of its own, such as “pattern-2”"));
  else if (!plumb_option_parse (option, values, text, NULL, &cause))
    blame (self, key, cause);
}

/* A list is given as "pattern", "pattern-2" and so on, in the order of the file. */
static void
take_list (Reader *self, const PlumbOption *option, gpointer values)
{
  g_auto (GStrv) keys = g_key_file_get_keys (self->file, self->group, NULL, NULL);

  for (char **key = keys; key != NULL && *key != NULL; key++)
    if (g_ascii_strncasecmp (*key, option->key, strlen (option->key)) == 0)
      take_value (self, *key, option, values);
}

/* Sets each option of @set, except those in @left_out, to its value in the group or its default. */
static void
take_options (Reader *self, const PlumbOptionSet *set, gpointer values, const char *const *left_out)
{
  for (const PlumbOption *option = set->options; option->key != NULL; option++)
    {
      if (left_out != NULL && g_strv_contains (left_out, option->key))
        continue;

      if (option->type->is_repeatable)
        take_list (self, option, values);
      else
        take_value (self, option->key, option, values);
    }
}

static void
read_site (Reader *self, PlumbSiteConfig *config)
{
  self->group = "Site";
  take_options (self, &plumb_site_option_set, config, NULL);
  if (config->name == NULL)
    refuse (self, "name", _ ("It is missing"));
  if (config->window_seconds < 2 * config->interval_seconds)
    refuse (self, "window", _ ("It must be at least twice the interval"));

  if (config->state_folder == NULL)
    config->state_folder =
        g_build_filename (g_get_user_state_dir (), "plumbline", "sites", config->name, NULL);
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

  take_options (self, &plumb_server_option_set, server, NULL);

  password_file = take_path (self, "password-file");
  if (password_file != NULL
      && !g_file_get_contents (password_file, &server->password, NULL, &cause))
    blame (self, "password-file", cause);
  else if (!plumb_server_check (server, &cause))
    blame (self, "server", cause);
  else if (server->password != NULL)
    server->password[strcspn (server->password, "\r\n")] = '\0';
}

static void
read_log (Reader *self, const char *group, GArray *logs)
{
  PlumbLogConfig log = { g_strdup (group + strlen (LOG_GROUP_PREFIX)) };
  GError *cause = NULL;

  self->group = group;
  if (!plumb_name_check (log.name, &cause))
    blame (self, "name", cause);
  if (logs->len == MAX_LOGS)
    blame (self, "path",
           g_error_new (PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE, _ ("A site can have at most %d logs"),
                        MAX_LOGS));

  log.path = take_path (self, "path");
  if (log.path == NULL)
    refuse (self, "path", _ ("It is missing"));

  /* A sentinel takes the site from the group "Site", and detects the encoding. */
  take_options (self, &plumb_log_option_set, &log.options, PLUMB_STRINGS ("site", "encoding"));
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
  self->group = "Sharing";
  take_options (self, &plumb_share_option_set, &config->policy, NULL);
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
  plumb_options_clear (&plumb_site_option_set, self);
  plumb_server_clear (&self->event_server);
  plumb_server_clear (&self->model_server);
  g_free (self->model_folder);
  g_array_unref (self->logs);
  g_free (self);
}
