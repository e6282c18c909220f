/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-appender.h"
#include "jobs/logs/plumb-collector.h"

#define PLUMB_KIND_BIT(kind) (1u << (kind))
#define PLUMB_BATCH_KINDS (PLUMB_KIND_BIT (PLUMB_EVENT_STEP) - PLUMB_KIND_BIT (PLUMB_EVENT_QUEUED))

/* What many records have in common. It is compared as bytes, and so has no padding. */
typedef struct
{
  guint32 values[PLUMB_N_FIELDS];
  guint32 cluster;
  guint32 node_list;
  guint32 reason;
  PlumbResources resources;
  PlumbJobExit exit;
  PlumbStop stop;
} PlumbDetails;

/* An event, with numbers for its texts. Zero is always the empty text. */
typedef struct
{
  gint64 time;
  guint32 job; /* An index into the ids, as are the next two members. */
  guint32 alias;
  guint32 grid_job;
  guint32 details;
  guint32 node; /* Kept out of the details, so that few of those are distinct. */
  guint32 submit_seconds;
  guint32 start_seconds;
  guint16 source;
  guint8 kind;
  guint8 is_grid_job_reused;
} PlumbRecord;

typedef struct
{
  PlumbSlice text;
  guint32 id;
} PlumbInterned;

struct _PlumbCollector
{
  GArray *records;
  PlumbAppender new_records;
  PlumbInterner *ids; /* The site's value as a guint32, then the id. */
  PlumbInterner *values;
  PlumbInterner *details; /* PlumbDetails */
  GPtrArray *summaries;
  GString *key;
  PlumbRecord record; /* The latest, which the next is made from. */
  PlumbDetails record_details;
  PlumbInterned last_id;
  PlumbInterned last_values[PLUMB_N_FIELDS];
  PlumbInterned last_details;
  guint16 source;
  guint16 max_source; /* Of the records. */
  gboolean has_overflowed;
};

/* The records of one id at one site, or of the ids that are aliases of it. */
typedef struct
{
  guint32 start; /* In the order of the grouping. */
  guint32 length;
  guint32 next; /* The job's next submission, or PLUMB_JOB_NONE. */
} PlumbSubmission;

typedef struct
{
  guint32 *order;      /* Record numbers: by submission, and within each as they happened. */
  GArray *submissions; /* PlumbSubmission */
  GArray *jobs;        /* The number of each job's first submission, in input order. */
} PlumbGrouping;

/* Fails only when cancelled. Clear it either way. */
gboolean plumb_grouping_init (PlumbGrouping *self,
                              const PlumbCollector *collector,
                              const PlumbMonitor *monitor,
                              GError **error);
void plumb_grouping_clear (PlumbGrouping *self);

/* Among the records from @first on, which are those of one log, drops the steps that are there
 * twice because exports were put end to end. */
void plumb_collector_drop_copied_steps (PlumbCollector *self, guint32 first);

/* Fails if there were too many events. */
gboolean plumb_collector_check_size (const PlumbCollector *self, GError **error);

static inline const PlumbRecord *
plumb_collector_get_record (const PlumbCollector *self, guint32 record)
{
  return &g_array_index (self->records, PlumbRecord, record);
}

static inline const PlumbDetails *
plumb_collector_get_details (const PlumbCollector *self, const PlumbRecord *record)
{
  return plumb_interner_get (self->details, record->details);
}

static inline guint32
plumb_collector_get_detail (const PlumbCollector *self, const PlumbRecord *record, PlumbField field)
{
  return field == PLUMB_FIELD_NODE ? record->node
                                   : plumb_collector_get_details (self, record)->values[field];
}

static inline PlumbSlice
plumb_collector_get_value (const PlumbCollector *self, guint32 value)
{
  return (PlumbSlice){ plumb_interner_get (self->values, value),
                       plumb_interner_get_size (self->values, value) };
}

static inline PlumbSlice
plumb_collector_get_id (const PlumbCollector *self, guint32 id)
{
  PlumbSlice key = { plumb_interner_get (self->ids, id), plumb_interner_get_size (self->ids, id) };

  plumb_slice_advance (&key, sizeof (guint32));
  return key;
}

static inline gboolean
plumb_record_is_trace (const PlumbRecord *self)
{
  return self->kind == PLUMB_EVENT_TRACE || self->kind == PLUMB_EVENT_OTHER_TRACE;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbGrouping, plumb_grouping_clear)
