/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/plumb-log-options.h"

void
plumb_log_options_copy (PlumbLogOptions *self, const PlumbLogOptions *source)
{
  *self = *source;
  self->site = g_strdup (source->site);
  self->gateway = g_strdup (source->gateway);
  self->zone = g_strdup (source->zone);
  self->encoding = g_strdup (source->encoding);
  self->columns = g_strdup (source->columns);
  self->patterns = g_strdupv (source->patterns);
}

void
plumb_log_options_clear (PlumbLogOptions *self)
{
  g_clear_pointer (&self->site, g_free);
  g_clear_pointer (&self->gateway, g_free);
  g_clear_pointer (&self->zone, g_free);
  g_clear_pointer (&self->encoding, g_free);
  g_clear_pointer (&self->columns, g_free);
  g_clear_pointer (&self->patterns, g_strfreev);
}
