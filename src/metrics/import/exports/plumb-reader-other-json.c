/* SPDX-License-Identifier: GPL-3.0-or-later */

/* JSON that no reader knows. Read as a table, its lines could pass for rows. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "metrics/import/exports/plumb-export-readers.h"
#include "metrics/import/system-tools/plumb-tool-lines.h"

static gboolean
recognise (const char *text, gsize length)
{
  return plumb_tool_text_matches (text, length,
                                  "\\A\\s*(?:(?:```|//).*\\s*)?[[\\s]*\\{\\s*\"[^\"]*\"\\s*:");
}

static gboolean
refuse (PlumbReading *reading, GError **error)
{
  const gboolean is_k6_summary = plumb_tool_text_matches (
      reading->text, reading->length, "\"(?:root_group|http_req_\\w+)\" ?: ?\\{");

  g_set_error_literal (
      error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
      is_k6_summary
          ? _ ("This is k6’s summary, which has no times; run the test with “--out csv=FILE”")
          : _ ("The JSON that can be read is that of Prometheus’s query API, CloudWatch, k6, "
               "“docker stats”, “sadf -j” and “plumbline-cli fetch”, with nothing around it"));

  return FALSE;
}

const PlumbReader plumb_reader_other_json = { N_ ("JSON"), FALSE, recognise, refuse };
