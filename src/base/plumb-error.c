/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-error.h"

#include <errno.h>
#include <gio/gio.h>

GQuark
plumb_error_quark (void)
{
  return g_quark_from_static_string ("plumb-error-quark");
}

gboolean
plumb_error_set_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));

  return FALSE;
}
