/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/readers/plumb-log-format.h"

void
plumb_log_reader_emit (PlumbLogReader *self, PlumbEvent *event)
{
  if (event->values[PLUMB_FIELD_SITE].length == 0)
    event->values[PLUMB_FIELD_SITE] = plumb_slice_of (self->options.site);

  self->summary->n_events++;
  self->func (event, self->user_data);
}

void
plumb_log_reader_emit_attempt (PlumbLogReader *self, const PlumbLogAttempt *attempt)
{
  const PlumbEvent *last = &attempt->last;
  PlumbEvent event = *last;

  event.kind = PLUMB_EVENT_QUEUED;
  event.time = attempt->submit_time;
  event.values[PLUMB_FIELD_NODE] = event.node_list = plumb_slice_of (NULL);
  event.values[PLUMB_FIELD_OUTCOME] = event.reason = plumb_slice_of (NULL);
  event.stop = PLUMB_STOP_UNTOLD;
  event.exit = (PlumbJobExit){ 0 };
  plumb_log_reader_emit (self, &event);
  if (last->kind == PLUMB_EVENT_QUEUED)
    return;

  event.kind = PLUMB_EVENT_STARTED;
  event.continues_record = TRUE;
  event.time = attempt->start_time;
  event.values[PLUMB_FIELD_NODE] = last->values[PLUMB_FIELD_NODE];
  event.node_list = last->node_list;
  if (attempt->has_started)
    plumb_log_reader_emit (self, &event);
  if (last->kind == PLUMB_EVENT_STARTED)
    return;

  event = *last;
  event.continues_record = TRUE;
  plumb_log_reader_emit (self, &event);
}
