/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "options/plumb-option.h"

/* The common types of options, each with the C type of its member. */
extern const PlumbOptionType plumb_option_type_flag;     /* gboolean */
extern const PlumbOptionType plumb_option_type_choice;   /* An enum; open is its first value. */
extern const PlumbOptionType plumb_option_type_count;    /* guint; open is zero. */
extern const PlumbOptionType plumb_option_type_number;   /* double */
extern const PlumbOptionType plumb_option_type_duration; /* double, in seconds */
extern const PlumbOptionType plumb_option_type_time;     /* double: Unix seconds, or a row */
extern const PlumbOptionType plumb_option_type_text;     /* char *; open is NULL. */
extern const PlumbOptionType plumb_option_type_path;     /* The same, but it need not be UTF-8. */
extern const PlumbOptionType plumb_option_type_address;  /* The same, of an HTTP server. */
extern const PlumbOptionType plumb_option_type_texts;    /* GStrv; open is empty. */

/* For the other types whose member is a string. */
char *plumb_option_format_string (const PlumbOption *option, gconstpointer member);
