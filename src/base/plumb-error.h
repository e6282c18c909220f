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

GQuark plumb_error_quark (void);

/* Sets @error from errno, with the system's words for it. Returns FALSE. */
gboolean plumb_error_set_errno (GError **error);
