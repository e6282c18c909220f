/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-backtest.h"
#include "metrics/capacity/plan/plumb-plan.h"
#include "present/report/plumb-document.h"

/* A report while it is written. It borrows all its members. */
typedef struct
{
  GArray *blocks;
  const PlumbPlan *plan;
  const PlumbBacktest *backtest;
  const char *const *names;
  const PlumbMonitor *monitor;
} PlumbDraft;

void plumb_draft_add_block (PlumbDraft *draft, PlumbBlock block);
void plumb_draft_add_text (PlumbDraft *draft, PlumbBlockKind kind, const char *text);

/* Takes @listing, and says so if it has more than @max_rows. */
void plumb_draft_add_listing (PlumbDraft *draft, PlumbListing *listing, guint max_rows);
