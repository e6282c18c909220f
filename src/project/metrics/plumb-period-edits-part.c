/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/metrics/plumb-period-edits-part.h"

static void
save_edits (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  const PlumbPeriodEdits *edits = value;

  plumb_json_begin_array (json, "shifts");
  for (guint i = 0; i < edits->shifts->len; i++)
    {
      const PlumbShiftEdit *edit = &g_array_index (edits->shifts, PlumbShiftEdit, i);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "metric", edit->metric);
      plumb_json_add_double (json, "time", edit->seconds);
      plumb_json_add_boolean (json, "dismissed", edit->is_dismissed);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);

  plumb_json_begin_array (json, "refits");
  for (guint i = 0; i < edits->refits->len; i++)
    {
      const PlumbRefit *refit = &g_array_index (edits->refits, PlumbRefit, i);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_strings (json, "members", (const char *const *) refit->members,
                              g_strv_length (refit->members));
      plumb_json_add_double (json, "from", refit->from_seconds);
      plumb_json_add_double (json, "to", refit->to_seconds);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

static void
load_shift (PlumbPeriodEdits *edits, JsonObject *object, GError **error)
{
  const char *metric = plumb_json_get_string (object, "metric", error);
  double seconds = plumb_json_get_double (object, "time", error);
  gboolean is_dismissed = plumb_json_get_boolean (object, "dismissed", error);

  if (plumb_json_expect (isfinite (seconds), "time", error))
    plumb_period_edits_set_shift (edits, metric, seconds, is_dismissed);
}

/* An open end is stored as null. */
static void
load_refit (PlumbPeriodEdits *edits, JsonObject *object, GError **error)
{
  g_autoptr (GPtrArray) members = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  double from_seconds = fmax (plumb_json_get_double (object, "from", error), -INFINITY);
  double to_seconds = fmin (plumb_json_get_double (object, "to", error), INFINITY);

  plumb_json_copy_strings (plumb_json_get_array (object, "members", error), members, error);
  if (plumb_json_expect (members->len > 0, "members", error))
    plumb_period_edits_set_refit (edits, (const char *const *) members->pdata, from_seconds,
                                  to_seconds);
}

static gpointer
load_edits (JsonObject *object,
            const PlumbArchive *archive,
            const PlumbState *inputs,
            GError **error)
{
  g_autoptr (PlumbPeriodEdits) edits = plumb_period_edits_new (NULL);
  GError *failure = NULL;
  JsonArray *shifts = plumb_json_get_array (object, "shifts", &failure);
  JsonArray *refits = plumb_json_get_array (object, "refits", &failure);

  for (guint i = 0; i < plumb_json_get_length (shifts) && failure == NULL; i++)
    load_shift (edits, plumb_json_object_at (shifts, i, &failure), &failure);
  for (guint i = 0; i < plumb_json_get_length (refits) && failure == NULL; i++)
    load_refit (edits, plumb_json_object_at (refits, i, &failure), &failure);

  return plumb_json_check (failure, error) ? g_steal_pointer (&edits) : NULL;
}

const PlumbPart plumb_part_period_edits = {
  .name = "period-edits",
  .unref = (GDestroyNotify) plumb_period_edits_unref,
  .save = save_edits,
  .load = load_edits,
};
