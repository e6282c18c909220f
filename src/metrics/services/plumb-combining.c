/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Metadata does not say whether a gauge adds up, but names end in their unit by convention. Where a
 * word may mean either, the mean is taken: it is true of amounts too, while a sum of ratios is not
 * true of anything. */

#include "config.h"

#include "metrics/services/plumb-combining.h"

#include "metrics/series/plumb-kind.h"

/* These match the lower-case words of a name, which have no digits: "p99" is "p". */
#define COUNTER " (total|count|sum|bucket|counter)$"
#define TIME "\\b((milli|micro|nano)?seconds|ms|time|uptime|duration|latency|age)\\b"
#define TIMESTAMP                                                                                  \
  "\\b(timestamp|epoch|unixtime|(start|boot|creation|completion) time|last seen)\\b| created$|"    \
  "\\blast .*\\btime\\b|^node time\\b"
#define NO_AMOUNT                                                                                  \
  "\\b(ratio|fraction|share|percent|percentage|pct|perc|util|utili[sz]ation|"                      \
  "quantile|percentile|p|median|mean|avg|average|stddev|"                                          \
  "celsius|fahrenheit|temperature|volts|hertz)\\b|"                                                \
  "\\busage\\b(?!.*\\b(bytes|cores)\\b)| (min|max|rate|score|factor|version|id|pid|code)$"

static gboolean
matches (const char *pattern, const char *words)
{
  return g_regex_match_simple (pattern, words, 0, 0);
}

PlumbCombining
plumb_combining_choose (const char *metric, PlumbKind kind, gboolean is_guessed)
{
  g_auto (GStrv) list = plumb_kind_split_words (metric);
  g_autofree char *words = g_strjoinv (" ", list);

  if (kind == PLUMB_KIND_COUNTER && matches (COUNTER, words))
    return PLUMB_COMBINE_RATES;

  if (matches (TIMESTAMP, words))
    return PLUMB_COMBINE_NOTHING;

  /* A clock rises as steadily as a count of seconds does. */
  if (kind == PLUMB_KIND_COUNTER)
    return is_guessed && matches (TIME, words) ? PLUMB_COMBINE_NOTHING : PLUMB_COMBINE_RATES;

  return matches (TIME, words) || matches (NO_AMOUNT, words) ? PLUMB_COMBINE_MEAN
                                                             : PLUMB_COMBINE_SUM;
}
