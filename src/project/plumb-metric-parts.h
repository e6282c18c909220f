/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/prepare/plumb-prepare.h"
#include "metrics/relations/plumb-network-edits.h"
#include "metrics/relations/search/plumb-learn.h"
#include "project/plumb-part.h"

/* The way from raw samples to invariants. Options that are NULL stand for the defaults. */
extern const PlumbPart plumb_part_samples;         /* PlumbSamples */
extern const PlumbPart plumb_part_prepare_options; /* PlumbPrepareOptions */
extern const PlumbPart plumb_part_learn_options;   /* PlumbLearnOptions */
extern const PlumbPart plumb_part_recipe;          /* PlumbRecipe, computed */
extern const PlumbPart plumb_part_table;           /* PlumbTable, computed */
extern const PlumbPart plumb_part_learnt_network;  /* PlumbNetwork, computed */
extern const PlumbPart plumb_part_network_edits;   /* PlumbNetworkEdits */
extern const PlumbPart plumb_part_network;         /* PlumbNetwork, computed: with the edits */

/* For any part whose value is a PlumbSamples. */
void plumb_samples_part_save (gconstpointer value,
                              PlumbJsonWriter *json,
                              PlumbArchiveWriter *archive);
gpointer plumb_samples_part_load (JsonObject *object,
                                  const PlumbArchive *archive,
                                  const PlumbState *inputs,
                                  GError **error);
