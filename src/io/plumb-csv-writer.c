/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-csv-writer.h"

#include <csv.h>
#include <math.h>
#include <string.h>

#include "base/plumb-safe-text.h"
#include "io/plumb-format.h"

void
plumb_csv_add_text (GString *csv, const char *text)
{
  g_autofree char *safe = NULL;
  g_autofree char *guarded = NULL;

  if (!plumb_safe_text_is_name (text, -1))
    text = safe = plumb_safe_text_dup (text, -1);
  if (*text != '\0' && strchr ("=+-@\t", *text) != NULL)
    text = guarded = g_strconcat ("'", text, NULL);

  if (strpbrk (text, ",;\t\"\n") != NULL)
    {
      gsize start = csv->len;
      gsize size = csv_write (NULL, 0, text, strlen (text));

      g_string_set_size (csv, start + size);
      csv_write (csv->str + start, size, text, strlen (text));
    }
  else
    g_string_append (csv, text);

  g_string_append_c (csv, ',');
}

void
plumb_csv_add_number (GString *csv, double value)
{
  char text[PLUMB_FORMAT_EXACT_BYTES];

  if (isfinite (value))
    g_string_append (csv, plumb_format_exact (text, value));

  g_string_append_c (csv, ',');
}

void
plumb_csv_add_time (GString *csv, double seconds)
{
  g_autofree char *text = plumb_format_rfc3339 (seconds);

  g_string_append (csv, text);
  g_string_append_c (csv, ',');
}

void
plumb_csv_end_row (GString *csv)
{
  if (csv->len > 0 && csv->str[csv->len - 1] == ',')
    g_string_truncate (csv, csv->len - 1);

  g_string_append_c (csv, '\n');
}
