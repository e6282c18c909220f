/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/readers/plumb-log-format.h"

/* The format of a file about jobs that is known but not read, or NULL. It has no name. */
const PlumbLogFormat *plumb_log_find_foreign_format (PlumbSlice head);
