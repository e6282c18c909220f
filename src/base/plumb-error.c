/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-error.h"

#include <errno.h>
#include <gio/gio.h>

#define MAX_OPTIONS 4

typedef struct
{
  PlumbErrorOption options[MAX_OPTIONS];
  guint n_options;
} PlumbErrorPrivate;

static void
plumb_error_private_init (PlumbErrorPrivate *self)
{
  self->n_options = 0;
}

static void
plumb_error_private_copy (const PlumbErrorPrivate *source, PlumbErrorPrivate *self)
{
  *self = *source;
}

static void
plumb_error_private_clear (PlumbErrorPrivate *self)
{
  self->n_options = 0;
}

G_DEFINE_EXTENDED_ERROR (PlumbError, plumb_error)

gboolean
plumb_error_add_option (GError **error, const char *key, const char *value)
{
  PlumbErrorPrivate *self;

  if (error == NULL || *error == NULL || (*error)->domain != PLUMB_ERROR)
    return FALSE;

  self = plumb_error_get_private (*error);
  g_return_val_if_fail (self->n_options < MAX_OPTIONS, FALSE);
  self->options[self->n_options++] = (PlumbErrorOption){ key, value };

  return FALSE;
}

const PlumbErrorOption *
plumb_error_get_option (const GError *error, guint index)
{
  const PlumbErrorPrivate *self;

  if (error == NULL || error->domain != PLUMB_ERROR)
    return NULL;

  self = plumb_error_get_private (error);

  return index < self->n_options ? &self->options[index] : NULL;
}

gboolean
plumb_error_set_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));

  return FALSE;
}
