/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define PLUMB_MAX_CHOICES 12

/* A response and its possible inputs, each as a sample of its changes. */
typedef struct
{
  const float *response;
  guint n_candidates;
  const float *candidates[PLUMB_MAX_CHOICES]; /* The most like a load come first. */
  guint n_higher;                             /* So many are more like one than the response is. */
  guint max_inputs;
} PlumbInputChoice;

/* The candidate that explains most by itself, of the higher ones. */
typedef struct
{
  guint index;
  double error;     /* The share of the response that it leaves, or infinite if there is none. */
  double sum_error; /* The share that the chosen inputs leave together, likewise. */
} PlumbClosestInput;

/* Writes the indices of the candidates that explain the response to @chosen, the leading one first,
 * and returns their number. That is 0 if they explain too little. */
guint plumb_input_choice_make (const PlumbInputChoice *self,
                               guint *chosen,
                               PlumbClosestInput *closest);
