/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "options/plumb-option-set.h"

typedef struct
{
  guint stall_seconds; /* How long a followed source may be silent; 0 to go by its step. */
  guint n_suspects;    /* To list for each incident; 0 for what suits the output. */
  char *group_label;   /* That suspects are grouped by; NULL for the service. */
  char *state_path;    /* Where following keeps its place, or NULL. */
} PlumbDetectOptions;

extern const PlumbOptionSet plumb_detect_option_set;

void plumb_detect_options_clear (PlumbDetectOptions *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbDetectOptions, plumb_detect_options_clear)
