/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Gives the new file the owner, group, mode and POSIX access control list of the old one, as far
 * as the user and the file system may. An owner or a group that cannot be kept gets an entry in
 * that list, and so keeps its access. */
void plumb_permissions_copy (int old_fd, int new_fd);
