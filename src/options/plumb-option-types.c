/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "options/plumb-option-types.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "io/plumb-format.h"
#include "io/plumb-http-server.h"
#include "io/plumb-number.h"

#define REFUSE(error, ...)                                                                         \
  (g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, __VA_ARGS__), FALSE)

static gboolean
is_open (const PlumbOption *option, double value)
{
  return option->initial == NULL
         && (value == option->open_value || (isnan (value) && isnan (option->open_value)));
}

static gboolean
is_allowed (const PlumbOption *option, double value)
{
  return option->min == option->max || is_open (option, value)
         || (value >= option->min && value <= option->max);
}

static gboolean
parse_flag (const PlumbOption *option,
            const char *text,
            const PlumbTimeFormat *clock,
            gpointer member,
            GError **error)
{
  guint value = FALSE;

  if (text != NULL
      && !plumb_option_find_choice (PLUMB_STRINGS ("false", "true"), text, &value, error))
    return FALSE;

  *(gboolean *) member = value != 0;
  return TRUE;
}

static char *
format_flag (const PlumbOption *option, gconstpointer member)
{
  return g_strdup (*(const gboolean *) member ? "true" : "false");
}

static gboolean
parse_choice (const PlumbOption *option,
              const char *text,
              const PlumbTimeFormat *clock,
              gpointer member,
              GError **error)
{
  return plumb_option_find_choice (option->choices, text != NULL ? text : option->choices[0],
                                   member, error);
}

static char *
format_choice (const PlumbOption *option, gconstpointer member)
{
  guint index = *(const guint *) member;

  return is_open (option, index) ? NULL : g_strdup (option->choices[index]);
}

static gboolean
parse_number (const PlumbOption *option,
              const char *text,
              const PlumbTimeFormat *clock,
              gpointer member,
              GError **error)
{
  char *end = NULL;
  double value = text != NULL ? g_strtod (text, &end) : option->open_value;

  if (text != NULL && (end == text || *end != '\0' || !isfinite (value)))
    return REFUSE (error, _ ("“%s” is not a number"), text);
  if (!is_allowed (option, value))
    return REFUSE (error, _ ("It must be between %.10g and %.10g"), option->min, option->max);

  *(double *) member = value;
  return TRUE;
}

static char *
format_number (const PlumbOption *option, gconstpointer member)
{
  double value = *(const double *) member;
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return is_open (option, value) ? NULL : g_strdup (g_ascii_dtostr (text, sizeof text, value));
}

static gboolean
parse_count (const PlumbOption *option,
             const char *text,
             const PlumbTimeFormat *clock,
             gpointer member,
             GError **error)
{
  double value;

  if (!parse_number (option, text, clock, &value, error))
    return FALSE;
  if (value != floor (value) || value < 0 || value > G_MAXUINT)
    return REFUSE (error, _ ("“%s” is not a whole number"), text);

  *(guint *) member = (guint) value;
  return TRUE;
}

static char *
format_count (const PlumbOption *option, gconstpointer member)
{
  return format_number (option, &(double){ *(const guint *) member });
}

static gboolean
parse_duration (const PlumbOption *option,
                const char *text,
                const PlumbTimeFormat *clock,
                gpointer member,
                GError **error)
{
  double seconds = option->open_value;

  if (text != NULL && !plumb_duration_parse (text, &seconds, error))
    return FALSE;

  if (!is_allowed (option, seconds))
    {
      g_autofree char *min = plumb_format_duration (option->min);
      g_autofree char *max = plumb_format_duration (option->max);

      return REFUSE (error, _ ("It must be between %s and %s"), min, max);
    }

  *(double *) member = seconds;
  return TRUE;
}

static gboolean
parse_time (const PlumbOption *option,
            const char *text,
            const PlumbTimeFormat *clock,
            gpointer member,
            GError **error)
{
  double value = NAN;

  if (text == NULL)
    value = option->open_value;
  else if (clock != NULL && !plumb_time_parse (clock, text, -1, &value))
    return REFUSE (error, _ ("“%s” is not a time such as 2026-03-14 12:00, or Unix seconds"), text);
  else if (clock == NULL
           && plumb_number_parse (text, -1, PLUMB_DECIMAL_POINT, &value, NULL) != PLUMB_CELL_NUMBER)
    return REFUSE (error, _ ("“%s” is not a row number, and the rows have no times"), text);

  if (!is_allowed (option, value))
    return REFUSE (error, _ ("The time range is out of bounds"));

  *(double *) member = value;
  return TRUE;
}

static gboolean
parse_path (const PlumbOption *option,
            const char *text,
            const PlumbTimeFormat *clock,
            gpointer member,
            GError **error)
{
  char **path = member;

  g_free (*path);
  *path = text != NULL && *text != '\0' ? g_strdup (text) : NULL;
  return TRUE;
}

static gboolean
parse_text (const PlumbOption *option,
            const char *text,
            const PlumbTimeFormat *clock,
            gpointer member,
            GError **error)
{
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;

  return parse_path (option, valid, clock, member, error);
}

static gboolean
parse_address (const PlumbOption *option,
               const char *text,
               const PlumbTimeFormat *clock,
               gpointer member,
               GError **error)
{
  g_autofree char *address =
      text != NULL ? plumb_http_parse_address (text, option->address_page, error) : NULL;

  return (text == NULL || address != NULL) && parse_text (option, address, clock, member, error);
}

char *
plumb_option_format_string (const PlumbOption *option, gconstpointer member)
{
  return g_strdup (*(char *const *) member);
}

static gboolean
parse_texts (const PlumbOption *option,
             const char *text,
             const PlumbTimeFormat *clock,
             gpointer member,
             GError **error)
{
  GStrv *texts = member;
  guint length;

  if (text == NULL)
    g_clear_pointer (texts, g_strfreev);

  length = *texts != NULL ? g_strv_length (*texts) : 0;
  *texts = g_renew (char *, *texts, length + 2);
  (*texts)[length] = text != NULL ? g_utf8_make_valid (text, -1) : NULL;
  (*texts)[length + 1] = NULL;
  return TRUE;
}

static char *
format_texts (const PlumbOption *option, gconstpointer member)
{
  GStrv texts = *(const GStrv *) member;

  return texts != NULL && *texts != NULL ? g_strjoinv ("\n", texts) : NULL;
}

const PlumbOptionType plumb_option_type_flag = {
  .stored_as = PLUMB_STORED_AS_BOOLEAN,
  .parse = parse_flag,
  .format = format_flag,
};

const PlumbOptionType plumb_option_type_choice = {
  .parse = parse_choice,
  .format = format_choice,
};

const PlumbOptionType plumb_option_type_count = {
  .stored_as = PLUMB_STORED_AS_INTEGER,
  .placeholder = "N",
  .parse = parse_count,
  .format = format_count,
};

const PlumbOptionType plumb_option_type_number = {
  .stored_as = PLUMB_STORED_AS_NUMBER,
  .placeholder = "N",
  .parse = parse_number,
  .format = format_number,
};

const PlumbOptionType plumb_option_type_duration = {
  .stored_as = PLUMB_STORED_AS_NUMBER,
  .placeholder = N_ ("DURATION"),
  .parse = parse_duration,
  .format = format_number,
};

const PlumbOptionType plumb_option_type_time = {
  .stored_as = PLUMB_STORED_AS_NUMBER,
  .placeholder = N_ ("TIME"),
  .parse = parse_time,
  .format = format_number,
};

const PlumbOptionType plumb_option_type_text = {
  .placeholder = N_ ("NAME"),
  .parse = parse_text,
  .format = plumb_option_format_string,
  .copy = (GBoxedCopyFunc) g_strdup,
  .free = g_free,
};

const PlumbOptionType plumb_option_type_path = {
  .placeholder = N_ ("FILE"),
  .parse = parse_path,
  .format = plumb_option_format_string,
  .copy = (GBoxedCopyFunc) g_strdup,
  .free = g_free,
};

const PlumbOptionType plumb_option_type_address = {
  .placeholder = "URL",
  .parse = parse_address,
  .format = plumb_option_format_string,
  .copy = (GBoxedCopyFunc) g_strdup,
  .free = g_free,
};

const PlumbOptionType plumb_option_type_texts = {
  .stored_as = PLUMB_STORED_AS_STRINGS,
  .placeholder = N_ ("PATTERN"),
  .is_repeatable = TRUE,
  .parse = parse_texts,
  .format = format_texts,
  .copy = (GBoxedCopyFunc) g_strdupv,
  .free = (GDestroyNotify) g_strfreev,
};
