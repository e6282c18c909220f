/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-budget.h"

/* Purchases and objectives in words. @names is as in plumb-plan-words.h. */

/* In the currency of @planning. */
char *plumb_word_money (const PlumbPlanning *planning, double amount);

/* The same, with “a month” if @price is paid so. */
char *plumb_word_payment (const PlumbPlanning *planning, const PlumbPrice *price, double amount);

char *plumb_word_lead_time (double days);

/* “2 replicas”, “1 TiB” or “50% more”. */
char *plumb_word_addition (const PlumbPlan *plan, const PlumbResource *resource, double amount);

char *plumb_word_purpose (const PlumbPlan *plan,
                          const char *const *names,
                          const PlumbPurchase *purchase);

/* What the purchases cost, and when the first is due. Empty if the plan has no resources, or has
 * needs that it cannot size. */
char *plumb_describe_budget (const PlumbBudget *budget);

/* At what load and date an objective breaks. NULL if the data cannot say. */
char *plumb_describe_objective (const PlumbPlan *plan,
                                const char *const *names,
                                const PlumbResource *objective);
