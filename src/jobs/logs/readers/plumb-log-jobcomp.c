/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Slurm's job completion log, from the plugin jobcomp/filetxt: a line of KEY=VALUE for each attempt
 * that has ended. Nothing is quoted, but the keys come in a fixed order. */

#include "config.h"

#include <glib/gi18n.h>

#include "jobs/logs/readers/plumb-log-slurm.h"

/* Old releases stop after the directory. */
static const struct
{
  const char *key;
  PlumbSlurmColumn column;
} KEYS[] = {
  { " Partition=", PLUMB_SLURM_PARTITION }, { " StartTime=", PLUMB_SLURM_START },
  { " EndTime=", PLUMB_SLURM_END },         { " NodeList=", PLUMB_SLURM_NODE_LIST },
  { " NodeCnt=", PLUMB_SLURM_NODES },       { " ProcCnt=", PLUMB_SLURM_CPUS },
  { " Tres=", PLUMB_SLURM_REQUESTED_TRES }, { " Account=", PLUMB_SLURM_ACCOUNT },
  { " Cluster=", PLUMB_SLURM_CLUSTER },     { " SubmitTime=", PLUMB_SLURM_SUBMIT },
  { " ExitCode=", PLUMB_SLURM_EXIT_CODE },
};

static gboolean
is_typical_line (PlumbSlice line)
{
  gint64 id;

  return plumb_slice_scan (&line, "JobId=# UserId=", &id)
         && plumb_slice_contains (line, " JobState=");
}

static PlumbSlice
cut_value (PlumbSlice *line, const char *key)
{
  return plumb_slice_seek (line, key) ? plumb_slice_before (*line, ' ') : plumb_slice_of (NULL);
}

static gboolean
read_line (PlumbLogReader *reader, PlumbSlice line)
{
  PlumbSlurmRow row = { 0 };
  PlumbSlice *cells = row.cells;

  line = plumb_slice_trim (line);
  if (!is_typical_line (line))
    return FALSE;

  cells[PLUMB_SLURM_RAW_ID] = cut_value (&line, "JobId=");
  cells[PLUMB_SLURM_USER] = plumb_slice_before (cut_value (&line, " UserId="), '(');
  cells[PLUMB_SLURM_GROUP] = plumb_slice_before (cut_value (&line, " GroupId="), '(');

  /* The job's name comes before its state, and may look like one. */
  while (plumb_slice_contains (line, " JobState="))
    cells[PLUMB_SLURM_STATE] = cut_value (&line, " JobState=");
  for (gsize i = 0; i < G_N_ELEMENTS (KEYS); i++)
    cells[KEYS[i].column] = cut_value (&line, KEYS[i].key);

  if (plumb_slice_is (cells[PLUMB_SLURM_CLUSTER], "unknown"))
    cells[PLUMB_SLURM_CLUSTER].length = 0;

  /* The plugin drops the flag that marks a requeue, and leaves the state below it. */
  if (plumb_slice_is (cells[PLUMB_SLURM_STATE], "PENDING"))
    cells[PLUMB_SLURM_STATE] = plumb_slice_of ("REQUEUED");

  return plumb_slurm_read_row (reader, &row);
}

const PlumbLogFormat plumb_log_format_jobcomp = {
  .name = "jobcomp",
  .title = N_ ("Slurm job completion log"),
  .is_from_scheduler = TRUE,
  .is_typical_line = is_typical_line,
  .read_line = read_line,
};
