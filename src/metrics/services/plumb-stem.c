/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A name is made of words, between hyphens or underscores. Replicas differ either in a number, or
 * in words at the end that no person would have chosen. A generated word that happens to look like
 * a real one is left to plumb-succession.c. */

#include "config.h"

#include "metrics/services/plumb-stem.h"

#include <gio/gio.h>
#include <string.h>

#define SEPARATORS "-_."
#define DIGITS "0123456789"
#define VOWELS "aeiouyAEIOUY"

#define MIN_STEM_LENGTH 2
#define MIN_GENERATED_LENGTH 4

/* People do write "smtp" and "pgsql", but nothing longer without a vowel. */
#define MIN_CONSONANTS 5

static gboolean
looks_generated (const char *word, gboolean is_last)
{
  gsize length = strlen (word), n_letters = strcspn (word, DIGITS);
  gboolean has_vowel = strcspn (word, VOWELS) < n_letters;
  gboolean ends_in_number = word[n_letters + strspn (word + n_letters, DIGITS)] == '\0';

  if (length < MIN_GENERATED_LENGTH || !g_str_is_ascii (word))
    return FALSE;
  if (n_letters == length)
    return !has_vowel && length >= MIN_CONSONANTS + !is_last;

  /* Such as "shard12", or the "0012" of "node-0012". */
  return !(ends_in_number && (has_vowel || *word == '0'));
}

static gboolean
drop_generated_words (GString *name)
{
  const gsize whole = name->len;

  for (gsize i = whole; i-- > 1;)
    if (strchr (SEPARATORS, name->str[i]) != NULL)
      {
        if (!looks_generated (name->str + i + 1, name->len == whole))
          break;
        g_string_truncate (name, i);
      }

  return name->len < whole;
}

/* Takes out the last number that ends a word, as in "web3" or "web-03-prod". */
static void
drop_number (GString *name)
{
  gsize end = name->len, start;

  while (end > 0
         && !(g_ascii_isdigit (name->str[end - 1]) && strchr (SEPARATORS, name->str[end]) != NULL))
    end--;

  for (start = end; start > 0 && g_ascii_isdigit (name->str[start - 1]);)
    start--;
  if (start > 0 && strchr (SEPARATORS, name->str[start - 1]) != NULL)
    start--;

  g_string_erase (name, (gssize) start, (gssize) (end - start));
}

char *
plumb_stem_find (const char *replica, gboolean *is_generated)
{
  g_autoptr (GString) name = g_string_new (replica);
  const char *dot = strchr (replica, '.');

  *is_generated = FALSE;

  /* Clouds name a machine after its address. */
  if (g_hostname_is_ip_address (replica) || *replica == '[' || g_str_has_prefix (replica, "ip-")
      || g_str_has_prefix (replica, "ec2-"))
    return NULL;

  /* What follows a dot is a domain, unless it is a number, as in "web.1". */
  if (dot != NULL && !g_ascii_isdigit (dot[1]))
    g_string_truncate (name, dot - replica);

  *is_generated = drop_generated_words (name);
  if (!*is_generated)
    drop_number (name);

  return name->len >= MIN_STEM_LENGTH && !g_ascii_isdigit (*name->str)
             ? g_string_free (g_steal_pointer (&name), FALSE)
             : NULL;
}

gboolean
plumb_stem_names_a_part (const char *stem)
{
  static const char *const parts[] = {
    "avg",        "bond",   "br",     "bucket", "code", "col", "column", "core", "cpu",  "dev",
    "disk",       "dm",     "em",     "eno",    "ens",  "eth", "fan",    "gpu",  "http", "icmp",
    "ip",         "ipv",    "le",     "load",   "loop", "md",  "metric", "nfs",  "numa", "pct",
    "percentile", "sensor", "status", "tcp",    "temp", "top", "udp",    "wlan", NULL
  };
  static const char *const devices[] = { "enp", "nvme", "sd", "vd", "xvd", NULL };
  g_autofree char *word = g_ascii_strdown (stem, -1);

  /* One letter or a number tells such devices apart, as in "sda" and "nvme0n". */
  for (guint i = 0; devices[i] != NULL; i++)
    if (g_str_has_prefix (word, devices[i])
        && (strlen (word) <= strlen (devices[i]) + 1
            || g_ascii_isdigit (word[strlen (devices[i])])))
      return TRUE;

  return g_strv_contains (parts, word);
}
