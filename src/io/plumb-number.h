/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

typedef enum
{
  PLUMB_DECIMAL_UNKNOWN, /* Parses as a point does. */
  PLUMB_DECIMAL_POINT,
  PLUMB_DECIMAL_COMMA,
} PlumbDecimalMark;

typedef enum
{
  PLUMB_CELL_NUMBER,
  PLUMB_CELL_MISSING, /* Empty, null, NaN, an infinity, N/A and their like. */
  PLUMB_CELL_TEXT,
} PlumbCellKind;

/* The values of the option --decimal, by PlumbDecimalMark. */
extern const char *const plumb_decimal_mark_names[];

/* Reads a cell, correctly rounded, with any grouping of thousands. A unit is applied: "1.5 KiB" is
 * 1536 and "45%" is 45. @value is NaN unless the cell is a number. @unit, which may be NULL, gets
 * the unit without its prefix as a static string, or NULL. @length may be -1. */
PlumbCellKind plumb_number_parse (const char *text,
                                  gssize length,
                                  PlumbDecimalMark mark,
                                  double *value,
                                  const char **unit);

/* Reads what a user typed: "1,5 GiB", "2k", "1.2K req/s". Where both marks fit, as in "1,500", the
 * locale decides. */
gboolean plumb_number_parse_typed (const char *text,
                                   double *value,
                                   const char **unit,
                                   GError **error);

/* Decides a file's decimal mark once, from its cells. It starts as all zeros. */
typedef struct
{
  gsize n_point;     /* Cells that are numbers only with a decimal point. */
  gsize n_comma;     /* Those that need a decimal comma. */
  char doubtful[24]; /* The first cell that has two values, such as 1,500. */
} PlumbNumberSurvey;

void plumb_number_survey_add (PlumbNumberSurvey *self, const char *text, gssize length);

/* Sets @mark if it is unknown. Where both marks fit it takes @convention, and if that is unknown
 * too, fails with PLUMB_ERROR_AMBIGUOUS and the option "decimal". */
gboolean plumb_number_survey_decide (const PlumbNumberSurvey *self,
                                     PlumbDecimalMark convention,
                                     PlumbDecimalMark *mark,
                                     GError **error);
