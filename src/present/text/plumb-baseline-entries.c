/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/text/plumb-baseline-entries.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-isolate.h"
#include "metrics/series/plumb-spacing.h"
#include "present/text/plumb-incident-words.h"

const char *const plumb_entry_kind_names[] = {
  "range", "cut", "accepted", "mute", "retired", NULL
};

static void
clear_entry (gpointer data)
{
  PlumbBaselineEntry *entry = data;

  g_free (entry->detail);
  g_strfreev (entry->metrics);
}

static void
add_period (GArray *entries,
            PlumbEntryKind kind,
            const char *title,
            PlumbPeriod period,
            const PlumbSamples *samples)
{
  PlumbBaselineEntry entry = { kind, title, .period = period };
  double first, last;

  plumb_spacing_get_span (samples, &first, &last);
  entry.detail = plumb_describe_period (isinf (period.from_seconds) ? first : period.from_seconds,
                                        isinf (period.to_seconds) ? last : period.to_seconds,
                                        samples->has_clock);
  g_array_append_val (entries, entry);
}

static void
add_periods (GArray *entries, const PlumbState *state)
{
  const PlumbSamples *samples = plumb_state_get (state, &plumb_part_samples);
  const PlumbAccepted *accepted = plumb_state_get (state, &plumb_part_accepted);
  g_autoptr (PlumbPrepareOptions) options =
      plumb_prepare_options_new (plumb_state_get (state, &plumb_part_prepare_options));

  if (samples == NULL)
    return;

  if (isfinite (options->from_seconds) || isfinite (options->to_seconds))
    add_period (entries, PLUMB_ENTRY_RANGE, _ ("Learnt only from"),
                (PlumbPeriod){ options->from_seconds, options->to_seconds }, samples);

  for (guint i = 0; i < options->cuts->len; i++)
    add_period (entries, PLUMB_ENTRY_CUT, _ ("Left out"),
                g_array_index (options->cuts, PlumbPeriod, i), samples);

  for (guint i = 0; accepted != NULL && i < accepted->periods->len; i++)
    add_period (entries, PLUMB_ENTRY_ACCEPTED, _ ("Accepted as normal"),
                g_array_index (accepted->periods, PlumbAcceptedPeriod, i).period, samples);
}

static char *
join_names (const char *const *metrics, const PlumbNotes *notes)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; metrics[i] != NULL; i++)
    plumb_append_isolated (g_string_append (text, i > 0 ? " ↔ " : ""),
                           plumb_notes_get_name (notes, metrics[i]));

  return g_string_free (text, FALSE);
}

GArray *
plumb_baseline_list_entries (const PlumbState *state, const PlumbNotes *notes)
{
  const PlumbMutes *mutes = plumb_state_get (state, &plumb_part_mutes);
  const PlumbNetworkEdits *edits = plumb_state_get (state, &plumb_part_network_edits);
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (PlumbBaselineEntry));

  g_array_set_clear_func (entries, clear_entry);
  add_periods (entries, state);

  for (guint i = 0; mutes != NULL && i < mutes->mutes->len; i++)
    {
      GStrv names = mutes->mutes->pdata[i];
      PlumbBaselineEntry entry = {
        PLUMB_ENTRY_MUTE, g_strv_length (names) > 1 ? _ ("Muted relation") : _ ("Muted metric"),
        join_names ((const char *const *) names, notes), .metrics = g_strdupv (names)
      };

      g_array_append_val (entries, entry);
    }

  if (edits != NULL && edits->disabled->len > 0)
    {
      guint count = edits->disabled->len;
      PlumbBaselineEntry entry = { PLUMB_ENTRY_RETIRED, _ ("Retired or disabled"),
                                   g_strdup_printf (
                                       ngettext ("%u invariant", "%u invariants", count), count) };

      g_array_append_val (entries, entry);
    }

  return entries;
}

static PlumbNetworkEdits *
restore_invariants (const PlumbNetworkEdits *edits)
{
  PlumbNetworkEdits *changed = plumb_network_edits_new (edits);

  g_ptr_array_set_size (changed->disabled, 0);

  return changed;
}

gpointer
plumb_baseline_entry_revoke (const PlumbBaselineEntry *self,
                             const PlumbState *state,
                             const PlumbPart **part)
{
  static const PlumbPart *const parts[] = {
    [PLUMB_ENTRY_RANGE] = &plumb_part_prepare_options,
    [PLUMB_ENTRY_CUT] = &plumb_part_prepare_options,
    [PLUMB_ENTRY_ACCEPTED] = &plumb_part_accepted,
    [PLUMB_ENTRY_MUTE] = &plumb_part_mutes,
    [PLUMB_ENTRY_RETIRED] = &plumb_part_network_edits,
  };
  gconstpointer value = plumb_state_get (state, parts[self->kind]);

  *part = parts[self->kind];

  switch (self->kind)
    {
    case PLUMB_ENTRY_RANGE:
      return plumb_baseline_choose (value, plumb_state_get (state, &plumb_part_samples),
                                    (PlumbPeriod){ -INFINITY, INFINITY }, NULL);
    case PLUMB_ENTRY_CUT:
      return plumb_baseline_uncut (value, self->period);
    case PLUMB_ENTRY_ACCEPTED:
      return plumb_baseline_unaccept (value, self->period);
    case PLUMB_ENTRY_MUTE:
      return plumb_mutes_change (value, (const char *const *) self->metrics, FALSE);
    case PLUMB_ENTRY_RETIRED:
      return restore_invariants (value);
    }

  g_return_val_if_reached (NULL);
}
