/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/reading/plumb-reader.h"

extern const PlumbReader plumb_reader_unreadable;
extern const PlumbReader plumb_reader_xlsx;
extern const PlumbReader plumb_reader_fetched;
extern const PlumbReader plumb_reader_prometheus;
extern const PlumbReader plumb_reader_cloudwatch;
extern const PlumbReader plumb_reader_sadf_json;
extern const PlumbReader plumb_reader_other_json;
extern const PlumbReader plumb_reader_sadf;
extern const PlumbReader plumb_reader_nmon;
extern const PlumbReader plumb_reader_dstat;
extern const PlumbReader plumb_reader_vmstat;
extern const PlumbReader plumb_reader_sar;

/* The formats that are not plain tables, NULL-terminated, in the order in which they are asked. */
extern const PlumbReader *const plumb_source_readers[];
