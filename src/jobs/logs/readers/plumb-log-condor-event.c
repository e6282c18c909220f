/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/readers/plumb-log-condor-event.h"

#define MAX_ID_BYTES 48
#define MAX_REASON_BYTES 80

typedef enum
{
  CODE_SUBMIT = 0,
  CODE_EXECUTE = 1,
  CODE_EXECUTABLE_ERROR = 2,
  CODE_EVICTED = 4,
  CODE_TERMINATED = 5,
  CODE_SHADOW_EXCEPTION = 7,
  CODE_ABORTED = 9,
  CODE_HELD = 12,
  CODE_NODE_EXECUTE = 14,
  CODE_RECONNECT_FAILED = 24,
} Code;

/* Holds and evictions share their codes. Those of evictions start at 1000. */
typedef enum
{
  REASON_UNSPECIFIED = 0,
  REASON_USER_REQUEST = 1,
  REASON_SUBMITTED_ON_HOLD = 15,
  REASON_SPOOLING_INPUT = 16,
  REASON_FIRST_EVICTION = 1000,
  REASON_SHADOW_EXCEPTION = 1002,
  REASON_NOT_STARTED = 1003,
  REASON_USER_VACATE = 1004,
  REASON_STARTER_ERROR = 1007,
  REASON_RECONNECT_FAILED = 1008,
  REASON_STARTD_EXCEPTION = 1012,
  REASON_VM_ERROR = 1020,
  REASON_CONTAINER_ERROR = 1021,
  REASON_REMOVED = 1023,
  REASON_SCRATCH_ERROR = 1024,
} Reason;

static PlumbSlice
get_host (const PlumbCondorEvent *self)
{
  PlumbSlice slot = self->slot;
  PlumbSlice address = plumb_slice_before (self->address, '>');

  if (plumb_slice_seek (&slot, "@"))
    {
      plumb_slice_seek (&slot, "@");
      return slot;
    }

  if (plumb_slice_seek (&address, "alias="))
    return plumb_slice_before (address, '&');
  if (plumb_slice_skip (&address, "<["))
    return plumb_slice_before (address, ']');

  plumb_slice_skip (&address, "<");
  return plumb_slice_before (address, ':');
}

static PlumbStop
judge_eviction (gint64 reason)
{
  switch (reason)
    {
    case REASON_USER_REQUEST:
    case REASON_USER_VACATE:
    case REASON_REMOVED:
      return PLUMB_STOP_BY_USER;
    case REASON_SHADOW_EXCEPTION:
    case REASON_NOT_STARTED:
    case REASON_STARTER_ERROR:
    case REASON_RECONNECT_FAILED:
    case REASON_STARTD_EXCEPTION:
    case REASON_VM_ERROR:
    case REASON_CONTAINER_ERROR:
    case REASON_SCRATCH_ERROR:
      return PLUMB_STOP_ERROR;
    default:
      return reason == REASON_UNSPECIFIED || reason >= REASON_FIRST_EVICTION ? PLUMB_STOP_PREEMPTED
                                                                             : PLUMB_STOP_ERROR;
    }
}

/* Old releases give no code for a hold. */
static PlumbStop
judge_hold (const PlumbCondorEvent *self)
{
  return self->reason_code == REASON_USER_REQUEST || self->reason_code == REASON_SUBMITTED_ON_HOLD
                 || self->reason_code == REASON_SPOOLING_INPUT
                 || plumb_slice_contains (self->reason, "via condor_hold")
             ? PLUMB_STOP_BY_USER
             : PLUMB_STOP_ERROR;
}

/* Without the slot that reports it, one fault reads the same on every node. */
static PlumbSlice
shorten_reason (PlumbSlice reason)
{
  gsize length = MAX_REASON_BYTES;

  if (plumb_slice_starts_with (reason, "Error from "))
    plumb_slice_seek (&reason, ": ");
  while (length > 0 && length < reason.length && (reason.data[length] & 0xc0) == 0x80)
    length--;

  return plumb_slice_trim (plumb_slice_head (reason, length));
}

static void
describe_interruption (const PlumbCondorEvent *self, PlumbEvent *event)
{
  event->kind = PLUMB_EVENT_INTERRUPTED;
  event->reason = shorten_reason (self->reason);
  event->stop = PLUMB_STOP_ERROR;

  if (self->code == CODE_HELD)
    event->stop = judge_hold (self);
  else if (self->is_requeued)
    {
      /* The job's own policy sends it back, which after a success is no failure. */
      event->kind = PLUMB_EVENT_REQUEUED;
      event->stop = g_strcmp0 (self->outcome, "ok") == 0 ? PLUMB_STOP_BY_USER : PLUMB_STOP_UNTOLD;
    }
  else if (self->code == CODE_EVICTED)
    event->stop = judge_eviction (self->reason_code);

  if (event->stop == PLUMB_STOP_ERROR)
    event->values[PLUMB_FIELD_OUTCOME] =
        plumb_slice_of (self->code == CODE_HELD               ? "held"
                        : self->code == CODE_RECONNECT_FAILED ? "node-failure"
                                                              : "aborted");
}

/* DAGMan retries a node under a new cluster, and every run of a workflow has the same nodes. */
static char *
dup_workflow_id (const PlumbCondorEvent *self)
{
  g_autofree char *node = plumb_slice_dup (plumb_slice_word_after (self->notes, "DAG Node: "));

  return *node != '\0' ? g_strdup_printf ("%s.%" G_GINT64_FORMAT, node, self->process) : NULL;
}

void
plumb_condor_event_emit (const PlumbCondorEvent *self, PlumbLogReader *reader)
{
  PlumbEvent event = { PLUMB_EVENT_ENDED, self->time, .resources = self->resources,
                       .exit = self->exit };
  g_autofree char *workflow_id = NULL;
  char id[MAX_ID_BYTES];

  switch (self->code)
    {
    case CODE_SUBMIT:
      workflow_id = dup_workflow_id (self);
      event.kind = PLUMB_EVENT_QUEUED;
      event.grid_job = plumb_slice_of (workflow_id);
      event.is_grid_job_reused = workflow_id != NULL;
      event.values[PLUMB_FIELD_GATEWAY] = get_host (self);
      break;
    case CODE_EXECUTE:
    case CODE_NODE_EXECUTE:
      /* A parallel job starts once on each node, and then as a whole on a host that is none. */
      if (self->parallel_node != 0 || plumb_slice_is (self->address, "MPI_job"))
        return;
      event.kind = PLUMB_EVENT_STARTED;
      event.values[PLUMB_FIELD_NODE] = get_host (self);
      event.resources.nodes = self->code == CODE_EXECUTE ? 1 : 0;
      break;
    case CODE_EXECUTABLE_ERROR:
    case CODE_EVICTED:
    case CODE_SHADOW_EXCEPTION:
    case CODE_HELD:
    case CODE_RECONNECT_FAILED:
      describe_interruption (self, &event);
      break;
    case CODE_TERMINATED:
      event.values[PLUMB_FIELD_OUTCOME] =
          plumb_slice_of (self->outcome != NULL ? self->outcome : "ended");
      break;
    case CODE_ABORTED:
      event.values[PLUMB_FIELD_OUTCOME] = plumb_slice_of ("cancelled");
      break;
    default:
      return;
    }

  g_snprintf (id, sizeof id, "%" G_GINT64_FORMAT ".%" G_GINT64_FORMAT, self->cluster,
              self->process);
  event.job = plumb_slice_of (id);
  plumb_log_reader_emit (reader, &event);
}
