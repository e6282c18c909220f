/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/prepare/plumb-prepare-options.h"
#include "metrics/series/plumb-samples.h"

/* The options --service and --alone, which correct the grouping. */
typedef struct
{
  GStrv joins;
  GStrv loners;
} PlumbServiceArguments;

void plumb_service_arguments_add (PlumbServiceArguments *self, GOptionContext *context);
void plumb_service_arguments_clear (PlumbServiceArguments *self);

/* Adds the rules to @options. One that matches nothing in @samples is an error. */
gboolean plumb_service_arguments_apply (const PlumbServiceArguments *self,
                                        PlumbPrepareOptions *options,
                                        const PlumbSamples *samples,
                                        GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbServiceArguments, plumb_service_arguments_clear)
