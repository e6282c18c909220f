/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define PLUMB_ERROR (plumb_error_quark ())

typedef enum
{
  PLUMB_ERROR_INVALID,       /* The input is damaged, or is not what was asked for. */
  PLUMB_ERROR_AMBIGUOUS,     /* Two readings fit, and the user must choose one. */
  PLUMB_ERROR_TOO_LARGE,     /* A documented limit is exceeded. */
  PLUMB_ERROR_TOO_LITTLE,    /* The input is sound, but too short for an answer. */
  PLUMB_ERROR_NEWER_VERSION, /* A later release wrote the file. */
  PLUMB_ERROR_FAILED,
} PlumbError;

/* An option whose value caused an error, or may get past it. Messages do not say how to give an
 * option, because that differs: the command line names its flag, and the window shows its row. */
typedef struct
{
  const char *key;
  const char *value; /* The one to try, or NULL. */
} PlumbErrorOption;

GQuark plumb_error_quark (void);

/* Sets @error from errno, with the system's words for it. Returns FALSE. */
gboolean plumb_error_set_errno (GError **error);

/* Makes @error carry an option, if it is a PLUMB_ERROR. The likeliest to help is added first. Both
 * strings are static. Returns FALSE. */
gboolean plumb_error_add_option (GError **error, const char *key, const char *value);

/* NULL after the last, and for a NULL @error. */
const PlumbErrorOption *plumb_error_get_option (const GError *error, guint index);
