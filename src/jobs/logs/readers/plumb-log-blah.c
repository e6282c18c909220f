/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The accounting log of BLAH, CREAM, ARC and HTCondor-CE: a line of "KEY=VALUE" for each
 * submission, in any order, with the time in UTC. */

#include "config.h"

#include <glib/gi18n.h>

#include "jobs/logs/readers/plumb-log-values.h"

#define MAX_ID_BYTES 64

static gboolean
is_typical_line (PlumbSlice line)
{
  return plumb_slice_starts_with (line, "\"") && plumb_slice_contains (line, "\"lrmsID=");
}

static PlumbSlice
get_value (PlumbSlice line, const char *quoted_key)
{
  if (!plumb_slice_seek (&line, quoted_key))
    return plumb_slice_of (NULL);

  return plumb_slice_trim (plumb_slice_before (line, '"'));
}

static gint64
parse_time (PlumbSlice text)
{
  gint64 n[6], seconds;

  if ((plumb_slice_scan (&text, "#-#-# #:#:#", n) || plumb_slice_scan (&text, "#/#/# #:#:#", n))
      && plumb_log_date_to_wall_clock (&(PlumbLogDate){ n[0], n[1], n[2], n[3], n[4], n[5] },
                                       &seconds))
    return seconds * G_USEC_PER_SEC;

  return PLUMB_STEP_NO_TIME;
}

/* HTCondor-CE writes "CLUSTER_HOST" or "HOST#CLUSTER.PROCESS#TIME". */
static PlumbSlice
get_batch_id (PlumbSlice id, char buffer[MAX_ID_BYTES])
{
  PlumbSlice rest = id;
  gint64 cluster;

  if (plumb_slice_seek (&rest, "#"))
    return plumb_slice_before (rest, '#');
  if (!plumb_slice_scan (&rest, "#_", &cluster) || rest.length == 0 || g_ascii_isdigit (*rest.data))
    return plumb_log_shorten_batch_id (id);

  g_snprintf (buffer, MAX_ID_BYTES, "%" G_GINT64_FORMAT ".0", cluster);
  return plumb_slice_of (buffer);
}

static gboolean
read_line (PlumbLogReader *reader, PlumbSlice line)
{
  PlumbEvent event = { PLUMB_EVENT_SUBMITTED, parse_time (get_value (line, "\"timestamp=")) };
  PlumbSlice fqan = get_value (line, "\"userFQAN=/");
  PlumbSlice element = get_value (line, "\"ceID=");
  char buffer[MAX_ID_BYTES];

  event.job = get_batch_id (get_value (line, "\"lrmsID="), buffer);
  if (event.job.length == 0 || event.time == PLUMB_STEP_NO_TIME)
    return FALSE;

  event.grid_job = get_value (line, "\"jobID=");
  if (plumb_slice_is (event.grid_job, "none") || plumb_slice_is (event.grid_job, "N/A")
      || plumb_slice_starts_with (event.grid_job, "undefined"))
    event.grid_job.length = 0;

  event.values[PLUMB_FIELD_USER] = get_value (line, "\"userDN=");
  if (!plumb_slice_starts_with (fqan, "None/"))
    event.values[PLUMB_FIELD_ORGANISATION] = plumb_slice_before (fqan, '/');

  /* HOST:PORT/SERVICE-SYSTEM-QUEUE */
  event.values[PLUMB_FIELD_GATEWAY] = plumb_slice_before (plumb_slice_cut (&element, '/'), ':');
  if (!plumb_slice_contains (element, ".") && plumb_slice_seek (&element, "-")
      && plumb_slice_seek (&element, "-"))
    event.values[PLUMB_FIELD_QUEUE] = element;

  plumb_log_reader_emit (reader, &event);
  return TRUE;
}

const PlumbLogFormat plumb_log_format_blah = {
  .name = "blah",
  .title = N_ ("BLAH or CREAM accounting"),
  .is_typical_line = is_typical_line,
  .read_line = read_line,
};
