/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Joins the series of a long table whose labels are only spelt differently.
 *
 * People retype "web1" as "Web1", but machines do tell "tcp" from "TCP". The times decide: respelt
 * rows fill the places that the usual spelling leaves empty, and so lie no closer to its rows than
 * those do to each other, while the rows of two series coincide or interleave. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "metrics/import/sheets/plumb-sheet-private.h"

/* Interleaved rows are at most half a step apart. */
#define MIN_STEP_SHARE 0.75

typedef struct
{
  guint32 tuple; /* One that is spelt so. */
  gsize n_rows;
  double last_seconds;
} Spelling;

/* The spellings that may mean one series. */
typedef struct
{
  const Spelling *commonest, *latest;
  gsize n_rows;
  double own_step_seconds;   /* The least between two rows of one spelling. */
  double mixed_step_seconds; /* The least between rows of two. */
} Family;

/* Without letter case, character widths, blanks, invisible characters and a final period. */
static void
append_folded (GString *key, const char *label)
{
  g_autofree char *plain =
      g_str_is_ascii (label) ? NULL : g_utf8_normalize (label, -1, G_NORMALIZE_NFKC);

  for (const char *at = plain != NULL ? plain : label; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (g_unichar_isgraph (c) && (c != '.' || at[1] != '\0'))
        g_string_append_unichar (key, g_unichar_tolower (c));
    }
}

static void
add_row (Family *family, Spelling *spelling, double seconds)
{
  if (family->latest == NULL)
    *family = (Family){ spelling, spelling, 0, INFINITY, INFINITY };
  else if (spelling != family->latest)
    family->mixed_step_seconds =
        fmin (family->mixed_step_seconds, seconds - family->latest->last_seconds);

  if (spelling->n_rows++ > 0 && seconds > spelling->last_seconds)
    family->own_step_seconds = fmin (family->own_step_seconds, seconds - spelling->last_seconds);
  if (spelling->n_rows > family->commonest->n_rows)
    family->commonest = spelling;

  spelling->last_seconds = seconds;
  family->latest = spelling;
  family->n_rows++;
}

/* One stray row is no series, wherever it falls between the others. */
static gboolean
is_one_series (const Family *family)
{
  gboolean has_one_stray = family->n_rows == family->commonest->n_rows + 1;

  return family->mixed_step_seconds
         > (has_one_stray ? 0 : MIN_STEP_SHARE * family->own_step_seconds);
}

/* The first of the chosen labels in which two tuples of different spellings differ. */
static guint
find_difference (const gboolean *is_chosen, GStrv a, GStrv b)
{
  guint label = 0;

  while (!is_chosen[label] || g_str_equal (a[label], b[label]))
    label++;

  return label;
}

static void
add_note (const PlumbSheet *self, gboolean is_joined, const char *rare, const char *usual)
{
  plumb_samples_add_note (
      self->reading->samples,
      is_joined
          ? _ ("Labels that are only spelt differently count as one, such as “%s” and “%s”.")
          : _ ("Labels such as “%s” and “%s” are kept apart, since their rows overlap in time."),
      rare, usual);
}

void
plumb_sheet_unify_spellings (const PlumbSheet *self, const gboolean *is_chosen)
{
  const PlumbCells *cells = self->cells;
  guint n_spellings, n_families;
  g_autofree guint32 *spelling_of = plumb_sheet_group_tuples (self, is_chosen, NULL, &n_spellings);
  g_autofree guint32 *family_of =
      plumb_sheet_group_tuples (self, is_chosen, append_folded, &n_families);
  g_autofree Spelling *spellings = g_new0 (Spelling, n_spellings);
  g_autofree Family *families = g_new0 (Family, n_families);
  gboolean is_noted[2] = { FALSE, FALSE };

  if (n_families == n_spellings)
    return;

  for (gsize place = 0; place < self->timeline->n_rows; place++)
    {
      gsize row = plumb_timeline_get_row (self->timeline, place);
      guint32 tuple = cells->keys[row];

      if (plumb_monitor_poll (self->reading->monitor, place))
        return;

      spellings[spelling_of[tuple]].tuple = tuple;
      add_row (&families[family_of[tuple]], &spellings[spelling_of[tuple]], cells->times[row]);
    }

  for (guint i = 0; i < cells->tuples->len && !plumb_monitor_poll (self->reading->monitor, i); i++)
    {
      const Family *family = &families[family_of[i]];
      GStrv own = cells->tuples->pdata[i], usual;
      gboolean is_joined;
      guint label;

      if (spellings[spelling_of[i]].n_rows == 0 || family->commonest == &spellings[spelling_of[i]])
        continue;

      usual = cells->tuples->pdata[family->commonest->tuple];
      is_joined = is_one_series (family);
      label = find_difference (is_chosen, own, usual);
      if (!is_noted[is_joined])
        add_note (self, is_joined, own[label], usual[label]);
      is_noted[is_joined] = TRUE;

      if (is_joined)
        {
          g_strfreev (own);
          cells->tuples->pdata[i] = g_strdupv (usual);
        }
    }
}
