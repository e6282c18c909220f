/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* "99.2%". Only an exact fit reads 100%. */
char *plumb_format_fitness (double fitness);
