/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Writes one JSON document straight into text, with YAJL: a json-glib tree for a large answer would
 * take longer to build than the answer took to compute. Each @key is the member's name inside an
 * object, and NULL inside an array or at the top. */
typedef struct _PlumbJsonWriter PlumbJsonWriter;

PlumbJsonWriter *plumb_json_writer_new (void);
void plumb_json_writer_free (PlumbJsonWriter *self);
const char *plumb_json_writer_get_text (const PlumbJsonWriter *self, gsize *length);

void plumb_json_begin_object (PlumbJsonWriter *self, const char *key);
void plumb_json_end_object (PlumbJsonWriter *self);
void plumb_json_begin_array (PlumbJsonWriter *self, const char *key);
void plumb_json_end_array (PlumbJsonWriter *self);

/* A NULL string, and a number that is not finite, are written as null. */
void plumb_json_add_string (PlumbJsonWriter *self, const char *key, const char *value);
void plumb_json_add_double (PlumbJsonWriter *self, const char *key, double value);
void plumb_json_add_int (PlumbJsonWriter *self, const char *key, gint64 value);
void plumb_json_add_boolean (PlumbJsonWriter *self, const char *key, gboolean value);
void plumb_json_add_strings (PlumbJsonWriter *self,
                             const char *key,
                             const char *const *values,
                             guint n_values);

/* An array of measured values, for which it is quicker than plumb_json_add_double(). */
void plumb_json_add_samples (PlumbJsonWriter *self,
                             const char *key,
                             const double *values,
                             gsize n_values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbJsonWriter, plumb_json_writer_free)
