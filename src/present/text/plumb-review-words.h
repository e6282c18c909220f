/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/review/plumb-review.h"

/* What to call the frozen metric at @position. @names is for the review's table, and is otherwise
 * as in plumb-plan-words.h. */
const char *plumb_word_reviewed_name (const PlumbReview *review,
                                      const char *const *names,
                                      guint position);

/* Which plan was frozen when, and how much of it the data covers. */
char *plumb_describe_review_period (const PlumbReview *review);

/* How far off demand was, and the cost that changed most. Empty without newer data. */
char *plumb_describe_review (const PlumbReview *review, const char *const *names);
