/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Encoders differ in which characters they escape, so each is matched in any of its spellings. */

#include "config.h"

#include "io/plumb-secret.h"

#include <string.h>

#define MASK "…"
#define MAX_WORD_LENGTH 12
#define MAX_BACKSLASHES 16

static gboolean
spells_in_hex (const char *text, guint n_digits, gunichar number)
{
  for (guint i = 0; i < n_digits; i++)
    if (g_ascii_xdigit_value (text[i]) != (int) (number >> 4 * (n_digits - 1 - i) & 15))
      return FALSE;

  return TRUE;
}

/* The length of HTML's or XML's reference to @character that @text starts with, or 0. */
static gsize
measure_reference (const char *text, gunichar character)
{
  static const char *const named[] = {
    ['"'] = "&quot;", ['&'] = "&amp;", ['\''] = "&apos;", ['<'] = "&lt;", ['>'] = "&gt;",
  };
  char *end;
  gboolean is_hex;

  if (character < G_N_ELEMENTS (named) && named[character] != NULL
      && g_str_has_prefix (text, named[character]))
    return strlen (named[character]);
  if (!g_str_has_prefix (text, "&#"))
    return 0;

  is_hex = g_ascii_tolower (text[2]) == 'x';
  return g_ascii_strtoull (text + 2 + is_hex, &end, is_hex ? 16 : 10) == character && *end == ';'
             ? end + 1 - text
             : 0;
}

/* Moves both past the first byte or character of @secret, if @text starts with it. */
static gboolean
pass_character (const char **text, const char **secret)
{
  const char *at = *text;
  guchar byte = **secret;
  gunichar character = g_utf8_get_char_validated (*secret, -1);
  gsize length = 0;

  /* Each quoting of a quotation doubles its backslashes. */
  while (byte != '\\' && at[0] == '\\' && at[1] == '\\' && at - *text < MAX_BACKSLASHES)
    at++;

  if (at[0] == '\\' && at[1] == 'u' && character <= 0xFFFF && spells_in_hex (at + 2, 4, character))
    length = 6;
  else if (at[0] == '&' && g_unichar_validate (character))
    length = measure_reference (at, character);

  if (length > 0)
    {
      *text = at + length;
      *secret = g_utf8_next_char (*secret);
      return TRUE;
    }

  if (at[0] == '%' && spells_in_hex (at + 1, 2, byte))
    *text = at + 3;
  else if (at[0] == '\\' && (guchar) at[1] == byte && g_ascii_ispunct (byte))
    *text = at + 2;
  else if ((guchar) at[0] == byte || (at[0] == '+' && byte == ' '))
    *text = at + 1;
  else
    return FALSE;

  *secret += 1;
  return TRUE;
}

/* The length of @secret as @text starts with it, or 0. */
static gsize
measure_match (const char *text, const char *secret)
{
  const char *end = text;

  for (const char *rest = secret; *rest != '\0';)
    if (!pass_character (&end, &rest))
      return strncmp (text, secret, strlen (secret)) == 0 ? strlen (secret) : 0;

  return end - text;
}

static gboolean
may_be_word (const char *secret)
{
  gsize length = strlen (secret);

  return length <= MAX_WORD_LENGTH
         && (strspn (secret, "abcdefghijklmnopqrstuvwxyz") == length
             || strspn (secret, "0123456789") == length);
}

static gboolean
is_word_character (char c)
{
  return g_ascii_isalnum (c) || c == '_';
}

/* An escape such as "%20" ends the word before. */
static gboolean
stands_alone (const char *text, gsize start, gsize length)
{
  return (start == 0 || !is_word_character (text[start - 1])
          || (start >= 3 && text[start - 3] == '%'))
         && !is_word_character (text[start + length]);
}

static gboolean
hide (const char *secret, GString *text, gboolean only_alone)
{
  g_autoptr (GString) hidden = NULL;
  gsize n_copied = 0;

  for (gsize i = 0; i < text->len; i++)
    {
      gsize length = measure_match (text->str + i, secret);

      if (length == 0 || (only_alone && !stands_alone (text->str, i, length)))
        continue;

      if (hidden == NULL)
        hidden = g_string_new (NULL);
      g_string_append (g_string_append_len (hidden, text->str + n_copied, (gssize) (i - n_copied)),
                       MASK);
      n_copied = i + length;
      i += length - 1;
    }

  if (hidden != NULL)
    g_string_prepend_len (g_string_erase (text, 0, (gssize) n_copied), hidden->str,
                          (gssize) hidden->len);
  return hidden != NULL;
}

static gboolean
hide_all (const char *const *secrets, GString *text, gboolean spares_words)
{
  gboolean has_secret = FALSE;

  for (; secrets != NULL && *secrets != NULL; secrets++)
    has_secret |= hide (*secrets, text, spares_words && may_be_word (*secrets));

  return has_secret;
}

gboolean
plumb_secrets_hide (const char *const *secrets, GString *text)
{
  return hide_all (secrets, text, FALSE);
}

gboolean
plumb_secrets_hide_in_name (const char *const *secrets, GString *name)
{
  return hide_all (secrets, name, TRUE);
}

void
plumb_secrets_hide_in_place (const char *const *secrets, char **text)
{
  GString *copy = g_string_new (*text);

  plumb_secrets_hide (secrets, copy);
  g_free (*text);
  *text = g_string_free (copy, FALSE);
}
