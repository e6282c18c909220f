/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define PLUMB_LIVE_COUNT_FAMILY "live_replicas"

/* How firmly a name says who runs the series. */
typedef enum
{
  PLUMB_NAME_FORM_NONE,
  PLUMB_NAME_FORM_WORD,   /* As "web3_cpu" may. */
  PLUMB_NAME_FORM_PREFIX, /* As "web3/cpu" does, unless it is like "memory/used". */
  PLUMB_NAME_FORM_LABELS,
} PlumbNameForm;

/* What the name of a series says about who runs it. */
typedef struct
{
  PlumbNameForm form;
  char *replica;         /* NULL if the labels name only a service. */
  char *address;         /* Tells replicas of one name apart, by port or host. May be NULL. */
  char *scope;           /* Such as "shop/", for a namespace. It goes before the service's name. */
  char *service;         /* By the labels, or else the replica's stem. */
  gboolean is_declared;  /* The service is named by a label. */
  gboolean is_generated; /* See plumb_stem_find(). */

  /* The rest of the name: of a plain one what stands on either side of the replica, and otherwise
   * the family with the labels that replicas share. */
  char *before, *after;
} PlumbIdentity;

/* The labels that only say who runs a series. Those of a pair of Prometheus servers, such as
 * "replica", are not among them: both servers measure the same thing. */
extern const char *const plumb_replica_labels[];

PlumbIdentity plumb_identity_parse (const char *metric);
void plumb_identity_clear (PlumbIdentity *self);

/* The name of the series' total in @service, which includes any scope. */
char *plumb_identity_name_total (const PlumbIdentity *self, const char *service);

/* The name of the count of that service's live replicas, in the same style. */
char *plumb_identity_name_live_count (const PlumbIdentity *self, const char *service);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbIdentity, plumb_identity_clear)
