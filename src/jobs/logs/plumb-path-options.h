/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-symbol.h"
#include "options/plumb-option-set.h"

/* Which jobs count, and what their paths are made of. Immutable once it is shared. Wherever one is
 * taken, NULL stands for the defaults. */
typedef struct
{
  PlumbFields fields; /* Zero for the default fields of the jobs. */

  /* A job counts, with its whole path, if it was under way at some time in this range of Unix
   * seconds. Either end may be infinite. */
  double from_seconds;
  double to_seconds;

  /* Each is FIELD=VALUE or FIELD!=VALUE, where * and ? are wildcards. A job must have one of the
   * wanted values of each field that has any, and none of the unwanted. */
  GStrv filters;

  GStrv open_groups; /* The node groups that are followed by their node. */
} PlumbPathOptions;

extern const PlumbOptionSet plumb_path_option_set;

/* For a member that is a PlumbFields. */
extern const PlumbOptionType plumb_option_type_fields;

/* A copy of @source to change. */
PlumbPathOptions *plumb_path_options_copy (const PlumbPathOptions *source);
void plumb_path_options_unref (PlumbPathOptions *self);

gboolean plumb_path_options_is_group_open (const PlumbPathOptions *self, const char *group);
void plumb_path_options_set_group_open (PlumbPathOptions *self,
                                        const char *group,
                                        gboolean is_open);

typedef struct
{
  PlumbField field;
  gboolean is_wanted;
  const char *value; /* Points into the text. */
} PlumbFilter;

gboolean plumb_filter_parse (PlumbFilter *self, const char *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbPathOptions, plumb_path_options_unref)
