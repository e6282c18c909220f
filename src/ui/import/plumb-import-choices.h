/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/reading/plumb-import-options.h"

#define PLUMB_MAX_ANSWERS 6

/* How the window words one PlumbChoice. All text is marked for translation. */
typedef struct
{
  const char *title;
  const char *question;
  const char *tooltip;
  const char *const *values;              /* As the options spell them; NULL for free text. */
  const char *answers[PLUMB_MAX_ANSWERS]; /* One for each value. */
} PlumbChoiceWording;

extern const PlumbChoiceWording plumb_choice_wordings[PLUMB_N_CHOICES];

/* A message without its last clause, if that is advice for the command line. */
char *plumb_strip_option_advice (const char *message);
