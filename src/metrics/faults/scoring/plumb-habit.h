/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The news that a metric has brought on two separate occasions of late. Plain memory, which starts
 * as zeros. */
typedef struct
{
  double seconds;         /* Of its latest news. */
  float current;          /* The greatest on that occasion. */
  float greatest, second; /* Of the occasions before. */
} PlumbHabit;

/* Notes @news, and returns the habit as it was before this occasion. A pause of @pause_seconds ends
 * an occasion. */
float plumb_habit_add (PlumbHabit *self, double seconds, float news, double pause_seconds);
