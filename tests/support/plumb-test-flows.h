/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model-merge.h"

/* One job for each line of @text, with blanks between symbols, whose spelling gives their fields. A
 * symbol may end in "@SECONDS". A line that starts with "< " or "> " is cut at its head or tail. */
PlumbTraces *plumb_test_traces (const char *text);

/* With the default options. @name may be NULL. */
PlumbModel *plumb_test_learn (const char *text, const char *name, gint64 revision);
PlumbModel *plumb_test_merge (PlumbMergeKind kind,
                              const PlumbModel *first,
                              const PlumbModel *second);

gboolean plumb_test_accepts (const PlumbModel *model, const char *line);

/* The edge of the last symbol of @line. */
guint32 plumb_test_find_edge (const PlumbModel *model, const char *line);

/* Lines of invented jobs, each at one of @n_sites sites from @first_site on:
 *
 *   user organisation gateway (blocked gateway)* queue node-group node outcome
 *
 * Queues, groups and nodes are the site's own, and so are gateways. */
char *plumb_test_jobs (GRand *rand, guint n_jobs, guint first_site, guint n_sites);

/* @line with one symbol left out, or with one of @other put in or in its place. */
char *plumb_test_corrupt (GRand *rand, const char *line, const char *other);
