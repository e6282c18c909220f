/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Precompiled, because reading these takes longer than compiling most files. */

#include "config.h"

#include <gio/gio.h>
#include <json-glib/json-glib.h>
