/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* What a step of a path tells. A symbol from a log is spelt FIELD:VALUE, as in "queue:long", but an
 * activity is spelt as it is in its file. The order is that of the steps in a path. */
typedef enum
{
  PLUMB_FIELD_USER,    /* A login or a certificate name. */
  PLUMB_FIELD_ACCOUNT, /* A Unix group or a charge account. */
  PLUMB_FIELD_ORGANISATION,
  PLUMB_FIELD_SITE,
  PLUMB_FIELD_GATEWAY,
  PLUMB_FIELD_QUEUE,
  PLUMB_FIELD_NODE_GROUP,
  PLUMB_FIELD_NODE,
  PLUMB_FIELD_ACTIVITY, /* A step of an event table, or a symbol of a plain trace. */
  PLUMB_FIELD_OTHER,    /* Any other named group of a pattern, spelt NAME:VALUE. */
  PLUMB_FIELD_OUTCOME,
  PLUMB_N_FIELDS,
} PlumbField;

/* A set of fields. */
typedef guint PlumbFields;

#define PLUMB_FIELD_BIT(field) ((PlumbFields) 1 << (field))
#define PLUMB_FIELDS_ALL (PLUMB_FIELD_BIT (PLUMB_N_FIELDS) - 1)

/* The fields that may leave a site unless the user allows more. */
#define PLUMB_FIELDS_SHAREABLE                                                                     \
  (PLUMB_FIELD_BIT (PLUMB_FIELD_ORGANISATION) | PLUMB_FIELD_BIT (PLUMB_FIELD_GATEWAY)              \
   | PLUMB_FIELD_BIT (PLUMB_FIELD_QUEUE) | PLUMB_FIELD_BIT (PLUMB_FIELD_NODE_GROUP)                \
   | PLUMB_FIELD_BIT (PLUMB_FIELD_OUTCOME))

typedef enum
{
  PLUMB_ROLE_STEP,
  PLUMB_ROLE_SUCCESS,
  PLUMB_ROLE_FAILURE,
  PLUMB_ROLE_RESUBMISSION,
  PLUMB_ROLE_CANCELLATION,
} PlumbRole;

/* The name in symbols, files and options, such as "node-group", and the translated title. */
const char *plumb_field_get_name (PlumbField field);
const char *plumb_field_get_title (PlumbField field);
gboolean plumb_field_from_name (const char *name, PlumbField *field);

gboolean plumb_field_is_shareable (PlumbField field);

/* Reads names with commas between them. */
gboolean plumb_fields_parse (const char *names, PlumbFields *fields, GError **error);
char *plumb_fields_to_string (PlumbFields fields);

/* These go by the spelling alone, so they also serve for the symbols of a model file. A symbol that
 * names no field is an activity. The value points into @symbol. */
PlumbField plumb_symbol_get_field (const char *symbol);
const char *plumb_symbol_get_value (const char *symbol);
PlumbRole plumb_symbol_get_role (const char *symbol);

/* Whether it ends an attempt badly. A requeue does, since a preemption has an outcome of its own.
 */
gboolean plumb_symbol_is_failure (const char *symbol);
