/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model.h"

/* What users read about parts of a model. Each @edges holds transitions, as guint32. */

/* "1,204 jobs". Estimates are rounded. */
char *plumb_flow_format_jobs (double count);

/* The same for their count, but "1,204 times" where one job may be counted more than once. */
char *plumb_flow_format_traffic (const PlumbModel *model, const GArray *edges);

/* In one unit, since waits are only known roughly: "40 s", "5 min", "2.5 h". */
char *plumb_flow_format_wait (double seconds);

/* The user's name for it, "Start" or "State 4". */
char *plumb_flow_name_state (const PlumbModel *model, guint32 state);

/* "default" for the symbol "queue:default"; outcomes are translated. Borrows from @symbol. */
const char *plumb_flow_name_symbol (const char *symbol);

/* "Queue default", or the name alone where the field adds nothing. */
char *plumb_flow_describe_symbol (const char *symbol);

/* The name of their symbol or, if they have several, such as "34 node groups". */
char *plumb_flow_name_edges (const PlumbModel *model, const GArray *edges);

/* The median of the waits before them in seconds, or a negative number if unknown. */
double plumb_flow_measure_wait (const PlumbModel *model, const GArray *edges);

/* "north 120 · south 80". If one source has nearly all their jobs, it is put in @leader, which may
 * be NULL. */
char *plumb_flow_list_sites (const PlumbModel *model, const GArray *edges, guint *leader);
