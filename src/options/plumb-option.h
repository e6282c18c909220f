/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib-object.h>

#include "io/plumb-time.h"

typedef struct _PlumbOption PlumbOption;

/* The kind of JSON value that an option is stored as. */
typedef enum
{
  PLUMB_STORED_AS_STRING,
  PLUMB_STORED_AS_BOOLEAN,
  PLUMB_STORED_AS_INTEGER,
  PLUMB_STORED_AS_NUMBER,
  PLUMB_STORED_AS_STRINGS, /* The member is a GStrv. */
} PlumbStoredAs;

/* Converts between text and a struct member. Every front end goes through text, so a value is
 * checked in the same way wherever it comes from. plumb-option-types.h has the common types. */
typedef struct
{
  PlumbStoredAs stored_as;
  const char *placeholder; /* For options that have none of their own. */
  gboolean is_repeatable;  /* Each value is added to those before. */

  /* A NULL @text leaves the option open. A failure leaves @member as it was. */
  gboolean (*parse) (const PlumbOption *option,
                     const char *text,
                     const PlumbTimeFormat *clock,
                     gpointer member,
                     GError **error);

  /* Text that parses to exactly this value without a clock, or NULL if the option is open. */
  char *(*format) (const PlumbOption *option, gconstpointer member);

  /* For a member that owns what it points to. Neither is given NULL. */
  GBoxedCopyFunc copy;
  GDestroyNotify free;
} PlumbOptionType;

/* All that the program knows about one option. The texts for people are marked for translation. */
struct _PlumbOption
{
  const char *key; /* Its name on the command line, in files and in errors. */
  const PlumbOptionType *type;
  gsize offset; /* Of its member in the struct of values. */

  /* The default, as it would be typed. Without one, the option starts open, which leaves the
   * decision to the data. An open number, duration or time holds @open_value. */
  const char *initial;
  double open_value;

  double min, max; /* There is no limit if they are equal. */
  gboolean (*check_text) (const char *text, GError **error);
  const char *address_page; /* For an address, as plumb_http_parse_address() takes it. */

  /* NULL-terminated. For the type "choice", these are the only values, in the order of the
   * member's enum. For other types they are what a row offers, and "" stands for the default. */
  const char *const *choices;
  const char *const *choice_labels;

  /* The command line has the option if it has @help. */
  const char *help;
  const char *placeholder;
  char short_name;
  gboolean is_per_file; /* Each input may be given a value of its own. */

  /* A dialog has a row for the option if it has a @label. */
  const char *label;
  const char *subtitle;
  const char *tooltip;
  const char *question; /* The heading with which a dialog asks for a value. */
  const char *section;  /* Which of the dialog's groups it is in; NULL for the main one. */
  gboolean is_percentage;
};

/* Starts a description, whose other fields follow by name. */
#define PLUMB_OPTION(option_key, type_name, Struct, member)                                        \
  .key = (option_key), .type = &plumb_option_type_##type_name, .offset = offsetof (Struct, member)

#define PLUMB_STRINGS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Sets the option's member of @values, to the default if @text is NULL. Times are read by @clock
 * or, if that is NULL, as plain numbers. An error carries the option, but does not name it. */
gboolean plumb_option_parse (const PlumbOption *self,
                             gpointer values,
                             const char *text,
                             const PlumbTimeFormat *clock,
                             GError **error);

/* NULL if the option is open. The values of a repeatable option are on a line each. */
char *plumb_option_format (const PlumbOption *self, gconstpointer values);

/* Finds @text among the NULL-terminated @names, in either case. */
gboolean plumb_option_find_choice (const char *const *names,
                                   const char *text,
                                   guint *index,
                                   GError **error);
