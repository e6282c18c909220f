/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Precompiled, because reading these takes longer than compiling a file that needs them. */

#include "config.h"

#include <adwaita.h>
