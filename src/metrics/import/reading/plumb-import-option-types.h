/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "options/plumb-option.h"

/* As the time column or the labels: the table has none. */
#define PLUMB_NO_COLUMN "none"

/* The types that only the options of importing have, each with the C type of its member. */
extern const PlumbOptionType plumb_option_type_separator; /* char */
extern const PlumbOptionType plumb_option_type_zone;      /* GTimeZone * */
extern const PlumbOptionType plumb_option_type_columns;   /* GStrv; open is NULL. */
extern const PlumbOptionType plumb_option_type_units;     /* GHashTable *, from name to unit */
