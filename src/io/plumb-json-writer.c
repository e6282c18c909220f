/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-json-writer.h"

#include <math.h>
#include <string.h>
#include <yajl/yajl_gen.h>

#include "io/plumb-format.h"

/* Whole numbers below this are exact as doubles. */
#define LARGEST_EXACT_INTEGER 0x1p53

struct _PlumbJsonWriter
{
  yajl_gen generator;
  GString *text;
};

/* YAJL's own buffer does not check its allocations. */
static void
append (void *user_data, const char *text, size_t length)
{
  g_string_append_len (user_data, text, (gssize) length);
}

/* YAJL refuses only what would not be JSON, such as a member without a key. */
static void
check (yajl_gen_status status)
{
  g_return_if_fail (status == yajl_gen_status_ok);
}

static yajl_gen_status
write_string (yajl_gen generator, const char *value)
{
  g_autofree char *mended =
      g_utf8_validate (value, -1, NULL) ? NULL : g_utf8_make_valid (value, -1);
  const char *text = mended != NULL ? mended : value;

  return yajl_gen_string (generator, (const guchar *) text, strlen (text));
}

/* yajl_gen_double() would write twenty digits, and the locale's decimal mark. */
static yajl_gen_status
write_number (yajl_gen generator, const char *digits)
{
  return yajl_gen_number (generator, digits, strlen (digits));
}

static yajl_gen
begin_value (PlumbJsonWriter *self, const char *key)
{
  if (key != NULL)
    check (write_string (self->generator, key));

  return self->generator;
}

PlumbJsonWriter *
plumb_json_writer_new (void)
{
  PlumbJsonWriter *self = g_new (PlumbJsonWriter, 1);

  self->text = g_string_new (NULL);
  self->generator = yajl_gen_alloc (NULL);
  yajl_gen_config (self->generator, yajl_gen_print_callback, append, self->text);

  return self;
}

void
plumb_json_writer_free (PlumbJsonWriter *self)
{
  yajl_gen_free (self->generator);
  g_string_free (self->text, TRUE);
  g_free (self);
}

const char *
plumb_json_writer_get_text (const PlumbJsonWriter *self, gsize *length)
{
  if (length != NULL)
    *length = self->text->len;

  return self->text->str;
}

void
plumb_json_begin_object (PlumbJsonWriter *self, const char *key)
{
  check (yajl_gen_map_open (begin_value (self, key)));
}

void
plumb_json_end_object (PlumbJsonWriter *self)
{
  check (yajl_gen_map_close (self->generator));
}

void
plumb_json_begin_array (PlumbJsonWriter *self, const char *key)
{
  check (yajl_gen_array_open (begin_value (self, key)));
}

void
plumb_json_end_array (PlumbJsonWriter *self)
{
  check (yajl_gen_array_close (self->generator));
}

void
plumb_json_add_string (PlumbJsonWriter *self, const char *key, const char *value)
{
  yajl_gen generator = begin_value (self, key);

  check (value != NULL ? write_string (generator, value) : yajl_gen_null (generator));
}

void
plumb_json_add_double (PlumbJsonWriter *self, const char *key, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (!isfinite (value))
    {
      plumb_json_add_string (self, key, NULL);
    }
  else if (fabs (value) < LARGEST_EXACT_INTEGER && value == trunc (value))
    {
      plumb_json_add_int (self, key, (gint64) value);
    }
  else
    {
      /* 17 digits always read back exactly, but would turn 0.9 into 0.90000000000000002. */
      g_ascii_dtostr (digits, sizeof digits, value);
      if (strstr (digits, "000000") != NULL || strstr (digits, "999999") != NULL)
        {
          char shorter[G_ASCII_DTOSTR_BUF_SIZE];

          g_ascii_formatd (shorter, sizeof shorter, "%.15g", value);
          if (g_ascii_strtod (shorter, NULL) == value)
            g_strlcpy (digits, shorter, sizeof digits);
        }

      /* json-glib reads bare digits as an integer, which would overflow. */
      if (strpbrk (digits, ".e") == NULL)
        g_strlcat (digits, ".0", sizeof digits);
      check (write_number (begin_value (self, key), digits));
    }
}

void
plumb_json_add_int (PlumbJsonWriter *self, const char *key, gint64 value)
{
  check (yajl_gen_integer (begin_value (self, key), value));
}

void
plumb_json_add_boolean (PlumbJsonWriter *self, const char *key, gboolean value)
{
  check (yajl_gen_bool (begin_value (self, key), value));
}

void
plumb_json_add_strings (PlumbJsonWriter *self,
                        const char *key,
                        const char *const *values,
                        guint n_values)
{
  plumb_json_begin_array (self, key);
  for (guint i = 0; i < n_values; i++)
    plumb_json_add_string (self, NULL, values[i]);
  plumb_json_end_array (self);
}

void
plumb_json_add_samples (PlumbJsonWriter *self,
                        const char *key,
                        const double *values,
                        gsize n_values)
{
  char buffer[PLUMB_FORMAT_EXACT_BYTES];

  plumb_json_begin_array (self, key);
  for (gsize i = 0; i < n_values; i++)
    check (isfinite (values[i])
               ? write_number (self->generator, plumb_format_exact (buffer, values[i]))
               : yajl_gen_null (self->generator));
  plumb_json_end_array (self);
}
