/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/reading/plumb-reader.h"

extern const PlumbReader plumb_reader_influx;
extern const PlumbReader plumb_reader_perfmon;

/* The readers of separated values, up to a NULL. The last takes any text. */
extern const PlumbReader *const plumb_table_readers[];
