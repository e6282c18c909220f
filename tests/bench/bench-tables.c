/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times each table reader on about 100 MB, beside pandas.read_csv() on the same file where the
 * system's Python has pandas. pandas is only asked to split and convert cells: it parses no time or
 * unit, and pivots nothing. Arguments choose tables by name. */

#include "config.h"

#include <glib/gstdio.h>
#include <math.h>

#include "base/plumb-init.h"
#include "metrics/import/plumb-import.h"

#define TABLE_BYTES 100000000
#define START_SECONDS 1773489600
#define N_RUNS 3

static const char peer_script[] =
    "import sys, timeit, pandas\n"
    "read = lambda: pandas.read_csv(sys.argv[1], skiprows=int(sys.argv[2]))\n"
    "print(min(timeit.repeat(read, number=1, repeat=2)))";

typedef struct
{
  const char *name;
  const char *n_annotations;
  guint n_metrics;
  void (*write_header) (GString *text, guint n_metrics);
  void (*write_step) (GString *text, guint n_metrics, GDateTime *time, GRand *random);
} Shape;

static double
draw (GRand *random)
{
  return exp (g_rand_double_range (random, 0, 12));
}

static void
append_time (GString *text, GDateTime *time, const char *format)
{
  g_autofree char *stamp = g_date_time_format (time, format);

  g_string_append (text, stamp);
}

static void
append_number (GString *text, const char *format, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (text, g_ascii_formatd (digits, sizeof digits, format, value));
}

static void
write_wide_header (GString *text, guint n_metrics)
{
  g_string_append (text, "time");
  for (guint i = 0; i < n_metrics; i++)
    g_string_append_printf (text, ",metric%u", i);
  g_string_append_c (text, '\n');
}

static void
write_row (GString *text, guint n_metrics, GDateTime *time, GRand *random, const char *format)
{
  append_time (text, time, "%FT%TZ");
  for (guint i = 0; i < n_metrics; i++)
    append_number (g_string_append_c (text, ','), format, draw (random));
  g_string_append_c (text, '\n');
}

static void
write_wide_step (GString *text, guint n_metrics, GDateTime *time, GRand *random)
{
  write_row (text, n_metrics, time, random, "%.7g");
}

static void
write_precise_step (GString *text, guint n_metrics, GDateTime *time, GRand *random)
{
  write_row (text, n_metrics, time, random, "%.17g");
}

static void
write_grafana_step (GString *text, guint n_metrics, GDateTime *time, GRand *random)
{
  static const char *const units[] = { " B", " KiB", " MiB", " GiB" };

  append_time (text, time, "%F %T");
  for (guint i = 0; i < n_metrics; i++)
    {
      append_number (g_string_append_c (text, ','), "%.3g", g_rand_double_range (random, 1, 999));
      g_string_append (text, units[g_rand_int_range (random, 0, G_N_ELEMENTS (units))]);
    }
  g_string_append (text, "\r\n");
}

static void
write_perfmon_header (GString *text, guint n_metrics)
{
  g_string_append (text, "\"(PDH-CSV 4.0) (UTC)(0)\"");
  for (guint i = 0; i < n_metrics; i++)
    g_string_append_printf (text, ",\"\\\\host\\Process(p%u)\\Working Set\"", i);
  g_string_append (text, "\r\n");
}

static void
write_perfmon_step (GString *text, guint n_metrics, GDateTime *time, GRand *random)
{
  append_time (text, time, "\"%m/%d/%Y %T.000");
  for (guint i = 0; i < n_metrics; i++)
    append_number (g_string_append (text, "\",\""), "%.9g", draw (random));
  g_string_append (text, "\"\r\n");
}

static void
write_long_header (GString *text, guint n_metrics)
{
  g_string_append (text, "timestamp,host,metric,value\n");
}

static void
write_long_step (GString *text, guint n_metrics, GDateTime *time, GRand *random)
{
  g_autofree char *stamp = g_date_time_format (time, "%FT%TZ");

  for (guint i = 0; i < n_metrics; i++)
    {
      g_string_append_printf (text, "%s,web%u,metric%u,", stamp, i / 50, i % 50);
      append_number (text, "%.7g", draw (random));
      g_string_append_c (text, '\n');
    }
}

static void
write_influx_header (GString *text, guint n_metrics)
{
  g_string_append (text, "#group,false,false,true,true,false,false,true,true,true\n"
                         "#datatype,string,long,dateTime:RFC3339,dateTime:RFC3339,dateTime:RFC3339,"
                         "double,string,string,string\n"
                         "#default,_result,,,,,,,,\n"
                         ",result,table,_start,_stop,_time,_value,_field,_measurement,host\n");
}

static void
write_influx_step (GString *text, guint n_metrics, GDateTime *time, GRand *random)
{
  g_autofree char *stamp = g_date_time_format (time, "%FT%TZ");

  for (guint i = 0; i < n_metrics; i++)
    {
      g_string_append_printf (text, ",,%u,2026-03-14T00:00:00Z,2026-04-14T00:00:00Z,%s,", i, stamp);
      append_number (text, "%.7g", draw (random));
      g_string_append_printf (text, ",field%u,cpu,web%u\n", i % 50, i / 50);
    }
}

static const Shape shapes[] = {
  { "wide", "0", 5000, write_wide_header, write_wide_step },
  { "wide-17-digits", "0", 500, write_wide_header, write_precise_step },
  { "tall", "0", 4, write_wide_header, write_wide_step },
  { "grafana-units", "0", 20, write_wide_header, write_grafana_step },
  { "perfmon", "0", 1000, write_perfmon_header, write_perfmon_step },
  { "long", "0", 1000, write_long_header, write_long_step },
  { "influx", "3", 1000, write_influx_header, write_influx_step },
};

static void
write_table (const Shape *shape, const char *path)
{
  g_autoptr (GString) text = g_string_sized_new (TABLE_BYTES);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GError) error = NULL;

  shape->write_header (text, shape->n_metrics);
  for (gint64 seconds = START_SECONDS; text->len < TABLE_BYTES; seconds += 15)
    {
      g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (seconds);

      shape->write_step (text, shape->n_metrics, time, random);
    }

  g_file_set_contents (path, text->str, (gssize) text->len, &error);
  g_assert_no_error (error);
}

static double
time_import (const Shape *shape, const char *path)
{
  const char *paths[] = { path, NULL };
  double best = INFINITY;

  for (int run = 0; run < N_RUNS; run++)
    {
      g_autoptr (GTimer) timer = g_timer_new ();
      g_autoptr (GError) error = NULL;
      g_autoptr (PlumbSamples) samples = plumb_import (paths, NULL, NULL, &error);

      best = fmin (best, g_timer_elapsed (timer, NULL));
      g_assert_no_error (error);
      g_assert_cmpuint (samples->series->len, ==, shape->n_metrics);
    }

  return best;
}

static double
time_pandas (const Shape *shape, const char *path)
{
  const char *command[] = {
    "/usr/bin/python3", "-c", peer_script, path, shape->n_annotations, NULL
  };
  g_autofree char *output = NULL;
  g_autoptr (GError) error = NULL;
  int status;

  if (!g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, NULL,
                     &status, &error)
      || !g_spawn_check_wait_status (status, &error))
    {
      g_printerr ("pandas did not run: %s\n", error->message);
      return NAN;
    }

  return g_ascii_strtod (output, NULL);
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = g_dir_make_tmp ("plumbline-bench-XXXXXX", NULL);
  g_autofree char *path = g_build_filename (folder, "table.csv", NULL);

  plumb_init ();
  g_print ("%-16s %10s %10s %7s\n", "table", "plumbline", "pandas", "ratio");

  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    if (argc == 1 || g_strv_contains ((const char *const *) argv, shapes[i].name))
      {
        double ours, theirs;

        write_table (&shapes[i], path);
        ours = time_import (&shapes[i], path);
        theirs = time_pandas (&shapes[i], path);
        g_print ("%-16s %8.3f s %8.3f s %6.1fx\n", shapes[i].name, ours, theirs, theirs / ours);
      }

  g_unlink (path);
  g_rmdir (folder);

  return 0;
}
