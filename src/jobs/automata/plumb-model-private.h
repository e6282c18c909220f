/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model.h"

/* For the code that makes models. */

/* Takes @dfa, whose symbols are numbers into the sorted @symbols, and keeps those that it uses. The
 * model has no sources or tallies yet. */
PlumbModel *plumb_model_new (PlumbDfa *dfa, const char *const *symbols, guint32 n_symbols);

/* The same, with the sources, open ends and scores of @self. */
PlumbModel *plumb_model_new_like (const PlumbModel *self, PlumbDfa *dfa);

/* The same with a copy of the automaton and the tallies too, but no labels. */
PlumbModel *plumb_model_copy (const PlumbModel *self);

guint64 plumb_model_count_private_jobs (const PlumbModel *self);
gboolean plumb_model_check_n_sources (guint n_sources, GError **error);
void plumb_model_add_source (PlumbModel *self, const PlumbSource *source);
void plumb_model_add_open_end (PlumbModel *self, const PlumbOpenEnd *end);

/* Sorts and sums the tallies, and takes the automaton's counts and description length from them. */
void plumb_model_finish (PlumbModel *self);

/* Sorts an array of strings as a model's symbols are, and drops repeats. It must not own them. */
void plumb_symbols_sort (GPtrArray *symbols);

/* The place of @text among sorted symbols, or PLUMB_DFA_NONE. */
guint32 plumb_symbols_find (const char *const *symbols, guint32 n_symbols, const char *text);

/* Gives @self a copy of @label for @state, where it has said nothing yet. */
void plumb_model_add_label (PlumbModel *self, guint32 state, const PlumbStateLabel *label);
