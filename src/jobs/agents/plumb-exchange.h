/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/agents/plumb-server.h"

/* Says that @site has published at @time, in microseconds since the Unix epoch. @version changes
 * whenever it does so again. */
typedef void (*PlumbPostingFunc) (const char *site,
                                  guint64 version,
                                  gint64 time,
                                  gpointer user_data);

/* Where each site keeps its latest shareable model for the others to read. */
typedef struct _PlumbExchange PlumbExchange;

struct _PlumbExchange
{
  gboolean (*publish) (PlumbExchange *self, const char *site, GBytes *content, GError **error);
  gboolean (*list) (PlumbExchange *self, PlumbPostingFunc func, gpointer user_data, GError **error);

  /* An error in PLUMB_ERROR means that the site's model is bad. Any other may be temporary. */
  GBytes *(*read) (PlumbExchange *self, const char *site, GError **error);

  void (*free) (PlumbExchange *self);
};

/* A key-value bucket for each site. */
PlumbExchange *plumb_nats_models_open (const PlumbServer *server, GError **error);

/* For the server's operator: makes a site's bucket, or removes it with its model. */
gboolean plumb_nats_models_admit (const PlumbServer *server,
                                  const char *site,
                                  gboolean is_admitted,
                                  GError **error);

/* A file SITE.json for each site. */
PlumbExchange *plumb_folder_open (const char *path);

static inline void
plumb_exchange_free (PlumbExchange *self)
{
  self->free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbExchange, plumb_exchange_free)
