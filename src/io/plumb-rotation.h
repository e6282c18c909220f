/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-follow-position.h"
#include "io/plumb-generation.h"

/* These search the folder of the log at @path. @live is the file of that name, or NULL. */

/* The renamed file or the copy that has the bytes before @position, or NULL. */
PlumbGeneration *plumb_rotation_find (const char *path, const PlumbFollowPosition *position);

/* The copy that comes after the file of @position, or NULL if the live file does. Sets @has_gap if
 * it had to pass one over. */
PlumbGeneration *plumb_rotation_find_next (const char *path,
                                           const PlumbFollowPosition *position,
                                           const PlumbGeneration *live,
                                           gboolean *has_gap);

/* For a @position that the live file seems to hold only because it is near the start: the copy that
 * went on from there in another way, or NULL. */
PlumbGeneration *plumb_rotation_find_unseen (const char *path,
                                             const PlumbFollowPosition *position,
                                             const PlumbGeneration *live);
