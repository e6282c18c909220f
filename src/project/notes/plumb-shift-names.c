/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/notes/plumb-shift-names.h"

/* How far from a shift its name may begin: this share of the data, within these bounds. */
#define REACH_SHARE 0.01
#define MIN_REACH_ROWS 2
#define MAX_REACH_SECONDS (12 * 3600)

static PlumbAnnotation *
find_annotation (const PlumbNotes *notes, const PlumbTable *table, double seconds)
{
  double reach = fmax (MIN_REACH_ROWS * table->step_seconds,
                       fmin (REACH_SHARE * table->n_rows * table->step_seconds, MAX_REACH_SECONDS));
  PlumbAnnotation *nearest = NULL;

  for (guint i = 0; notes != NULL && i < notes->annotations->len; i++)
    {
      PlumbAnnotation *annotation = &g_array_index (notes->annotations, PlumbAnnotation, i);

      if (fabs (annotation->from_seconds - seconds) <= reach)
        {
          reach = fabs (annotation->from_seconds - seconds);
          nearest = annotation;
        }
    }

  return nearest;
}

const char *
plumb_notes_get_shift_name (const PlumbNotes *notes, const PlumbTable *table, double seconds)
{
  const PlumbAnnotation *annotation = find_annotation (notes, table, seconds);

  return annotation != NULL ? annotation->text : NULL;
}

void
plumb_notes_set_shift_name (PlumbNotes *notes,
                            const PlumbTable *table,
                            double seconds,
                            const char *name)
{
  const PlumbAnnotation *old = find_annotation (notes, table, seconds);
  const gboolean keeps_period = old != NULL && old->from_seconds < old->to_seconds;
  const double from_seconds = keeps_period ? old->from_seconds : seconds;
  const double to_seconds = keeps_period ? old->to_seconds : seconds;

  if (old != NULL)
    g_array_remove_index (notes->annotations,
                          old - &g_array_index (notes->annotations, PlumbAnnotation, 0));
  if (*name != '\0')
    plumb_notes_annotate (notes, name, from_seconds, to_seconds);
}

void
plumb_notes_release_shift_name (PlumbNotes *notes,
                                const PlumbNetwork *network,
                                const PlumbShift *shift)
{
  const PlumbAnnotation *annotation = find_annotation (notes, network->table, shift->seconds);

  /* The annotation of a period was not written as a name. */
  if (annotation == NULL || annotation->from_seconds < annotation->to_seconds)
    return;

  for (guint i = 0; i < network->n_shifts; i++)
    if (&network->shifts[i] != shift
        && find_annotation (notes, network->table, network->shifts[i].seconds) == annotation)
      return;

  plumb_notes_set_shift_name (notes, network->table, shift->seconds, "");
}
