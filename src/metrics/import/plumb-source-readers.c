/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/plumb-source-readers.h"

const PlumbReader *const plumb_source_readers[] = {
  &plumb_reader_unreadable,
  &plumb_reader_xlsx,
  &plumb_reader_fetched,
  &plumb_reader_prometheus,
  &plumb_reader_cloudwatch,
  &plumb_reader_sadf_json,
  &plumb_reader_other_json,
  &plumb_reader_sadf,
  &plumb_reader_nmon,
  &plumb_reader_dstat,
  &plumb_reader_vmstat,
  &plumb_reader_sar,
  NULL,
};
