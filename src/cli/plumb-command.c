/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-command.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "base/plumb-safe-text.h"
#include "present/tables/plumb-listing-writers.h"
#include "options/plumb-option.h"

#define PROGRESS_INTERVAL_USEC (G_USEC_PER_SEC / 5)
#define ERASE_LINE "\r\033[K"

/* The mutex guards both, since progress comes from any thread. */
static GMutex progress_mutex;
static gint64 progress_due_usec;
static gboolean progress_is_shown;

static void
show_progress (const char *stage, double fraction, gpointer user_data)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&progress_mutex);
  gint64 now = g_get_monotonic_time ();

  if (now < progress_due_usec)
    return;

  /* Work that is over quickly shows nothing. */
  if (progress_due_usec != 0)
    {
      g_fprintf (stderr, ERASE_LINE "%s… %.0f%%", stage, 100 * fraction);
      progress_is_shown = TRUE;
    }
  progress_due_usec = now + PROGRESS_INTERVAL_USEC;
}

static void
erase_progress (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&progress_mutex);

  if (progress_is_shown)
    fputs (ERASE_LINE, stderr);
  progress_is_shown = FALSE;
}

/* Users' names must not be able to steer the terminal. */
static void print_text (FILE *stream, const char *format, va_list arguments) G_GNUC_PRINTF (2, 0);

static void
print_text (FILE *stream, const char *format, va_list arguments)
{
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  g_autofree char *safe = plumb_safe_text_dup (text, -1);

  erase_progress ();
  fputs (safe, stream);
}

gboolean
plumb_command_parse (GOptionContext *context,
                     const GOptionEntry *entries,
                     GStrv *arguments,
                     guint min_operands,
                     guint max_operands,
                     GError **error)
{
  g_autoptr (GStrvBuilder) operands = g_strv_builder_new ();
  gboolean options_ended = FALSE;
  guint n_operands = 0;

  if (entries != NULL)
    g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, arguments, error))
    return FALSE;

  for (char **word = *arguments + 1; *word != NULL; word++)
    {
      if (!options_ended && g_str_equal (*word, "--"))
        {
          options_ended = TRUE;
          continue;
        }

      g_strv_builder_add (operands, *word);
      n_operands++;
    }

  g_strfreev (*arguments);
  *arguments = g_strv_builder_end (operands);

  if (n_operands < min_operands)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                         _ ("A file name is missing"));
  else if (n_operands > max_operands)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("Unexpected argument “%s”"),
                 (*arguments)[max_operands]);

  return n_operands >= min_operands && n_operands <= max_operands;
}

char *
plumb_command_split_assignment (const char *assignment, const char **value, GError **error)
{
  const char *sign = strrchr (assignment, '=');

  if (sign == NULL || sign == assignment)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("“%s” is not of the form NAME=VALUE"), assignment);
      return NULL;
    }

  *value = sign + 1;

  return g_strndup (assignment, sign - assignment);
}

gboolean
plumb_command_parse_choice (const char *option,
                            const char *text,
                            const char *const *names,
                            guint *choice,
                            GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (text == NULL || plumb_option_find_choice (names, text, choice, &cause))
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%s: %s", option, cause->message);

  return FALSE;
}

const PlumbMonitor *
plumb_command_get_monitor (void)
{
  static const PlumbMonitor monitor = { .progress = show_progress };

  return isatty (STDERR_FILENO) ? &monitor : NULL;
}

void
plumb_command_print (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  print_text (stdout, format, arguments);
  va_end (arguments);
}

void
plumb_command_print_json (const PlumbJsonWriter *json)
{
  erase_progress ();
  puts (plumb_json_writer_get_text (json, NULL));
}

void
plumb_command_print_listing (PlumbListing *listing)
{
  g_autofree char *text = plumb_listing_to_text (listing);

  plumb_command_print ("%s", text);
  plumb_listing_unref (listing);
}

void
plumb_command_print_section (PlumbListing *listing)
{
  if (listing->rows->len == 0)
    {
      plumb_listing_unref (listing);
      return;
    }

  plumb_command_print_listing (listing);
  plumb_command_print ("\n");
}

void
plumb_command_note (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  print_text (stderr, format, arguments);
  va_end (arguments);
  fputc ('\n', stderr);
}

gboolean
plumb_command_read_secret (const char *path, const char *variable, char **secret, GError **error)
{
  if (path == NULL)
    *secret = g_strdup (g_getenv (variable));
  else if (g_file_get_contents (path, secret, NULL, error))
    (*secret)[strcspn (*secret, "\r\n")] = '\0';
  else
    return FALSE;

  return TRUE;
}
