/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/report/plumb-draft.h"

/* The page for the budget meeting: what to buy, when, for how much and why, what each of @plans
 * costs, and the planner's commentary. @subject and @plans may be NULL. */
void plumb_draft_add_front_page (PlumbDraft *draft, const char *subject, const GPtrArray *plans);
