/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A name often has words of several roles, as in "request_errors" or "disk_read_latency". The most
 * specific word decides, so the roles are tried from errors down to load. */

#include "config.h"

#include "metrics/services/plumb-role.h"

#include <string.h>

#include "metrics/series/plumb-kind.h"

#define MAX_PHRASES 24

/* A better phrase outweighs a shorter name. */
#define RANKS_PER_PHRASE 64

typedef struct
{
  PlumbMetricRole role;

  /* The most telling come first. They are sought in the lower-case words of a name, which have a
   * space on each side, so a space in a phrase marks where a word must begin or end. */
  const char *phrases[MAX_PHRASES];
} Clue;

static const Clue clues[] = {
  /* Settings, dates and the monitoring's own work only borrow the words of a role. */
  { PLUMB_METRIC_ROLE_OTHER,
    { " scrape", " promhttp ", " syscall", " timestamp ", " uptime ", " last ", " config ",
      " info ", " resource requests ", " limit ", " limits ", " gc ", " bucket " } },
  { PLUMB_METRIC_ROLE_ERRORS,
    { " error share ", " error rate ", " success", " availability ", "error", " fail", " err ",
      " errs ", " rejected ", " timeouts ", " drop ", " drops ", " dropped " } },
  { PLUMB_METRIC_ROLE_LATENCY,
    { " server latency ", " request duration ", " response time ", "latency", " duration ",
      " delay ", " rt ", " rtt ", " await " } },
  { PLUMB_METRIC_ROLE_CPU,
    { " cpu", " vcpu", " cores ", " processor ", " node load ", " load av", " loadavg ",
      " ldavg " } },
  { PLUMB_METRIC_ROLE_MEMORY,
    { " working set ", " resident memory ", " memory us", " mem us", " mem available ", "memory",
      " mem ", "memused", "memfree", " rss ", " heap ", " ram ", " swap" } },
  { PLUMB_METRIC_ROLE_DISK,
    { " disk us", " filesystem ", " disk io time ", "disk", " fs ", " storage ", " iops ",
      " read bytes ", " write bytes " } },
  { PLUMB_METRIC_ROLE_NETWORK,
    { " network receive bytes ", " network transmit bytes ", " network", " net ", " bandwidth ",
      " response bytes ", " request bytes ", " bytes sent ", " bytes received ", " sent bytes ",
      " received bytes ", " rx", " tx " } },

  /* The bytes or seconds that requests take are not their number. */
  { PLUMB_METRIC_ROLE_OTHER, { "byte", " seconds total ", " seconds sum ", " usage ", " util" } },
  { PLUMB_METRIC_ROLE_LOAD, { "request",      " req",        "workload",
                              " rps ",        " qps ",       " tps ",
                              " throughput ", "transaction", " commands processed ",
                              " commands ",   "queries",     "query",
                              " call",        "message",     " order",
                              "visit",        "session",     " users ",
                              " user count ", "traffic",     " ops ",
                              " jobs ",       " load " } },
};

/* In "order-service/threads", only what follows the owner's name tells the role. */
static const char *
skip_owner (const PlumbTable *table, const PlumbMetric *metric)
{
  const char *owner = metric->replica;

  if (owner == NULL && metric->service != PLUMB_NO_SERVICE)
    owner = plumb_table_get_service (table, metric->service)->name;

  if (owner != NULL && strchr (metric->name, '{') == NULL && g_str_has_prefix (metric->name, owner)
      && g_ascii_ispunct (metric->name[strlen (owner)]))
    return metric->name + strlen (owner);

  return metric->name;
}

/* Each word and each label narrows a metric down to a smaller part of the whole. The words of a
 * derived metric don't, as those of "cpu_user+system" show. */
static guint
count_qualifiers (const char *name, GStrv words, PlumbOrigin origin)
{
  guint count = origin == PLUMB_ORIGIN_DERIVED ? 0 : g_strv_length (words);

  for (const char *label = strstr (name, "=\""); label != NULL; label = strstr (label + 1, "=\""))
    count++;

  return MIN (count, RANKS_PER_PHRASE - 1);
}

static PlumbMetricRole
find_clue (const char *text, guint *phrase)
{
  for (gsize i = 0; i < G_N_ELEMENTS (clues); i++)
    for (*phrase = 0; *phrase < MAX_PHRASES && clues[i].phrases[*phrase] != NULL; ++*phrase)
      if (strstr (text, clues[i].phrases[*phrase]) != NULL)
        return clues[i].role;

  return PLUMB_METRIC_ROLE_OTHER;
}

static PlumbMetricRole
judge_name (const char *name, const PlumbMetric *metric, guint *rank)
{
  g_auto (GStrv) words = plumb_kind_split_words (name);
  g_autofree char *joined = g_strjoinv (" ", words);
  g_autofree char *text = g_strconcat (" ", joined, " ", NULL);
  guint phrase;
  PlumbMetricRole role = find_clue (text, &phrase);

  /* A histogram of durations counts the requests. Other counters of time are no latency either. */
  if (role == PLUMB_METRIC_ROLE_LATENCY && g_str_has_suffix (text, " count "))
    {
      role = PLUMB_METRIC_ROLE_LOAD;
      phrase = MAX_PHRASES;
    }
  else if (role == PLUMB_METRIC_ROLE_LATENCY && metric->kind == PLUMB_KIND_COUNTER)
    role = PLUMB_METRIC_ROLE_OTHER;

  if (rank != NULL)
    *rank = role == PLUMB_METRIC_ROLE_OTHER
                ? 0
                : phrase * RANKS_PER_PHRASE + count_qualifiers (name, words, metric->origin);

  return role;
}

PlumbMetricRole
plumb_metric_role_judge (const PlumbTable *table, guint metric, guint *rank)
{
  const PlumbMetric *facts = &table->metrics[metric];

  if ((facts->origin == PLUMB_ORIGIN_SUM || facts->origin == PLUMB_ORIGIN_MEAN)
      && facts->n_sources > 0)
    return plumb_metric_role_judge (table, facts->sources[0], rank);

  return judge_name (facts->origin == PLUMB_ORIGIN_LIVE_COUNT ? "" : skip_owner (table, facts),
                     facts, rank);
}
