/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/scoring/plumb-profile.h"

static void
test_profile_ignores_a_bad_day (void)
{
  g_autoptr (PlumbTable) table = plumb_table_new (0, 5 * PLUMB_PROFILE_BINS, -86400, 1800);
  double residuals[5 * PLUMB_PROFILE_BINS];
  guint8 bins[G_N_ELEMENTS (residuals)];
  PlumbProfile profile;

  for (guint row = 0; row < table->n_rows; row++)
    {
      bins[row] = plumb_profile_get_bin (plumb_table_get_time (table, row));
      residuals[row] = row % PLUMB_PROFILE_BINS + (row / PLUMB_PROFILE_BINS == 2 ? 1000 : 0);
    }

  g_assert_cmpuint (plumb_profile_count_days (table), ==, 5);
  plumb_profile_extract (&profile, table, bins, residuals);

  for (guint bin = 0; bin < PLUMB_PROFILE_BINS; bin++)
    {
      g_assert_cmpfloat (profile.offsets[bin], ==, bin);
      g_assert_cmpfloat (residuals[bin], ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/profile/ignores-a-bad-day", test_profile_ignores_a_bad_day);

  return g_test_run ();
}
