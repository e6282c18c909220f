/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Metadata does not say whether a gauge adds up, but names end in their unit by convention. Where a
 * word may mean either, the mean is taken: it is true of amounts too, while a sum of ratios is not
 * true of anything. */

#include "config.h"

#include "metrics/services/plumb-combining.h"

#include <string.h>

#include "metrics/series/plumb-kind.h"

/* These match the lower-case words of a name, which have no digits: "p99" is "p". */
#define COUNTER "\\b(total|count|sum|bucket|counter)$"
#define RATE "\\b(seconds (total|sum|count)|bucket|request rate)$"
#define TIME "\\b((milli|micro|nano)?seconds|ms|time|uptime|duration|latency|age)\\b"
#define TIMESTAMP                                                                                  \
  "\\b(timestamp|epoch|unixtime|(start|boot|creation|completion) time|last seen)\\b| created$|"    \
  "\\blast .*\\btime\\b|^node time\\b"
#define NO_AMOUNT                                                                                  \
  "\\b(ratio|fraction|share|percent|percentage|pct|perc|util|utili[sz]ation|"                      \
  "quantile|percentile|p|median|mean|avg|average|stddev|"                                          \
  "availability|celsius|temp|fahrenheit|temperature|volts|hertz)\\b|"                              \
  "\\busage\\b(?!.*\\b(bytes|cores|m|[kmgt]i?b|[kmgt]i)\\b)| (min|max|rate|score|factor|version|id|pid|code)$"

typedef enum
{
  WORDS_COUNTER,
  WORDS_RATE,
  WORDS_TIME,
  WORDS_TIMESTAMP,
  WORDS_NO_AMOUNT,
  N_WORD_LISTS,
} WordList;

static gboolean
matches (WordList list, const char *words)
{
  static const char *const patterns[] = { COUNTER, RATE, TIME, TIMESTAMP, NO_AMOUNT };
  static GRegex *regexes[N_WORD_LISTS];

  if (g_once_init_enter (&regexes[list]))
    g_once_init_leave (&regexes[list], g_regex_new (patterns[list], 0, 0, NULL));

  return g_regex_match (regexes[list], words, 0, NULL);
}

PlumbCombining
plumb_combining_choose (const char *metric, const char *unit, PlumbKind kind, gboolean is_guessed)
{
  g_auto (GStrv) list = plumb_kind_split_words (metric);
  g_autofree char *words = g_strjoinv (" ", list);

  if (kind == PLUMB_KIND_COUNTER && matches (WORDS_COUNTER, words))
    return PLUMB_COMBINE_RATES;

  if (matches (WORDS_TIMESTAMP, words))
    return PLUMB_COMBINE_NOTHING;

  /* A clock rises as steadily as a count of seconds does. */
  if (kind == PLUMB_KIND_COUNTER)
    return is_guessed && matches (WORDS_TIME, words) ? PLUMB_COMBINE_NOTHING : PLUMB_COMBINE_RATES;

  if (g_strcmp0 (unit, "%") == 0 || memchr (metric, '%', strcspn (metric, "{")) != NULL
      || strstr (metric, "quantile=\"") != NULL)
    return PLUMB_COMBINE_MEAN;

  /* A dashboard exports a counter's rate under the counter's name, or as a "request rate". */
  if (matches (WORDS_RATE, words) || (unit != NULL && *unit == 'B'))
    return PLUMB_COMBINE_SUM;

  return g_strcmp0 (unit, "s") == 0 || matches (WORDS_TIME, words)
                 || matches (WORDS_NO_AMOUNT, words)
             ? PLUMB_COMBINE_MEAN
             : PLUMB_COMBINE_SUM;
}
