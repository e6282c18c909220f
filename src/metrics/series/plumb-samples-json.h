/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-samples.h"

/* The file that "fetch" writes: this line, then one line for each batch of samples.
 *
 *   {"series":[{"name":"up","kind":"gauge","times":[10,20],"values":[1,null]}],"notes":[]}
 *
 * A series without times has those of the one before it in the line. It may have a "unit". */
#define PLUMB_SAMPLES_JSON_KEY "plumbline_samples"
#define PLUMB_SAMPLES_JSON_VERSION 1
#define PLUMB_SAMPLES_JSON_HEADER                                                                  \
  "{\"" PLUMB_SAMPLES_JSON_KEY "\":" G_STRINGIFY (PLUMB_SAMPLES_JSON_VERSION) "}\n"

gboolean plumb_samples_json_has_signature (const char *text, gsize length);

/* Appends one line. */
void plumb_samples_json_append (GString *text, const PlumbSamples *samples);
