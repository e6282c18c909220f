/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-init.h"
#include "present/report/plumb-document.h"
#include "present/tables/plumb-listing-search.h"
#include "present/tables/plumb-listing-writers.h"
#include "present/text/plumb-search-words.h"

#define MANY_ROWS 2000000

enum
{
  NAME,
  LOAD,
  STATE,
  SINCE,
};

static const struct
{
  const char *name;
  double load;
  const char *state, *reason;
  PlumbTone tone;
  double since;
} nodes[] = {
  { "node10", 12.25, "überlastet", "<disk>", PLUMB_TONE_DANGER, 86400 },
  { "node9", 100, "ok", NULL, PLUMB_TONE_PLAIN, 0.5 },
  { "=a,\"b\"", NAN, NULL, NULL, PLUMB_TONE_PLAIN, NAN },
  { "node2", 12.25, "ok", NULL, PLUMB_TONE_PLAIN, 60 },
};

static const PlumbColumn columns[] = {
  { NAME, "Node", "node" },
  { LOAD, "Load", "load", PLUMB_COLUMN_NUMBER },
  { STATE, "State" },
  { SINCE, NULL, "since", PLUMB_COLUMN_TIME },
};

static guint n_cells_made, n_frees;

static double
get_number (gconstpointer data, guint row, guint id)
{
  return id == LOAD ? nodes[row].load : nodes[row].since;
}

static PlumbCell
get_cell (gconstpointer data, guint row, guint id)
{
  n_cells_made++;
  if (id == NAME)
    return (PlumbCell){ g_strdup (nodes[row].name) };
  if (id == LOAD)
    return (PlumbCell){ isnan (nodes[row].load) ? g_strdup ("–")
                                                : g_strdup_printf ("%.0f", nodes[row].load) };

  return (PlumbCell){ g_strdup (nodes[row].state), g_strdup (nodes[row].reason), nodes[row].tone };
}

static void
count_free (gpointer data)
{
  n_frees++;
}

static const PlumbListingSource source = { get_cell, get_number, count_free };

static PlumbListing *
new_listing (guint n_rows)
{
  return plumb_listing_new (&source, (gpointer) nodes, columns, G_N_ELEMENTS (columns),
                            plumb_rows_new (n_rows));
}

/* Takes @listing. @expected has a digit for each row. */
static void
assert_rows (PlumbListing *listing, const char *expected)
{
  g_autoptr (GString) rows = g_string_new (NULL);

  for (guint i = 0; i < listing->rows->len; i++)
    g_string_append_printf (rows, "%u", plumb_listing_get_row (listing, i));
  g_assert_cmpstr (rows->str, ==, expected);
  plumb_listing_unref (listing);
}

static void
assert_found (const PlumbListing *listing, const char *search, const char *expected)
{
  g_auto (GStrv) words = plumb_search_words_new (search);

  assert_rows (plumb_listing_filter (listing, words, NULL), expected);
}

static void
test_text (void)
{
  g_autoptr (PlumbListing) listing = new_listing (G_N_ELEMENTS (nodes));
  g_autofree char *text = plumb_listing_to_text (listing);

  g_assert_cmpstr (text, ==,
                   "Load  State       Node\n"
                   "  12  überlastet  node10\n"
                   "      <disk>\n"
                   " 100  ok          node9\n"
                   "   –              =a,\"b\"\n"
                   "  12  ok          node2\n");
}

static void
test_text_without_headings (void)
{
  const PlumbColumn bare[] = { { NAME, "" }, { LOAD, "", NULL, PLUMB_COLUMN_NUMBER, 5 } };
  g_autoptr (PlumbListing) listing =
      plumb_listing_new (&source, NULL, bare, G_N_ELEMENTS (bare), plumb_rows_new (2));
  g_autofree char *text = plumb_listing_to_text (listing);

  g_assert_cmpstr (text, ==, "   12  node10\n  100  node9\n");
}

static void
test_csv (void)
{
  g_autoptr (PlumbListing) listing = new_listing (G_N_ELEMENTS (nodes));
  g_autoptr (PlumbListing) empty = plumb_listing_head (listing, 0);
  g_autofree char *csv = plumb_listing_to_csv (listing);
  g_autofree char *header = plumb_listing_to_csv (empty);

  g_assert_cmpstr (csv, ==,
                   "node,load,since\n"
                   "node10,12.25,1970-01-02T00:00:00Z\n"
                   "node9,100,1970-01-01T00:00:00.500Z\n"
                   "\"'=a,\"\"b\"\"\",,\n"
                   "node2,12.25,1970-01-01T00:01:00Z\n");
  g_assert_cmpstr (header, ==, "node,load,since\n");
}

static void
test_html (void)
{
  g_autoptr (GArray) document = plumb_document_new ();
  const PlumbBlock blocks[] = { { PLUMB_BLOCK_TITLE, g_strdup ("Nodes") },
                                { PLUMB_BLOCK_LISTING, .listing = new_listing (2) } };
  g_autoptr (GBytes) html =
      plumb_document_to_html (g_array_append_vals (document, blocks, 2), NULL, NULL);

  g_assert_nonnull (
      g_strstr_len (g_bytes_get_data (html, NULL), g_bytes_get_size (html),
                    "<table>\n<tr><th scope=\"col\">Node</th><th scope=\"col\">Load</th>"
                    "<th scope=\"col\">State</th></tr>\n"
                    "<tr><td>node10</td><td>12</td><td class=\"danger\"><b>überlastet</b>"
                    "<small>&lt;disk&gt;</small></td></tr>\n"
                    "<tr><td>node9</td><td>100</td><td>ok</td></tr>\n</table>"));
}

static void
test_sort (void)
{
  g_autoptr (PlumbListing) listing = new_listing (G_N_ELEMENTS (nodes));
  g_autoptr (PlumbListing) named =
      plumb_listing_select (listing, g_array_remove_index (plumb_rows_new (4), 2));

  assert_rows (plumb_listing_sort (named, &columns[NAME], FALSE, NULL), "310");
  assert_rows (plumb_listing_sort (named, &columns[NAME], TRUE, NULL), "013");
  assert_rows (plumb_listing_sort (listing, &columns[SINCE], FALSE, NULL), "2130");

  /* Rows 0 and 3 tie, and keep their order in both directions. */
  assert_rows (plumb_listing_sort (listing, &columns[LOAD], FALSE, NULL), "2031");
  assert_rows (plumb_listing_sort (listing, &columns[LOAD], TRUE, NULL), "1032");
}

static void
test_filter (void)
{
  g_autoptr (PlumbListing) listing = new_listing (G_N_ELEMENTS (nodes));

  assert_found (listing, " ", "0123");
  assert_found (listing, "OK node", "13");
  assert_found (listing, "ÜBER", "0");

  /* Numbers are not searched, so the load of 100 does not match. */
  assert_found (listing, "10", "0");
}

static void
test_cancelled (void)
{
  g_autoptr (PlumbListing) listing = new_listing (G_N_ELEMENTS (nodes));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_auto (GStrv) words = plumb_search_words_new ("node");

  g_cancellable_cancel (cancellable);
  assert_rows (plumb_listing_filter (listing, words, cancellable), "");
  assert_rows (plumb_listing_sort (listing, &columns[NAME], FALSE, cancellable), "");
}

static void
test_on_demand (void)
{
  guint n_before = n_cells_made;
  g_autoptr (PlumbListing) listing = new_listing (MANY_ROWS);
  g_autoptr (PlumbListing) some = plumb_listing_head (listing, 3);
  g_autoptr (PlumbListing) fewer = plumb_listing_head (some, 2);
  g_autoptr (GArray) cells = plumb_listing_dup_cells (fewer);

  g_assert_cmpuint (fewer->n_omitted, ==, MANY_ROWS - 2);
  g_assert_cmpuint (cells->len, ==, 9);
  g_assert_cmpuint (n_cells_made - n_before, ==, 6);
}

static void
test_shared_data (void)
{
  PlumbListing *listing = new_listing (2), *first = plumb_listing_head (listing, 1);
  g_autoptr (PlumbListing) other = new_listing (2);
  guint n_before = n_frees;

  g_assert_true (plumb_listing_shares_data (first, listing));
  g_assert_false (plumb_listing_shares_data (first, other));

  plumb_listing_unref (listing);
  g_assert_cmpuint (n_frees, ==, n_before);
  assert_rows (first, "0");
  g_assert_cmpuint (n_frees, ==, n_before + 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/listing/text", test_text);
  g_test_add_func ("/listing/text-without-headings", test_text_without_headings);
  g_test_add_func ("/listing/csv", test_csv);
  g_test_add_func ("/listing/html", test_html);
  g_test_add_func ("/listing/sort", test_sort);
  g_test_add_func ("/listing/filter", test_filter);
  g_test_add_func ("/listing/cancelled", test_cancelled);
  g_test_add_func ("/listing/on-demand", test_on_demand);
  g_test_add_func ("/listing/shared-data", test_shared_data);

  return g_test_run ();
}
