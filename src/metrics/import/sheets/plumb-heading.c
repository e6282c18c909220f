/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/sheets/plumb-heading.h"

#include "io/plumb-time.h"

#define MAX_WORD_BYTES 24

static const struct
{
  PlumbHeading heading;
  const char *words;
} vocabulary[] = {
  { PLUMB_HEADING_TIME,
    " time timestamp timestamps datetime date ts epoch unixtime clock timeutc timestamputc timems "
    "timestampms zeit zeitstempel datum uhrzeit fecha hora heure horodatage tijd " },
  { PLUMB_HEADING_GROUP, " measurement namespace " },
  { PLUMB_HEADING_NAME,
    " metric metrics metricname name series seriesname field counter countername variable item "
    "itemname key kpi kpiname " },
  { PLUMB_HEADING_LABEL,
    " host hostname server machine computer node instance instancename target job service pod "
    "container device interface iface mountpoint tags labels id itemid pid core " },
  { PLUMB_HEADING_INDEX, " index idx gpu gpuindex gpuid deviceindex deviceid cpu " },
  { PLUMB_HEADING_UNIT, " unit units " },
  { PLUMB_HEADING_VALUE, " value values val cookedvalue metricvalue wert valor valeur " },
  { PLUMB_HEADING_MARK, " label anomaly isanomaly " },
  { PLUMB_HEADING_TOTAL, " total totals grandtotal subtotal sum summe "
                         "gesamt average avg mean min max minimum maximum " },
};

PlumbHeading
plumb_heading_classify (const char *heading)
{
  char word[MAX_WORD_BYTES + 3] = " ";
  gsize length = 1;

  if (g_str_has_prefix (heading, "(PDH-"))
    return PLUMB_HEADING_TIME;

  for (const char *c = heading; *c != '\0' && *c != '(' && *c != '['; c++)
    {
      if (length > MAX_WORD_BYTES)
        return PLUMB_HEADING_OTHER;
      if (g_ascii_isalnum (*c) || (guchar) *c > 127)
        word[length++] = g_ascii_tolower (*c);
    }
  word[length] = ' ';

  for (gsize i = 0; i < G_N_ELEMENTS (vocabulary); i++)
    if (strstr (vocabulary[i].words, word) != NULL)
      return vocabulary[i].heading;

  return g_str_has_suffix (heading, "_id") ? PLUMB_HEADING_LABEL : PLUMB_HEADING_OTHER;
}

gboolean
plumb_heading_mentions_time (const char *heading)
{
  return strcasestr (heading, "time") != NULL || strcasestr (heading, "date") != NULL
         || strcasestr (heading, "epoch") != NULL || strcasestr (heading, "zeit") != NULL
         || g_str_has_suffix (heading, "_at");
}

static gboolean
is_zone (const char *name)
{
  g_autoptr (GTimeZone) zone = plumb_time_zone_parse (name, NULL);

  return zone != NULL && g_ascii_strcasecmp (name, "local") != 0;
}

/* Only capitals make an abbreviation, since "est" and "west" are words too. */
char *
plumb_heading_find_zone (const char *heading)
{
  static const char pattern[] =
      "(?i:utc|gmt) ?[+-]\\d\\d?(?::?\\d\\d)?|(?<=[ ([])[+-]\\d\\d:?\\d\\d"
      "|[A-Z][a-z]+(?:/[A-Z][A-Za-z_-]+)+|(?<![A-Z])[A-Z]{3,4}(?![A-Z])"
      "|(?:Utc|Gmt|(?<![a-z])(?:utc|gmt))(?![a-z])";
  g_autoptr (GRegex) regex = NULL;
  g_autoptr (GMatchInfo) match = NULL;

  /* Performance Monitor's reader knows its own heading, in which the sign is turned round. */
  if (g_str_has_prefix (heading, "(PDH-"))
    return NULL;

  regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  for (g_regex_match (regex, heading, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *word = g_match_info_fetch (match, 0);
      g_autoptr (GString) name = g_string_new (word);

      g_string_replace (name, " ", "", 0);
      if (g_ascii_strcasecmp (name->str, "GMT") == 0)
        return g_strdup ("UTC");
      if (is_zone (name->str))
        return g_strdup (name->str);
    }

  return NULL;
}
