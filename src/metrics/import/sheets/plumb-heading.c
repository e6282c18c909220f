/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/sheets/plumb-heading.h"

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
