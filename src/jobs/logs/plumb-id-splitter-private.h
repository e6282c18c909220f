/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-collector-private.h"

/* Tells which of the records that share an id belong to one submission. */
typedef struct _PlumbIdSplitter PlumbIdSplitter;

PlumbIdSplitter *plumb_id_splitter_new (const PlumbCollector *collector);
void plumb_id_splitter_free (PlumbIdSplitter *self);

/* Learns from one id's record numbers, which rise, how the logs relate to each other. Survey every
 * id before the first is split. */
void plumb_id_splitter_survey (PlumbIdSplitter *self, const guint32 *records, guint32 length);

/* Rewrites @records: by submission, within each as they happened, and without those that repeat
 * another. Returns the length of each submission, as a guint32, until the next call. */
const GArray *plumb_id_splitter_split (PlumbIdSplitter *self, guint32 *records, guint32 length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbIdSplitter, plumb_id_splitter_free)
