/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/plumb-read-file.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "base/plumb-safe-text.h"
#include "io/plumb-encoding.h"
#include "metrics/import/exports/plumb-export-readers.h"
#include "metrics/import/load-tests/plumb-load-test-readers.h"
#include "metrics/import/prometheus/plumb-reader-prometheus.h"
#include "metrics/import/reading/plumb-names.h"
#include "metrics/import/sheets/plumb-table-readers.h"
#include "metrics/import/system-tools/plumb-tool-readers.h"
#include "metrics/import/xlsx/plumb-reader-xlsx.h"

#define BINARY_PROBE_BYTES 4096

/* In the order in which they are asked. The last takes any text. */
static const PlumbReader *const READERS[] = {
  &plumb_reader_unreadable,  &plumb_reader_xlsx,       &plumb_reader_fetched,
  &plumb_reader_prometheus,  &plumb_reader_cloudwatch, &plumb_reader_sadf_json,
  &plumb_reader_k6_json,     &plumb_reader_docker,     &plumb_reader_other_json,
  &plumb_reader_sadf,        &plumb_reader_nmon,       &plumb_reader_dstat,
  &plumb_reader_vmstat,      &plumb_reader_iostat,     &plumb_reader_unreadable_text,
  &plumb_reader_sar,         &plumb_reader_jmeter,     &plumb_reader_k6,
  &plumb_reader_archive,     &plumb_reader_perfmon,    &plumb_reader_influx,
  &plumb_reader_old_grafana, &plumb_reader_table,
};

static const PlumbReader *
find_reader (const PlumbInput *input, gboolean is_binary)
{
  gsize length;
  const char *text = g_bytes_get_data (input->bytes, &length);

  for (gsize i = 0; length > 0 && i < G_N_ELEMENTS (READERS); i++)
    if (READERS[i]->is_binary == is_binary && READERS[i]->recognise (text, length))
      return READERS[i];

  return NULL;
}

static const PlumbReader *
choose_reader (PlumbReading *self, PlumbInput *input, const PlumbMonitor *monitor, GError **error)
{
  const PlumbReader *reader = find_reader (input, TRUE);
  gsize length;
  const char *text;

  if (reader != NULL)
    return reader;

  self->relevant |= 1 << PLUMB_IMPORT_OPTION_ENCODING;
  if (!plumb_input_decode (input, self->options->encoding, monitor, error))
    return NULL;

  self->encoding = g_strdup (input->encoding);
  text = g_bytes_get_data (input->bytes, &length);
  if (length == 0)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE, _ ("%s: The file is empty"),
                 input->name);
  else if (memchr (text, '\0', MIN (length, BINARY_PROBE_BYTES)) != NULL)
    {
      plumb_encoding_fail (error);
      g_prefix_error (error, "%s: ", input->name);
    }
  else
    reader = find_reader (input, FALSE);

  return reader;
}

/* Takes @name, which may be NULL. */
static char *
make_safe (char *name)
{
  g_autofree char *unsafe = NULL;

  if (name == NULL || plumb_safe_text_is_name (name, -1))
    return name;

  unsafe = name;

  return plumb_safe_text_dup_name (unsafe, -1);
}

static void
select_series (PlumbReading *self)
{
  g_autoptr (PlumbNames) names = plumb_names_new ();
  GArray *all = self->samples->series;
  guint n_kept = 0;

  for (guint i = 0; i < all->len; i++)
    {
      PlumbSeries *series = &g_array_index (all, PlumbSeries, i);
      PlumbSeries moved;

      series->name = plumb_names_claim (names, make_safe (series->name));
      series->unit = make_safe (series->unit);
      if (plumb_series_get_length (series) == 0
          || !plumb_import_options_wants (self->options, series->name))
        continue;

      moved = *series;
      *series = g_array_index (all, PlumbSeries, n_kept);
      g_array_index (all, PlumbSeries, n_kept++) = moved;
    }

  g_array_set_size (all, n_kept);
}

/* A file of many blocks would say the same of each. */
static void
drop_repeated_notes (PlumbSamples *samples)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) notes = samples->notes;

  samples->notes = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < notes->len; i++)
    if (g_hash_table_add (seen, notes->pdata[i]))
      g_ptr_array_add (samples->notes, plumb_safe_text_dup_name (notes->pdata[i], -1));
}

static gboolean
finish (PlumbReading *self, GError **error)
{
  const PlumbImportOptions *options = self->options;
  gboolean has_choices = *options->included != NULL || *options->excluded != NULL
                         || g_hash_table_size (options->left_out) > 0;
  const GPtrArray *notes;

  select_series (self);
  drop_repeated_notes (self->samples);
  notes = self->samples->notes;

  if (self->samples->series->len > PLUMB_MAX_METRICS)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                   _ ("There are more than %u metrics; choose some of them"), PLUMB_MAX_METRICS);
      plumb_error_add_option (error, "include", NULL);
    }
  else if (self->samples->series->len == 0 && !has_choices && notes->len > 0)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE, _ ("It holds no values. %s"),
                 (const char *) notes->pdata[notes->len - 1]);
  else if (self->samples->series->len == 0)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                         has_choices ? _ ("None of its metrics is among those chosen")
                                     : _ ("It holds no values"));
  else
    return TRUE;

  return FALSE;
}

static gboolean
check_followed (const PlumbReading *self, const PlumbReader *reader, GError **error)
{
  if (!reader->needs_whole_file || !self->options->is_followed)
    return TRUE;

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_FAILED,
               _ ("This format cannot be followed: %s. Check the file once it is complete"),
               self->format);

  return FALSE;
}

/* Returns FALSE, since the reading has failed. */
static gboolean
note_question (PlumbReading *self, GError **error)
{
  if (error != NULL)
    self->question = plumb_import_option_find_question (*error);

  return FALSE;
}

gboolean
plumb_reading_run (PlumbReading *self,
                   PlumbInput *input,
                   const PlumbMonitor *monitor,
                   GError **error)
{
  const PlumbReader *reader = choose_reader (self, input, monitor, error);
  gboolean is_read;

  if (reader == NULL)
    return note_question (self, error);

  self->input = input;
  self->text = g_bytes_get_data (input->bytes, &self->length);
  self->monitor = monitor;
  self->format = _ (reader->name);
  g_ptr_array_add (self->samples->sources, g_strdup (input->name));

  is_read =
      check_followed (self, reader, error) && reader->read (self, error) && finish (self, error);
  if (self->options->time.zone != NULL)
    plumb_reading_keep_zone (self, self->options->time.zone);
  if (!is_read && error != NULL)
    {
      (*error)->message = make_safe ((*error)->message);
      g_prefix_error (error, "%s: ", input->name);
    }

  self->input = NULL;
  self->text = NULL;
  self->monitor = NULL;

  return is_read || note_question (self, error);
}
