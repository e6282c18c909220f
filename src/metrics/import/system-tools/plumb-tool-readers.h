/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/reading/plumb-reader.h"

extern const PlumbReader plumb_reader_docker;
extern const PlumbReader plumb_reader_dstat;
extern const PlumbReader plumb_reader_iostat;
extern const PlumbReader plumb_reader_nmon;
extern const PlumbReader plumb_reader_sadf;
extern const PlumbReader plumb_reader_sadf_json;
extern const PlumbReader plumb_reader_sar;
extern const PlumbReader plumb_reader_unreadable;
extern const PlumbReader plumb_reader_unreadable_text;
extern const PlumbReader plumb_reader_vmstat;
