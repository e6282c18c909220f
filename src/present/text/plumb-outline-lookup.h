/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/text/plumb-outline.h"

/* The nearest node of @kind among @node and those around it, or PLUMB_NO_NODE. */
guint plumb_outline_find_around (const PlumbOutline *self, guint node, PlumbOutlineKind kind);

/* What @node of an @earlier outline has become, even if its service was renamed. If it is gone,
 * this is what has become of the fold around it, or PLUMB_NO_NODE. */
guint plumb_outline_follow (const PlumbOutline *self, const PlumbOutline *earlier, guint node);

/* The nodes of the metrics that give an overview of a service or a replica: the first of each role,
 * or the first few if no role is known. */
GArray *plumb_outline_list_key_nodes (const PlumbOutline *self, guint node);

/* The service with the fullest overview. PLUMB_NO_NODE if there are no services. */
guint plumb_outline_suggest_service (const PlumbOutline *self);
