/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/plumb-commands.h"
#include "cli/plumb-fetch-arguments.h"
#include "io/plumb-format.h"
#include "io/plumb-output.h"
#include "metrics/faults/incidents/plumb-splice.h"
#include "metrics/import/prometheus/plumb-prometheus-client.h"
#include "metrics/import/prometheus/plumb-prometheus-feed.h"
#include "metrics/series/plumb-samples-json.h"
#include "metrics/series/plumb-spacing.h"
#include "project/plumb-state-file.h"
#include "project/prometheus/plumb-prometheus-part.h"

#define SAMPLES_PER_LINE 100000

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FILE, fclose)

static gboolean
is_standard_output (const char *path)
{
  return path == NULL || g_str_equal (path, "-");
}

/* Whether @path is an empty file, or one that an earlier fetch wrote. */
static gboolean
check_output (PlumbFetchArguments *options, GError **error)
{
  const char *candidates[] = { options->project,    options->remember, options->password_file,
                               options->token_file, options->state,    options->query->ca_file };
  const char *inputs[G_N_ELEMENTS (candidates) + 1] = { NULL };
  guint n_inputs = 0;

  if (is_standard_output (options->output.path))
    return TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (candidates); i++)
    if (candidates[i] != NULL)
      inputs[n_inputs++] = candidates[i];

  return plumb_output_arguments_check (&options->output, PLUMB_OUTPUT_FETCH, inputs, error);
}

static gboolean
write_text (FILE *stream, const GString *text, GError **error)
{
  if (stream != NULL && fwrite (text->str, 1, text->len, stream) == text->len
      && fflush (stream) == 0)
    return TRUE;

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (errno),
               _ ("Could not write the result: %s"), g_strerror (errno));

  return FALSE;
}

/* A follower takes lines of a limited length, so a long range is cut into several. */
static void
append_lines (GString *text, const PlumbSamples *samples)
{
  double first, last;
  gsize n_samples = 0, n_lines;

  for (guint i = 0; i < samples->series->len; i++)
    n_samples += plumb_series_get_length (plumb_samples_get (samples, i));

  n_lines = 1 + n_samples / SAMPLES_PER_LINE;
  plumb_spacing_get_span (samples, &first, &last);

  for (gsize i = 0; i < n_lines; i++)
    {
      double from = first + (last - first) * i / n_lines;
      double end = i + 1 < n_lines ? first + (last - first) * (i + 1) / n_lines : INFINITY;
      g_autoptr (PlumbSamples) slice =
          plumb_samples_excerpt (samples, from, nextafter (end, -INFINITY));

      if (i == 0)
        g_ptr_array_extend (slice->notes, samples->notes, (GCopyFunc) (GCallback) g_strdup, NULL);
      plumb_samples_json_append (text, slice);
    }
}

static gboolean
write_first (const PlumbSamples *samples, PlumbFetchArguments *options, GError **error)
{
  g_autoptr (GString) text = g_string_new (PLUMB_SAMPLES_JSON_HEADER);
  PlumbOutputArguments *output = &options->output;

  (options->follow ? append_lines : plumb_samples_json_append) (text, samples);

  return is_standard_output (output->path)
             ? write_text (stdout, text, error)
             : plumb_output_replace_version (output->path, &output->tag, text->str, text->len,
                                             error);
}

static gboolean
write_more (const PlumbSamples *samples, const char *path, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (FILE) file = NULL;

  append_lines (text, samples);
  if (is_standard_output (path))
    return write_text (stdout, text, error);

  file = fopen (path, "ae");

  return write_text (file, text, error);
}

static void
print_notes (const PlumbSamples *samples)
{
  for (guint i = 0; i < samples->notes->len; i++)
    plumb_command_note ("%s", (const char *) g_ptr_array_index (samples->notes, i));
}

static void
print_summary (const PlumbSamples *samples)
{
  double first_seconds, last_seconds;
  g_autofree char *first = NULL;
  g_autofree char *last = NULL;

  plumb_spacing_get_span (samples, &first_seconds, &last_seconds);
  first = plumb_format_time (first_seconds);
  last = plumb_format_time (last_seconds);
  plumb_command_note (ngettext ("Fetched %u metric, from %s to %s.",
                                "Fetched %u metrics, from %s to %s.", samples->series->len),
                      samples->series->len, first, last);
}

static gboolean
remember_query (PlumbPrometheusQuery *query, const char *path, GError **error)
{
  PlumbFileTag tag = plumb_file_tag_of_path (path);
  g_autoptr (PlumbState) state = plumb_state_load (path, NULL, error);

  if (state == NULL)
    return FALSE;

  plumb_state_take (state, &plumb_part_prometheus_query, plumb_prometheus_query_ref (query));

  return plumb_state_save_version (state, path, &tag, NULL, error);
}

static gboolean
may_pass (const GError *error)
{
  return g_error_matches (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_UNREACHABLE)
         || g_error_matches (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_TIMED_OUT)
         || g_error_matches (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_BUSY);
}

static gboolean
follow_once (PlumbPrometheusFeed *feed, const char *path, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (PlumbSamples) samples = plumb_prometheus_feed_read (feed, NULL, &cause);

  if (may_pass (cause))
    {
      plumb_command_note (_ ("%s; asking again later."), cause->message);
      return TRUE;
    }

  if (samples == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }

  print_notes (samples);

  return samples->series->len == 0 || write_more (samples, path, error);
}

/* A service must outlast a server that is down when it starts, so that its follower can alert. */
static PlumbSamples *
read_first (PlumbPrometheusFeed *feed, const PlumbFetchArguments *options, GError **error)
{
  do
    {
      g_autoptr (GError) cause = NULL;
      PlumbSamples *samples =
          plumb_prometheus_feed_read (feed, plumb_command_get_monitor (), &cause);

      if (samples != NULL)
        return samples;

      if (options->state == NULL || !may_pass (cause))
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return NULL;
        }

      plumb_command_note (_ ("%s; asking again later."), cause->message);
    }
  while (plumb_prometheus_wait (options->polling.interval_seconds, NULL, error));

  return NULL;
}

PlumbExit
plumb_command_fetch (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (PlumbFetchArguments) options = { NULL };
  g_autoptr (PlumbPrometheusFeed) feed = NULL;
  g_autoptr (PlumbSamples) samples = NULL;

  if (!plumb_fetch_arguments_parse (&options, context, arguments, error)
      || !check_output (&options, error))
    return PLUMB_EXIT_FAILED;

  feed = plumb_prometheus_feed_new (options.query, options.secret, options.polling.delay_seconds,
                                    error);
  if (feed == NULL || (samples = read_first (feed, &options, error)) == NULL)
    return PLUMB_EXIT_FAILED;

  print_notes (samples);
  if (!write_first (samples, &options, error))
    return PLUMB_EXIT_FAILED;

  print_summary (samples);
  if (options.remember != NULL && !remember_query (options.query, options.remember, error))
    return PLUMB_EXIT_FAILED;

  if (!options.follow)
    return PLUMB_EXIT_DONE;

  g_clear_pointer (&samples, plumb_samples_unref);
  while (plumb_prometheus_wait (options.polling.interval_seconds, NULL, error))
    if (!follow_once (feed, options.output.path, error))
      break;

  return PLUMB_EXIT_FAILED;
}
