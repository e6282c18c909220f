/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The more lines have a word, the less it tells. So a line loses its commonest words first, but
 * never one without which it could be read as another line. Only the lines that share its rarest
 * remaining word need to be compared with it, and an index from words to lines finds them. */

#include "config.h"

#include "present/text/plumb-abridger.h"

#include <string.h>

#define ELLIPSIS "…"
#define JOINERS "_-. "

/* A set of a line's words has a bit for each. The last word takes in whatever is left. */
typedef guint32 WordSet;
#define MAX_WORDS 32
#define WORD(index) ((WordSet) 1 << (index))

typedef struct
{
  guint end;        /* In bytes. A word starts with the punctuation that follows the one before. */
  GPtrArray *lines; /* Those that have the word. Equal words share this array. */
} Word;

typedef struct
{
  char *text;
  guint n_words;
  Word words[];
} Line;

struct _PlumbAbridger
{
  GHashTable *lines;         /* Line, by its text. */
  GHashTable *lines_of_word; /* GPtrArray of Line, by the word without its punctuation. */
  GStringChunk *strings;
};

static gboolean
is_in_word (const char *at)
{
  if ((guchar) *at < 0x80)
    return g_ascii_isalnum (*at);

  return g_unichar_isalnum (g_utf8_get_char (at)) || g_unichar_ismark (g_utf8_get_char (at));
}

static const char *
skip_punctuation (const char *at)
{
  while (*at != '\0' && !is_in_word (at))
    at = g_utf8_next_char (at);

  return at;
}

/* A capital starts a word in “PodLatency”, and a point does not end one in “0.25”. */
static const char *
find_word_end (const char *start)
{
  const char *at = start;

  while (is_in_word (at)
         || (at > start && *at == '.' && g_ascii_isdigit (at[-1]) && g_ascii_isdigit (at[1])))
    {
      at = g_utf8_next_char (at);
      if (g_ascii_islower (at[-1]) && g_ascii_isupper (*at))
        return at;
    }

  return *skip_punctuation (at) == '\0' ? at + strlen (at) : at + strspn (at, ")]}");
}

static GPtrArray *
ensure_word (PlumbAbridger *self, const char *word)
{
  GPtrArray *lines = g_hash_table_lookup (self->lines_of_word, word);

  if (lines == NULL)
    {
      lines = g_ptr_array_sized_new (1);
      g_hash_table_insert (self->lines_of_word, g_string_chunk_insert (self->strings, word), lines);
    }

  return lines;
}

/* Whether @other is what @self could stand for, if each of the @omitted words stood for any number
 * of words. This is the usual matching of wildcards, which only goes back to the latest. */
static gboolean
could_be (const Line *self, WordSet omitted, const Line *other)
{
  guint i = 0, j = 0, after_gap = 0, gap_end = 0;

  while (i < self->n_words || j < other->n_words)
    if (i < self->n_words && (omitted & WORD (i)))
      {
        after_gap = ++i;
        gap_end = j;
      }
    else if (i < self->n_words && j < other->n_words
             && self->words[i].lines == other->words[j].lines)
      {
        i++;
        j++;
      }
    else if (after_gap > 0 && gap_end < other->n_words)
      {
        i = after_gap;
        j = ++gap_end;
      }
    else
      return FALSE;

  return TRUE;
}

static gboolean
is_recognisable (const Line *self, WordSet omitted)
{
  const GPtrArray *rivals = NULL;

  for (guint i = 0; i < self->n_words; i++)
    if (!(omitted & WORD (i)) && (rivals == NULL || self->words[i].lines->len < rivals->len))
      rivals = self->words[i].lines;

  for (guint i = 0; rivals != NULL && i < rivals->len; i++)
    if (rivals->pdata[i] != self && could_be (self, omitted, rivals->pdata[i]))
      return FALSE;

  return rivals != NULL;
}

/* Of words that are equally common, the earlier comes first, as names go from general to exact. */
static void
order_commonest_first (const Line *self, guint order[MAX_WORDS])
{
  for (guint i = 0; i < self->n_words; i++)
    {
      guint place = i;

      for (; place > 0 && self->words[order[place - 1]].lines->len < self->words[i].lines->len;
           place--)
        order[place] = order[place - 1];
      order[place] = i;
    }
}

static char *
spell (const Line *self, WordSet omitted)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->n_words; i++)
    {
      const char *start = self->text + (i > 0 ? self->words[i - 1].end : 0);
      const char *end = self->text + self->words[i].end;
      gboolean follows_gap = i > 0 && (omitted & WORD (i - 1));

      if (!(omitted & WORD (i)))
        {
          if (follows_gap && is_in_word (start + strspn (start, JOINERS)))
            start += strspn (start, JOINERS);
          g_string_append_len (text, start, end - start);
        }
      else if (!follows_gap)
        g_string_append (text, ELLIPSIS);
    }

  return g_string_free (text, FALSE);
}

static gboolean
fits_without (const Line *self, WordSet omitted, PlumbFitsFunc fits, gpointer data)
{
  g_autofree char *text = spell (self, omitted);

  return fits (text, data);
}

PlumbAbridger *
plumb_abridger_new (void)
{
  PlumbAbridger *self = g_new (PlumbAbridger, 1);

  self->lines = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  self->lines_of_word =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->strings = g_string_chunk_new (4096);

  return self;
}

void
plumb_abridger_free (PlumbAbridger *self)
{
  g_hash_table_unref (self->lines);
  g_hash_table_unref (self->lines_of_word);
  g_string_chunk_free (self->strings);
  g_free (self);
}

const char *
plumb_abridger_add (PlumbAbridger *self, const char *text)
{
  Line *line = g_hash_table_lookup (self->lines, text);
  Word words[MAX_WORDS];
  guint n_words = 0;

  if (line != NULL)
    return line->text;

  for (const char *end = text; *end != '\0'; n_words++)
    {
      const char *start = skip_punctuation (end);
      g_autofree char *word = NULL;

      end = n_words + 1 < MAX_WORDS ? find_word_end (start) : start + strlen (start);
      word = g_strndup (start, end - start);
      words[n_words] = (Word){ end - text, ensure_word (self, word) };
    }

  line = g_malloc (sizeof (Line) + n_words * sizeof (Word));
  line->text = g_string_chunk_insert (self->strings, text);
  line->n_words = n_words;
  for (guint i = 0; i < n_words; i++)
    {
      line->words[i] = words[i];
      g_ptr_array_add (words[i].lines, line);
    }
  g_hash_table_insert (self->lines, line->text, line);

  return line->text;
}

char *
plumb_abridger_fit (const PlumbAbridger *self, const char *text, PlumbFitsFunc fits, gpointer data)
{
  const Line *line = g_hash_table_lookup (self->lines, text);
  guint order[MAX_WORDS], n_tried = 0;
  WordSet omitted = 0;
  gboolean is_short = FALSE;

  if (line == NULL || fits (text, data))
    return g_strdup (text);

  order_commonest_first (line, order);
  for (; n_tried < line->n_words && !is_short; n_tried++)
    if (is_recognisable (line, omitted | WORD (order[n_tried])))
      {
        omitted |= WORD (order[n_tried]);
        is_short = fits_without (line, omitted, fits, data);
      }

  /* Leaving out a long word may have made room for a short one that went before it. */
  while (is_short && n_tried-- > 0)
    if ((omitted & WORD (order[n_tried]))
        && fits_without (line, omitted & ~WORD (order[n_tried]), fits, data))
      omitted &= ~WORD (order[n_tried]);

  return spell (line, omitted);
}

gboolean
plumb_fits_chars (const char *text, gpointer max_chars)
{
  /* An ellipsis is as wide as two letters. */
  glong n_chars = g_utf8_strlen (text, -1);

  for (const char *at = text; (at = strstr (at, ELLIPSIS)) != NULL; at++)
    n_chars++;

  return n_chars <= GPOINTER_TO_UINT (max_chars);
}
