/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times the readers of system tools, JSON and workbooks, each beside what a Python user would run
 * on the same file. Those peers only split and convert cells: they parse no time and pivot nothing.
 * Arguments choose formats by name. */

#include "config.h"

#include <glib/gstdio.h>
#include <math.h>

#include "base/plumb-init.h"
#include "io/plumb-json-reader.h"
#include "metrics/import/plumb-import.h"
#include "support/plumb-test-workbook.h"

#define TEXT_BYTES 100000000
#define SHEET_BYTES 20000000
#define N_CPUS 16
#define N_COLUMNS 40
#define N_POINTS 10000
#define N_RUNS 3

typedef struct
{
  const char *name;
  const char *head;
  void (*write_step) (GString *text, guint step, GDateTime *time);
  const char *peer;
} Format;

static void
append_values (GString *text, guint n_values, const char *before, const char *after)
{
  for (guint i = 0; i < n_values; i++)
    g_string_append_printf (text, "%s%d.%02d%s", before, g_random_int_range (0, 1000),
                            g_random_int_range (0, 100), after);
}

static void
append_names (GString *text, const char *before, const char *after)
{
  for (guint i = 0; i < N_COLUMNS; i++)
    g_string_append_printf (text, "%sm%u%s", before, i, after);
}

static void
write_sadf (GString *text, guint step, GDateTime *time)
{
  g_autofree char *stamp = g_date_time_format (time, "%F %T UTC");

  for (guint cpu = 0; cpu < N_CPUS; cpu++)
    {
      g_string_append_printf (text, "host;1;%s;%u", stamp, cpu);
      append_values (text, 6, ";", "");
      g_string_append_c (text, '\n');
    }
}

static void
write_sar (GString *text, guint step, GDateTime *time)
{
  g_autofree char *stamp = g_date_time_format (time, "%T");

  for (guint cpu = 0; cpu < N_CPUS; cpu++)
    {
      g_string_append_printf (text, "%s %10u", stamp, cpu);
      append_values (text, 6, "    ", "");
      g_string_append_c (text, '\n');
    }
}

static void
write_vmstat (GString *text, guint step, GDateTime *time)
{
  g_autofree char *stamp = g_date_time_format (time, " %F %T\n");

  for (int i = 0; i < 17; i++)
    g_string_append_printf (text, " %4d", g_random_int_range (0, i < 12 ? 10000 : 100));
  g_string_append (text, stamp);
}

static void
write_nmon (GString *text, guint step, GDateTime *time)
{
  g_autofree char *stamp = g_date_time_format (time, "%T,%d-MAR-%Y");

  g_string_append_printf (text, "ZZZZ,T%04u,%s\n", step, stamp);
  for (guint section = 0; section < N_CPUS; section++)
    {
      if (step == 0)
        {
          g_string_append_printf (text, "S%u,Title", section);
          append_names (text, ",", "");
        }
      g_string_append_printf (text, "%sS%u,T%04u", step == 0 ? "\n" : "", section, step);
      append_values (text, N_COLUMNS, ",", "");
      g_string_append_c (text, '\n');
    }
}

static void
write_dstat (GString *text, guint step, GDateTime *time)
{
  g_autofree char *stamp = g_date_time_format (time, "\n%d-%m %T");

  if (step == 0)
    append_names (text, ",", "");
  append_values (g_string_append (text, stamp), N_COLUMNS, ",", "");
}

static void
write_prometheus (GString *text, guint step, GDateTime *time)
{
  g_string_append_printf (text, "%s{\"metric\":{\"__name__\":\"m%u\"},\"values\":[",
                          step > 0 ? "," : "", step);
  for (int i = 0; i < N_POINTS; i++)
    {
      g_string_append_printf (text, "%s[%d", i > 0 ? "," : "", 1773489600 + 15 * i);
      append_values (text, 1, ",\"", "\"]");
    }
  g_string_append (text, text->len + 2 < TEXT_BYTES ? "]}" : "]}]}}");
}

static void
write_xlsx (GString *text, guint step, GDateTime *time)
{
  if (step == 0)
    {
      append_names (text, "<c t='inlineStr'><is><t>", "</t></is></c>");
      g_string_append (text, "</row>");
    }

  g_string_append_printf (text, "<row><c" PLUMB_STYLE_DATE_TIME "><v>%u.%02u</v></c>",
                          46095 + step / 100, step % 100);
  append_values (text, N_COLUMNS, "<c><v>", "</v></c>");
  g_string_append (text, "</row>");
}

static const Format formats[] = {
  { "sadf", "# hostname;interval;timestamp;CPU;%user;%nice;%system;%iowait;%steal;%idle\n",
    write_sadf, "pandas.read_csv(path, sep=';')" },
  { "sar", "Linux 6.1.0 (h) 2026-03-01\n00:00:00 CPU %user %nice %system %iowait %steal %idle\n",
    write_sar, "pandas.read_csv(path, sep=r'\\s+', skiprows=1)" },
  { "vmstat", "procs\nr b swpd free buff cache si so bi bo in cs us sy id wa st UTC\n",
    write_vmstat, "pandas.read_csv(path, sep=r'\\s+', skiprows=2)" },
  { "nmon", "AAA,host,h\n", write_nmon,
    "pandas.read_csv(path, skiprows=35, names=range(42), comment='Z')" },
  { "dstat", "Cmdline:,dstat,Date:,01 Mar 2026 00:00:00 UTC\nsystem\ntime", write_dstat,
    "pandas.read_csv(path, skiprows=2)" },
  { "prometheus", "{\"data\":{\"resultType\":\"matrix\",\"result\":[", write_prometheus,
    "json.load(open(path))" },
  { "xlsx", "<row><c t='s'><v>0</v></c>", write_xlsx,
    "pandas.read_excel(path, engine='openpyxl')" },
};

static GBytes *
generate (const Format *format)
{
  gboolean is_workbook = format->write_step == write_xlsx;
  g_autoptr (GDateTime) start = g_date_time_new_utc (2026, 3, 1, 0, 0, 0);
  g_autoptr (GString) text = g_string_new (format->head);

  for (guint step = 0; text->len < (is_workbook ? SHEET_BYTES : TEXT_BYTES); step++)
    {
      g_autoptr (GDateTime) time = g_date_time_add_seconds (start, step);

      format->write_step (text, step, time);
    }

  return is_workbook ? plumb_test_workbook (FALSE, (const char *[]){ text->str, NULL })
                     : g_string_free_to_bytes (g_steal_pointer (&text));
}

/* NaN where Python lacks the library. */
static double
time_peer (const Format *format, const char *path)
{
  g_autofree char *script =
      g_strdup_printf ("import json, pandas, sys, timeit\npath = sys.argv[1]\n"
                       "print(min(timeit.repeat(lambda: %s, number=1, repeat=2)))",
                       format->peer);
  g_autoptr (GSubprocess) python =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, "/usr/bin/python3", "-W", "ignore",
                        "-c", script, path, NULL);
  g_autofree char *output = NULL;

  return python != NULL && g_subprocess_communicate_utf8 (python, NULL, NULL, &output, NULL, NULL)
                 && *output != '\0'
             ? g_ascii_strtod (output, NULL)
             : NAN;
}

static void
time_json_glib (GBytes *content)
{
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (JsonObject) tree =
      plumb_json_parse (g_bytes_get_data (content, NULL), g_bytes_get_size (content), NULL);

  g_print ("json-glib builds its tree of that answer in %.2f s\n", g_timer_elapsed (timer, NULL));
}

static void
measure (const Format *format, const char *path, gboolean asks_json_glib)
{
  g_autoptr (GBytes) content = generate (format);
  double seconds = INFINITY, peer_seconds;

  g_assert_true (g_file_set_contents (path, g_bytes_get_data (content, NULL),
                                      (gssize) g_bytes_get_size (content), NULL));
  for (int i = 0; i < N_RUNS; i++)
    {
      gint64 start_usec = g_get_monotonic_time ();
      g_autoptr (GError) error = NULL;
      g_autoptr (PlumbSamples) samples =
          plumb_import ((const char *[]){ path, NULL }, NULL, NULL, &error);

      g_assert_no_error (error);
      seconds = MIN (seconds, (double) (g_get_monotonic_time () - start_usec) / G_USEC_PER_SEC);
    }

  peer_seconds = time_peer (format, path);
  g_print ("%-11s %5.0f MB %6.2f s   peer %6.2f s   %5.1f times as fast\n", format->name,
           (double) g_bytes_get_size (content) / 1e6, seconds, peer_seconds,
           peer_seconds / seconds);
  if (asks_json_glib && format->write_step == write_prometheus)
    time_json_glib (content);
}

int
main (int argc, char **argv)
{
  const char *const *chosen = (const char *const *) argv + 1;
  g_autofree char *path = NULL;

  plumb_init ();
  g_random_set_seed (1);
  g_close (g_file_open_tmp ("plumbline-bench-XXXXXX", &path, NULL), NULL);

  /* json-glib needs gigabytes for that answer, so it runs only when it is named too. */
  for (const Format *format = formats; format < formats + G_N_ELEMENTS (formats); format++)
    if (argc == 1 || g_strv_contains (chosen, format->name))
      measure (format, path, g_strv_contains (chosen, "json-glib"));

  return g_unlink (path);
}
