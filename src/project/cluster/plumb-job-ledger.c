/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/cluster/plumb-job-ledger.h"

#include <string.h>
#include <xxhash.h>

/* The year 3000. */
#define MAX_SECONDS 32503680000.0

static double
to_seconds (gint64 time)
{
  const double seconds = (double) time / G_USEC_PER_SEC;

  return time != PLUMB_STEP_NO_TIME && fabs (seconds) < MAX_SECONDS ? seconds : NAN;
}

/* Two sites may use the same names. */
static guint32
add_name (GPtrArray *names,
          PlumbInterner *known,
          const PlumbJobs *jobs,
          guint32 site,
          guint32 value)
{
  const guint32 key[] = { value != 0 ? site : 0, value };
  const guint32 position = plumb_interner_add (known, key, sizeof key);

  if (position == names->len)
    g_ptr_array_add (names,
                     g_strconcat (plumb_jobs_get_value (jobs, key[0]), key[0] != 0 ? "/" : "",
                                  plumb_jobs_get_value (jobs, value), NULL));

  return position;
}

static guint64
hash_job (const PlumbJobs *jobs, const PlumbAttempt *attempt)
{
  const guint32 offset = plumb_jobs_get (jobs, attempt->job)->id_offset;
  const char *site = plumb_jobs_get_value (jobs, attempt->site);
  const char *id = offset != PLUMB_JOB_NONE ? jobs->ids->str + offset : NULL;

  return id != NULL ? XXH3_64bits_withSeed (id, strlen (id), g_str_hash (site))
                    : XXH3_64bits_withSeed (&attempt->queue_time, sizeof (gint64), attempt->job);
}

PlumbLedger *
plumb_jobs_to_ledger (const PlumbJobs *jobs)
{
  PlumbLedger *ledger = plumb_ledger_new ();
  GArray *array = g_array_sized_new (FALSE, FALSE, sizeof (PlumbBooking), jobs->attempts->len);
  g_autoptr (PlumbInterner) queues = plumb_interner_new ();
  g_autoptr (PlumbInterner) places = plumb_interner_new ();

  for (guint i = 0; i < jobs->attempts->len; i++)
    {
      const PlumbAttempt *attempt = plumb_jobs_get_attempt (jobs, i);
      const PlumbBooking booking = {
        .queued = to_seconds (attempt->queue_time),
        .started = attempt->has_started ? to_seconds (attempt->start_time) : INFINITY,
        .ended = attempt->ending != PLUMB_ENDING_NONE ? to_seconds (attempt->end_time) : INFINITY,
        .job = hash_job (jobs, attempt),
        .queue = add_name (ledger->queues, queues, jobs, attempt->site, attempt->queue),
        .place = add_name (ledger->places, places, jobs, attempt->site,
                           attempt->node_list != 0 ? attempt->node_list : attempt->node),
        .cores = attempt->resources.cores,
        .gpus = MIN (attempt->resources.gpus, G_MAXUINT16),
        .is_repeat = !attempt->is_first,
      };

      g_array_append_val (array, booking);
    }
  plumb_ledger_take_array (ledger, array);

  return ledger;
}

gboolean
plumb_jobs_have_starts (const PlumbJobs *jobs)
{
  for (guint i = 0; i < jobs->attempts->len; i++)
    if (plumb_jobs_get_attempt (jobs, i)->start_time != PLUMB_STEP_NO_TIME)
      return TRUE;

  return FALSE;
}
