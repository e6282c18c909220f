/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/readers/plumb-log-format.h"

/* What Slurm's accounting says of one attempt of a job, in whichever form it was written. */

typedef enum
{
  PLUMB_SLURM_ID,
  PLUMB_SLURM_RAW_ID,
  PLUMB_SLURM_CLUSTER,
  PLUMB_SLURM_PARTITION,
  PLUMB_SLURM_ACCOUNT,
  PLUMB_SLURM_GROUP,
  PLUMB_SLURM_USER,
  PLUMB_SLURM_SUBMIT,
  PLUMB_SLURM_START,
  PLUMB_SLURM_END,
  PLUMB_SLURM_STATE,
  PLUMB_SLURM_EXIT_CODE,
  PLUMB_SLURM_NODE_LIST,
  PLUMB_SLURM_NODES,
  PLUMB_SLURM_CPUS,
  PLUMB_SLURM_REQUESTED_CPUS,
  PLUMB_SLURM_TRES,
  PLUMB_SLURM_REQUESTED_TRES,
  PLUMB_SLURM_N_COLUMNS,
} PlumbSlurmColumn;

/* Each cell is spelt as sacct does it, and is empty where it is not told. */
typedef struct
{
  PlumbSlice cells[PLUMB_SLURM_N_COLUMNS];
} PlumbSlurmRow;

gboolean plumb_slurm_is_state (PlumbSlice cell);

/* Gives the row's events, of which a step within a job has none. Fails without an id or a state. */
gboolean plumb_slurm_read_row (PlumbLogReader *reader, const PlumbSlurmRow *row);

/* Sets the event's node, and its list if there are several. The node lives in @buffer. */
#define PLUMB_SLURM_MAX_HOST_BYTES 256

void plumb_slurm_set_hosts (PlumbEvent *event,
                            PlumbSlice list,
                            char buffer[PLUMB_SLURM_MAX_HOST_BYTES]);
