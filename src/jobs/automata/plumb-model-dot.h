/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model.h"

/* The model in Graphviz's language, without its private part. */
char *plumb_model_to_dot (const PlumbModel *self);
