/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model.h"

/* Sizes, description length, sources and open stitch ends. */
void plumb_model_print_summary (const PlumbModel *self);

/* The same, with every state and transition. */
void plumb_model_print_text (const PlumbModel *self);
void plumb_model_print_json (const PlumbModel *self);
