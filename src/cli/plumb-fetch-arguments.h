/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/plumb-output-arguments.h"
#include "metrics/import/prometheus/plumb-prometheus-feed.h"

/* The command line of "fetch". It starts as all zeros. */
typedef struct
{
  PlumbPrometheusQuery *query;
  char *secret;

  PlumbOutputArguments output;
  char *project;
  char *remember;
  char *password_file;
  char *token_file;
  char *state; /* Of the follower to resume for. */

  gboolean follow;
  PlumbPrometheusPolling polling;
} PlumbFetchArguments;

gboolean plumb_fetch_arguments_parse (PlumbFetchArguments *self,
                                      GOptionContext *context,
                                      GStrv *words,
                                      GError **error);
void plumb_fetch_arguments_clear (PlumbFetchArguments *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbFetchArguments, plumb_fetch_arguments_clear)
