/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/reading/plumb-reader.h"

/* Gathers what a load generator wrote down, request by request, and sums it up as metrics. */
typedef struct _PlumbLoadTest PlumbLoadTest;

typedef struct
{
  double seconds;
  double latency_seconds;
  const char *name;
  gboolean has_failed;
  gboolean is_transaction; /* It spans other requests, so it counts only under its own name. */
} PlumbRequest;

typedef enum
{
  PLUMB_LOAD_USERS, /* This is averaged. The others are added up, and become rates. */
  PLUMB_LOAD_RECEIVED_BYTES,
  PLUMB_LOAD_SENT_BYTES,
  PLUMB_LOAD_ITERATIONS,
  PLUMB_LOAD_DROPPED_ITERATIONS,
  PLUMB_N_LOAD_AMOUNTS,
} PlumbLoadAmount;

PlumbLoadTest *plumb_load_test_new (void);
void plumb_load_test_free (PlumbLoadTest *self);

/* Both take their times in any order. An amount that is NaN is passed over. */
void plumb_load_test_add_request (PlumbLoadTest *self, const PlumbRequest *request);
void plumb_load_test_add_amount (PlumbLoadTest *self,
                                 PlumbLoadAmount amount,
                                 double seconds,
                                 double value);

/* Counts a line that should have been a request, but could not be read. */
void plumb_load_test_add_damage (PlumbLoadTest *self, gsize line);

/* Adds the metrics to the reading's samples. */
gboolean plumb_load_test_finish (PlumbLoadTest *self, PlumbReading *reading, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbLoadTest, plumb_load_test_free)
