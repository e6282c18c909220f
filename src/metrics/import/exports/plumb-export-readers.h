/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/reading/plumb-reader.h"

extern const PlumbReader plumb_reader_cloudwatch;
extern const PlumbReader plumb_reader_fetched;
extern const PlumbReader plumb_reader_influx;
extern const PlumbReader plumb_reader_other_json;
extern const PlumbReader plumb_reader_perfmon;
