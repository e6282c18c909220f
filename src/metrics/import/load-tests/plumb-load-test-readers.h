/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/reading/plumb-reader.h"

extern const PlumbReader plumb_reader_jmeter;
extern const PlumbReader plumb_reader_k6;
extern const PlumbReader plumb_reader_k6_json;
