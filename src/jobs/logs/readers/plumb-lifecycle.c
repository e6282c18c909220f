/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/readers/plumb-lifecycle.h"

/* The standard model of XES, and the words that tables have for its start and completion. */
static const char *const WORDS[] = {
  [PLUMB_LIFECYCLE_ABORT] = "ate_abort pi_abort withdraw manualskip autoskip",
  [PLUMB_LIFECYCLE_NONE] = "unknown",
  [PLUMB_LIFECYCLE_PASSING] = "schedule assign reassign suspend resume",
  [PLUMB_LIFECYCLE_START] = "start started begin",
  [PLUMB_LIFECYCLE_COMPLETE] = "complete completed end ended finish finished",
};

PlumbLifecycle
plumb_lifecycle_parse (PlumbSlice transition)
{
  if (transition.length == 0)
    return PLUMB_LIFECYCLE_NONE;

  for (PlumbLifecycle each = PLUMB_LIFECYCLE_COMPLETE; each > PLUMB_LIFECYCLE_CUSTOM; each--)
    for (PlumbSlice rest = plumb_slice_of (WORDS[each]); rest.length > 0;)
      {
        PlumbSlice word = plumb_slice_cut (&rest, ' ');

        if (word.length == transition.length
            && g_ascii_strncasecmp (word.data, transition.data, word.length) == 0)
          return each;
      }

  return PLUMB_LIFECYCLE_CUSTOM;
}

PlumbSlice
plumb_lifecycle_get_step (PlumbSlice activity,
                          PlumbSlice transition,
                          PlumbLifecycle best,
                          GString *buffer)
{
  PlumbLifecycle lifecycle = plumb_lifecycle_parse (transition);

  if (lifecycle >= PLUMB_LIFECYCLE_NONE)
    return lifecycle == PLUMB_LIFECYCLE_NONE || lifecycle >= best ? activity
                                                                  : plumb_slice_of (NULL);

  g_string_append_len (g_string_truncate (buffer, 0), activity.data, (gssize) activity.length);
  g_string_append_len (g_string_append_c (buffer, '+'), transition.data,
                       (gssize) transition.length);
  return (PlumbSlice){ buffer->str, buffer->len };
}
