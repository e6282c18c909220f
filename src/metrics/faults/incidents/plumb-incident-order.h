/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-incident.h"

/* The same PlumbIncident, borrowed, with the one that matters most first. */
GPtrArray *plumb_incidents_sort_worst_first (const GPtrArray *incidents);
