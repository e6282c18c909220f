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
