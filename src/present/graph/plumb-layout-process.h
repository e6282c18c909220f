/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* Hands @request to plumbline-layout and waits for the reply. The program is killed on cancel, and
 * at the deadline, which gives G_IO_ERROR_TIMED_OUT. */
GVariant *plumb_layout_process_run (GVariant *request,
                                    double deadline_seconds,
                                    GCancellable *cancellable,
                                    GError **error);
