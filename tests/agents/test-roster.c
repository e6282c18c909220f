/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gstdio.h>
#include <utime.h>

#include "jobs/agents/plumb-roster.h"
#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-private.h"
#include "support/plumb-test-cli.h"

static const char *const SYMBOLS[] = { "a", "b", NULL };

/* Accepts the words in which "a" comes a multiple of @period times, after one "b". Its source
 * claims to be the site "north". */
static GBytes *
make_posting (guint32 period, gboolean is_shareable)
{
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (PlumbEdge));
  g_autofree double *ends = g_new0 (double, period + 1);
  g_autofree char *id = g_strdup ("north");
  g_autoptr (PlumbModel) model = NULL;

  ends[1] = 10;
  g_array_append_vals (edges, (&(PlumbEdge){ 0, 1, 1, 10 }), 1);
  for (guint32 i = 0; i < period; i++)
    g_array_append_vals (edges, (&(PlumbEdge){ 1 + i, 0, 1 + (i + 1) % period, 10 }), 1);

  model = plumb_model_new (
      plumb_dfa_new (period + 1, ends, NULL, edges->len, (PlumbEdge *) edges->data), SYMBOLS, 2);
  plumb_model_add_source (model, &(PlumbSource){ id, 1, TRUE, is_shareable, 10, period + 1 });
  for (guint32 slot = 0; slot < edges->len; slot++)
    g_array_append_vals (model->tallies, (&(PlumbTally){ slot, .count = 10 }), 1);
  g_array_append_vals (model->tallies, (&(PlumbTally){ edges->len + 1, .count = 10 }), 1);
  plumb_model_finish (model);

  return plumb_posting_write (model, 60);
}

static PlumbExchange *
open_folder (void)
{
  g_autofree char *folder = plumb_test_file ("", NULL);

  return plumb_folder_open (folder);
}

static void
publish (PlumbExchange *exchange, const char *site, GBytes *posting)
{
  g_assert_true (exchange->publish (exchange, site, posting, NULL));
  g_bytes_unref (posting);
}

static PlumbSites *
refresh (PlumbRoster *roster, PlumbExchange *exchange)
{
  g_assert_true (plumb_roster_refresh (roster, exchange, NULL));
  return plumb_roster_dup_sites (roster);
}

static void
test_order (void)
{
  static const char *const orders[] = { "234", "243", "324", "342", "423", "432" };
  g_autoptr (PlumbExchange) exchange = open_folder ();
  g_autoptr (PlumbRoster) roster = plumb_roster_new ();
  g_autoptr (GBytes) expected = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (orders); i++)
    {
      g_autoptr (PlumbSites) sites = NULL;
      g_autoptr (GBytes) global = NULL;

      for (guint round = 0; round < 2; round++)
        for (const char *digit = orders[i]; *digit != '\0'; digit++)
          {
            publish (exchange, (char[]){ *digit, '\0' },
                     make_posting (round == 0 ? 5 + i : (guint32) (*digit - '0'), TRUE));
            g_clear_pointer (&sites, plumb_sites_unref);
            sites = refresh (roster, exchange);
          }

      g_assert_cmpfloat (plumb_model_get_n_jobs (sites->global), ==, 30);
      global = plumb_model_to_bytes (sites->global);
      if (expected == NULL)
        expected = g_bytes_ref (global);
      g_assert_true (g_bytes_equal (global, expected));
    }
}

static void
test_bad_peers (void)
{
  static const char *const refused[] = { "cut", "huge", "private", "many-states",
                                         "too-much-together" };
  g_autoptr (PlumbExchange) exchange = open_folder ();
  g_autoptr (PlumbRoster) roster = plumb_roster_new ();
  g_autoptr (PlumbSites) sites = NULL;

  publish (exchange, "north", make_posting (2, TRUE));
  publish (exchange, "south", make_posting (53, TRUE));
  publish (exchange, "empty", plumb_posting_write (NULL, 60));
  publish (exchange, "cut", g_bytes_new_static ("{\"format\":", 10));
  publish (exchange, "huge", g_bytes_new_take (g_strnfill (2 << 20, ' '), 2 << 20));
  publish (exchange, "private", make_posting (2, FALSE));
  publish (exchange, "many-states", make_posting (2500, TRUE));
  publish (exchange, "too-much-together", make_posting (997, TRUE));
  publish (exchange, "no name", make_posting (2, TRUE));

  sites = refresh (roster, exchange);
  g_assert_cmpuint (sites->sites->len, ==, 3 + G_N_ELEMENTS (refused));
  g_assert_null (plumb_sites_find (sites, "empty")->problem);
  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_nonnull (plumb_sites_find (sites, refused[i])->problem);

  g_assert_cmpuint (sites->global->sources->len, ==, 2);
  g_assert_cmpstr (plumb_model_get_source (sites->global, 1)->id, ==, "south");
}

static void
test_leaving (void)
{
  g_autoptr (PlumbExchange) exchange = open_folder ();
  g_autoptr (PlumbRoster) roster = plumb_roster_new ();
  g_autofree char *path = plumb_test_file ("south.json", NULL);
  g_autoptr (PlumbSites) fresh = NULL, silent = NULL, gone = NULL;

  publish (exchange, "south", make_posting (2, TRUE));
  fresh = refresh (roster, exchange);
  g_assert_false (plumb_is_stale (plumb_sites_find (fresh, "south")->time, 60));

  g_assert_cmpint (g_utime (path, &(struct utimbuf){ 0, time (NULL) - 200 }), ==, 0);
  silent = refresh (roster, exchange);
  g_assert_true (plumb_is_stale (plumb_sites_find (silent, "south")->time, 60));
  g_assert_true (silent->global == fresh->global);

  g_assert_cmpint (g_unlink (path), ==, 0);
  gone = refresh (roster, exchange);
  g_assert_cmpuint (gone->sites->len, ==, 0);
  g_assert_null (gone->global);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/roster/order", test_order);
  g_test_add_func ("/roster/bad-peers", test_bad_peers);
  g_test_add_func ("/roster/leaving", test_leaving);

  return g_test_run ();
}
