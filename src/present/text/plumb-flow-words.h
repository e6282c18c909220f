/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-stays.h"

/* What users read about parts of a model. Each @edges holds transitions, as guint32. */

/* "1,204 jobs". Estimates are rounded. */
char *plumb_flow_format_jobs (double count);

/* "98%" or "99.9%". It is rounded down, so that only all jobs are 100%. */
char *plumb_flow_format_share (double share);

/* "8,586 jobs, 6,534 of them cut off", or the same without the second part. */
char *plumb_flow_describe_sample (const PlumbModel *model);

/* Their count as jobs, but "1,204 starts" or "1,204 times" where one job may be counted more than
 * once. */
char *plumb_flow_format_traffic (const PlumbModel *model, const GArray *edges);

/* The same, for @count of the crossings of @edges. */
char *plumb_flow_format_crossings (const PlumbModel *model, const GArray *edges, double count);

/* Rounded to two digits, in one unit: "40 s", "5 min", "2.5 h". */
char *plumb_flow_format_wait (double seconds);

/* The user's name for it, "Start" or "State 4". */
char *plumb_flow_name_state (const PlumbModel *model, guint32 state);

/* "default" for the symbol "queue:default"; outcomes are translated. Borrows from @symbol. */
const char *plumb_flow_name_symbol (const char *symbol);

/* "Queue default", or the name alone where the field adds nothing. */
char *plumb_flow_describe_symbol (const char *symbol);

/* The name of their symbol or, if they have several, such as "34 node groups". */
char *plumb_flow_name_edges (const PlumbModel *model, const GArray *edges);

/* The median of their stays, as "wait 6.2 h", "run time 25 min" or "after 5 s". NULL if that is
 * unknown, or an activity follows at once. */
char *plumb_flow_describe_stay (const PlumbStays *stays, const guint32 *edges, guint n_edges);

/* What the jobs do that the logs' end cuts off in a state of this kind: "Still waiting". */
const char *plumb_flow_name_cut (PlumbStayKind kind);

/* Such as "north: 120" and "south: 80", the busiest first. Of more than @max_entries sites, the
 * last entry sums the rest. If one source has nearly all their jobs, it is put in @leader, which
 * may be NULL. */
char *plumb_flow_list_sites (const PlumbModel *model,
                             const GArray *edges,
                             const char *separator,
                             guint max_entries,
                             guint *leader);
