/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/reading/plumb-reader.h"

/* Chooses the reader for @input and runs it. */
gboolean plumb_reading_run (PlumbReading *self,
                            PlumbInput *input,
                            const PlumbMonitor *monitor,
                            GError **error);
