/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Windows Performance Monitor and esxtop. The first cell names the zone, as in
 * "(PDH-CSV 4.0) (India Standard Time)(-330)", where UTC is the local time plus that many minutes.
 */

#include "config.h"

#include <glib/gi18n.h>

#include "metrics/import/exports/plumb-export-readers.h"
#include "metrics/import/sheets/plumb-sheet.h"

#define MAX_TITLE_BYTES 4096
#define MAX_CORNER_BYTES 200
#define MAX_BIAS_MINUTES (14 * 60)

/* The header's first cell, even if a title has been put above it. */
static const char *
find_corner (const char *text, gsize length)
{
  const char *corner = g_strstr_len (text, (gssize) MIN (length, MAX_TITLE_BYTES), "(PDH-");

  return corner == text || (corner != NULL && strchr ("\"\r\n", corner[-1]) != NULL) ? corner
                                                                                     : NULL;
}

static gboolean
recognise (const char *text, gsize length)
{
  return find_corner (text, length) != NULL;
}

/* Returns NULL where the cell names no offset, as happens in some languages. */
static GTimeZone *
read_zone (const PlumbReading *reading)
{
  const char *start = find_corner (reading->text, reading->length);
  g_autofree char *corner =
      g_strndup (start, MIN (reading->text + reading->length - start, MAX_CORNER_BYTES));
  const char *bias;
  gint64 minutes;
  char *end;

  corner[strcspn (corner, "\\\r\n")] = '\0';
  bias = g_strrstr (corner, ")(");
  if (bias == NULL)
    return NULL;

  minutes = g_ascii_strtoll (bias + 2, &end, 10);
  if (end == bias + 2 || *end != ')' || minutes < -MAX_BIAS_MINUTES || minutes > MAX_BIAS_MINUTES)
    return NULL;

  return minutes == 0 ? g_time_zone_new_utc () : g_time_zone_new_offset ((int) (-60 * minutes));
}

static gboolean
read_perfmon (PlumbReading *reading, GError **error)
{
  static const char *const no_labels[] = { NULL };
  PlumbDialect dialect = {
    .date_order = PLUMB_DATE_ORDER_MDY,
    .decimal_mark = PLUMB_DECIMAL_POINT,

    .labels = no_labels,
  };

  if (reading->options->time.zone == NULL)
    reading->options->time.zone = read_zone (reading);

  return plumb_sheet_read (reading, reading->text, reading->length, &dialect, error);
}

const PlumbReader plumb_reader_perfmon = { N_ ("Performance Monitor or esxtop log"), FALSE,
                                           recognise, read_perfmon };
