/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Loading a configuration contacts nobody. */

#include "config.h"

#include "jobs/agents/plumb-site-config.h"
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

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/config/checks", test_checks);
  g_test_add_func ("/config/shipped", test_shipped);

  return g_test_run ();
}
