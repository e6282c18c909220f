/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Whichever report of progress it comes after, cancelling ends the import with that error. */

#include "config.h"

#include "metrics/import/plumb-import.h"
#include "support/plumb-test-cli.h"

#define NOON 1773489600
#define FILE_BYTES (3 << 19)

typedef struct
{
  const char *name;
  const char *start;
  const char *before_time, *after_time;
  const char *end;
} Format;

typedef struct
{
  GCancellable *cancellable;
  int n_reports_left;
} Countdown;

static const Format formats[] = {
  { "wide", "time,a,b", "\n", ",1.5,2.5", "\n" },
  { "long", "time,host,metric,value", "\n", ",web1,load,1.5", "\n" },
  { "latin",
    "time,Gr\xf6\xdf"
    "e der \xdc"
    "bertragung",
    "\n", ",1.5", "\n" },
  { "sadf", "# hostname;interval;timestamp;tps", "\nh;1;", ";1.5", "\n" },
  { "json", "{\"data\":{\"resultType\":\"matrix\",\"result\":[{\"metric\":{},\"values\":[[0,\"1\"]",
    ",[", ",\"1.5\"]", "]}]}}" },
};

static void
count_down (const char *stage, double fraction, gpointer user_data)
{
  Countdown *countdown = user_data;

  if (g_atomic_int_dec_and_test (&countdown->n_reports_left))
    g_cancellable_cancel (countdown->cancellable);
}

static void
test_format (gconstpointer data)
{
  const Format *format = data;
  g_autoptr (GString) text = g_string_new (format->start);
  g_autofree char *path = NULL;

  /* The times are out of order, so that they get sorted. */
  for (int row = 0; text->len < FILE_BYTES; row++)
    g_string_append_printf (text, "%s%d%s", format->before_time, NOON + (row ^ 64),
                            format->after_time);
  path = plumb_test_file ("a", g_string_append (text, format->end)->str);

  for (int n_reports = 1;; n_reports += 1 + n_reports / 2)
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      g_autoptr (GError) error = NULL;
      Countdown countdown = { cancellable, n_reports };
      g_autoptr (PlumbSamples) samples =
          plumb_import ((const char *[]){ path, path, NULL }, NULL,
                        &(PlumbMonitor){ cancellable, count_down, &countdown }, &error);

      if (!g_cancellable_is_cancelled (cancellable))
        {
          g_assert_no_error (error);
          g_assert_cmpint (n_reports, >, 2);
          return;
        }

      g_assert_null (samples);
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autofree char *path = g_strconcat ("/import-cancel/", formats[i].name, NULL);

      g_test_add_data_func (path, &formats[i], test_format);
    }

  return g_test_run ();
}
