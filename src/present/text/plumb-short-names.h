/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "project/notes/plumb-notes.h"

#define PLUMB_SHORT_NAME_SEPARATOR " · "

/* Cuts each of the distinct @names to what tells it from the others. The results are distinct too.
 * Of a Prometheus series that leaves the family's name and the values of the labels that it needs:
 * “node_cpu_seconds · cpu=1 · idle”. Other names lose the start that they all share. */
GStrv plumb_shorten_names (const char *const *names, guint n_names);

/* For each metric of @table, the title that the user gave it, or else a short name. @notes may be
 * NULL. After the first @n_measured come pools, which keep the names that they were given. */
GStrv plumb_name_metrics (const PlumbTable *table, guint n_measured, const PlumbNotes *notes);

/* A metric's name in two lines: the user's title over the name, or a Prometheus series' family over
 * its labels. @detail may be empty, and @notes NULL. */
void plumb_split_name (const char *name, const PlumbNotes *notes, char **heading, char **detail);
