/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Loading a configuration contacts nobody. */

#include "config.h"

#include "jobs/agents/plumb-site-config.h"
#include "metrics/faults/alerts/plumb-alert-options.h"
#include "support/plumb-test-cli.h"

#define SITE "[Site]\nname=north\n"
#define LOGIN "user=north\npassword-file=password\n"

static void
test_checks (void)
{
  static const struct
  {
    const char *text;
    const char *cause; /* NULL if it is sound. */
  } cases[] = {
    { SITE "[Models]\nserver=nats://127.0.0.1:4222" },
    { SITE "[Models]\nserver=nats://[::1]" },
    { "\xef\xbb\xbf[Site]\r\nname=north\r\n" },
    { SITE "[Models]\nServer = nats://localhost" },
    { SITE "[Models]\nserver=tls://hub.example\n" LOGIN },
    { SITE "[Models]\nserver=tls://hub.example\ncredentials-file=north.creds" },
    { SITE "[Models]\nserver=nats://hub.example\nallow-insecure=true" },
    { SITE "[Models]\nserver=nats://hub.example\n" LOGIN, "tls://" },
    { SITE "[Events]\nserver=nats://127.0.0.1.example\n" LOGIN, "tls://" },
    { SITE "[Events]\nserver=tls://hub.example", "needs credentials" },
    { SITE "[Models]\nserver=nats://localhost,hub.example", "HOST:PORT" },
    { SITE "[Models]\nserver=tls://north:hidden@hub.example", "apart from the address" },
    { SITE "[Models]\nserver=nats://localhost\nuser=north", "go together" },
    { SITE "[Models]\nserver=nats://localhost\nfolder=models", "either" },
    { SITE "[Sharing]\nmin_jobs=50", "[Sharing] min_jobs" },
    { SITE "[Shareing]\nmin-jobs=50", "[Shareing] min-jobs" },
    { SITE "[Sharing]\nmin-jobs=0", "[Sharing] min-jobs" },
    { SITE "[Sharing]\nfields=", "[Sharing] fields" },
    { SITE "[Sharing]\nfields=colour", "colour" },
    { SITE "window=soon", "[Site] window" },
    { SITE "[Log a.>]\npath=log", "cannot be a name" },
    { SITE "[Log a]\nzone=UTC", "[Log a] path" },
    { SITE "[Log a]\npath=log\npattern=a\npattern=b", "key of its own" },
    { "[Site]\nname=../north", "cannot be a name" },
    { "", "[Site] name" },
  };

  g_free (plumb_test_file ("password", "hidden\n"));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = plumb_test_file ("site.conf", cases[i].text);
      g_autoptr (GError) error = NULL;
      g_autoptr (PlumbSiteConfig) config = plumb_site_config_load (path, &error);

      g_test_message ("%zu: %s", i, error != NULL ? error->message : "sound");
      g_assert_true ((config != NULL) == (cases[i].cause == NULL));
      if (cases[i].cause != NULL)
        {
          g_assert_nonnull (strstr (error->message, cases[i].cause));
          g_assert_null (strstr (error->message, "hidden"));
        }
    }
}

static void
test_shipped (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "../data/agents/site.conf", NULL);
  g_autoptr (PlumbSiteConfig) config = plumb_site_config_load (path, NULL);

  g_assert_null (config->event_server.address);
  g_assert_null (config->model_server.address);
  g_assert_cmpuint (config->policy.fields, ==, PLUMB_FIELDS_SHAREABLE);
  g_assert_cmpuint (config->policy.min_jobs, ==, 5);
  g_assert_cmpuint (config->logs->len, ==, 1);
}

/* A shipped sample with the settings that it comments out put in force. */
static char *
enable_sample (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "../data", name, NULL);
  g_autoptr (GRegex) comment =
      g_regex_new ("^# ?(?=\\[\\w+\\]$|[\\w-]+=)", G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return g_regex_replace_literal (comment, text, -1, 0, "", 0, NULL);
}

static void
test_sample_servers (gconstpointer name)
{
  g_autofree char *text = enable_sample (name);
  g_autofree char *path = plumb_test_file ("sample.conf", text);
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbSiteConfig) config = NULL;

  g_free (plumb_test_file ("north.password", "p1"));
  g_free (plumb_test_file ("operator.password", "p2"));
  config = plumb_site_config_load (path, &error);
  g_assert_no_error (error);
  g_assert_nonnull (config->model_server.address);
}

/* Each line of an environment file is a comment or sets a variable. An empty one gets @filler. */
static GStrv
parse_environment (const char *text, const char *filler)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GStrvBuilder) environment = g_strv_builder_new ();

  for (char **line = lines; *line != NULL; line++)
    if (**line != '#' && **line != '\0')
      {
        g_autofree char *setting =
            g_strconcat (*line, g_str_has_suffix (*line, "=") ? filler : NULL, NULL);

        g_assert_true (g_regex_match_simple ("^[A-Z_]+=[^\"'\\\\]*$", *line, 0, 0));
        g_strv_builder_add (environment, setting);
      }

  return g_strv_builder_end (environment);
}

/* The server only checks its configuration, and listens nowhere. */
static gboolean
does_server_accept (const char *text, const char *filler)
{
  g_autofree char *path =
      g_test_build_filename (G_TEST_DIST, "../data/agents/nats-server.conf", NULL);
  const char *argv[] = { "nats-server", "-t", "-c", path, NULL };
  g_auto (GStrv) environment = g_environ_setenv (
      parse_environment (text, filler), "PLUMBLINE_STORE", "/var/lib/plumbline-nats", TRUE);
  int status;

  g_assert_true (
      g_spawn_sync (NULL, (char **) argv, environment,
                    G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                    NULL, NULL, NULL, NULL, &status, NULL));
  return status == 0;
}

static void
test_sample_nats_environment (void)
{
  g_autofree char *path =
      g_test_build_filename (G_TEST_DIST, "../data/agents/nats-server.env", NULL);
  g_autofree char *enabled = enable_sample ("agents/nats-server.env");
  g_autofree char *shipped = NULL;

  g_assert_true (g_file_get_contents (path, &shipped, NULL, NULL));
  g_assert_false (does_server_accept (shipped, NULL));
  g_assert_true (does_server_accept (enabled, "p0123456789abcdef"));
}

static void
test_sample_detect_environment (void)
{
  g_autofree char *text = enable_sample ("detect/detect.env");
  g_auto (GStrv) environment = parse_environment (text, NULL);
  g_auto (GStrv) words = g_strsplit (g_environ_getenv (environment, "DETECT_OPTIONS"), " ", -1);
  PlumbAlertOptions options;

  g_assert_nonnull (g_environ_getenv (environment, "PROJECT"));
  g_assert_nonnull (g_environ_getenv (environment, "FILE"));
  g_assert_nonnull (g_environ_getenv (environment, "FETCH_OPTIONS"));

  plumb_options_init (&plumb_alert_option_set, &options, NULL);
  for (char **word = words; *word != NULL; word += 2)
    g_assert_true (plumb_option_parse (plumb_option_set_find (&plumb_alert_option_set, word[0] + 2),
                                       &options, word[1], NULL, NULL));
  g_assert_true (plumb_options_check (&plumb_alert_option_set, &options, NULL));
  plumb_alert_options_clear (&options);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/config/checks", test_checks);
  g_test_add_func ("/config/shipped", test_shipped);
  g_test_add_data_func ("/config/samples/site", "agents/site.conf", test_sample_servers);
  g_test_add_data_func ("/config/samples/operator", "agents/operator.conf", test_sample_servers);
  g_test_add_func ("/config/samples/nats-environment", test_sample_nats_environment);
  g_test_add_func ("/config/samples/detect-environment", test_sample_detect_environment);

  return g_test_run ();
}
