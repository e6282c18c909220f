/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/plumb-import.h"
#include "support/plumb-test-series.h"
#include "support/plumb-test-workbook.h"

#define CELL(attributes, value) "<c" attributes "><v>" value "</v></c>"
#define TEXT(attributes, text) "<c" attributes " t='inlineStr'><is><t>" text "</t></is></c>"
#define ROW(cells) "<row>" cells "</row>"
#define HEADER ROW (CELL (" t='s'", "0") CELL (" t='s'", "1"))
#define SAMPLE(days, value) ROW (CELL (PLUMB_STYLE_DATE_TIME, days) CELL ("", value))
#define SHEETS(...) ((const char *[]){ __VA_ARGS__, NULL })

static PlumbSamples *
import (gboolean counts_from_1904, const char *const *sheets)
{
  g_autoptr (GBytes) bytes = plumb_test_workbook (counts_from_1904, sheets);
  g_autoptr (GError) error = NULL;
  PlumbSamples *samples = plumb_import_bytes ("book", bytes, NULL, NULL, NULL, &error);

  g_assert_no_error (error);

  return samples;
}

static void
assert_refused (GBytes *bytes, const char *cause)
{
  plumb_test_assert_import_fails (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes),
                                  cause);
  g_bytes_unref (bytes);
}

static void
test_cells (void)
{
  g_autoptr (PlumbSamples) samples = import (
      FALSE,
      SHEETS (
          ROW (TEXT (" r='A1'", "Weekly report")) "<row r='3'>" CELL (" r='B3' t='s'", "0")
              CELL (" t='s'", "1") CELL (" t='s'", "2") TEXT ("", "up") "</row>" ROW (
                  CELL (" r='B4'" PLUMB_STYLE_DATE_TIME, "46095.5")
                      CELL (PLUMB_STYLE_PERCENT, "0.07") CELL (PLUMB_STYLE_WITH_UNIT, "1.234")
                          CELL (PLUMB_STYLE_ELAPSED, "1.5"))
                  ROW (CELL (
                      " r='B5'" PLUMB_STYLE_DATE,
                      "46095.500694444447") "<c r='D5'><f>D4*2</f><v>2.468</v></c>" CELL (" t='e'",
                                                                                          "#N/A"))
                      ROW (CELL (" r='B6'" PLUMB_STYLE_DATE_TIME, "46095.501388888886")
                               CELL (PLUMB_STYLE_PERCENT, "0.45") "<c><f>D5</f></c>")));

  plumb_test_assert_series (samples, "cpu", "2026-03-14T12:00:00Z=7 +60=nan +60=45");
  plumb_test_assert_series (samples, "R&D", "2026-03-14T12:00:00Z=1.234 +60=2.468 +60=nan");
  plumb_test_assert_series (samples, "up", "2026-03-14T12:00:00Z=129600 +60=nan +60=nan");
  plumb_test_assert_note (samples, "1 formula");
}

static void
test_date_and_time (void)
{
  g_autoptr (PlumbSamples) samples =
      import (TRUE, SHEETS (ROW (TEXT ("", "Date") TEXT ("", "Time") TEXT ("", "cpu")) ROW (
                        CELL (PLUMB_STYLE_DATE, "44633") CELL (PLUMB_STYLE_TIME, "0.75")
                            CELL ("", "5")) ROW (CELL (PLUMB_STYLE_DATE, "44634")
                                                     CELL (PLUMB_STYLE_TIME, "0") CELL ("", "3"))));

  plumb_test_assert_series (samples, "cpu", "2026-03-14T18:00:00Z=5 +21600=3");
}

static void
test_sheets (void)
{
  g_autoptr (PlumbSamples) days =
      import (FALSE, SHEETS (ROW (TEXT ("", "Read me")),
                             HEADER SAMPLE ("46095", "1") SAMPLE ("46095.5", "2"),
                             HEADER SAMPLE ("46096", "3") SAMPLE ("46096.5", "4")));
  g_autoptr (PlumbSamples) hosts =
      import (FALSE, SHEETS (HEADER SAMPLE ("46095", "1") SAMPLE ("46096", "2"),
                             HEADER SAMPLE ("46095", "3") SAMPLE ("46096", "4")));

  plumb_test_assert_series (days, "cpu", "2026-03-14T00:00:00Z=1 +43200=2 +43200=3 +43200=4");
  plumb_test_assert_note (days, "Sheet “S1” was left out");
  plumb_test_assert_series (hosts, "S1/cpu", "2026-03-14T00:00:00Z=1 +86400=2");
  plumb_test_assert_series (hosts, "S2/cpu", "2026-03-14T00:00:00Z=3 +86400=4");
}

static void
test_day_numbers_from_1904 (void)
{
  g_autoptr (PlumbSamples) samples = import (
      TRUE, SHEETS (ROW (TEXT ("", "Date") TEXT ("", "Time") TEXT ("", "cpu"))
                        ROW (CELL ("", "44633") CELL (PLUMB_STYLE_TIME, "0.5") CELL ("", "1")) ROW (
                            CELL ("", "44634") CELL (PLUMB_STYLE_TIME, "0.25") CELL ("", "2"))));

  plumb_test_assert_series (samples, "cpu", "2026-03-14T12:00:00Z=1 +64800=2");
}

static void
test_refusals (void)
{
  assert_refused (
      plumb_test_workbook (TRUE, SHEETS (HEADER ROW (CELL ("", "44633.5") CELL ("", "1"))
                                             ROW (CELL ("", "44633.6") CELL ("", "2")))),
      "1904");
  assert_refused (plumb_test_workbook (FALSE, SHEETS (HEADER "<row>")), "xl/sheets/1.xml");
  assert_refused (plumb_test_workbook (FALSE, SHEETS (ROW (CELL (" t='s'", "3")))),
                  "row 1, column 1");
  assert_refused (plumb_test_workbook (FALSE, SHEETS (ROW (CELL (" r='ZZZZZZ1'", "3")))),
                  "16,384 columns");
  assert_refused (
      plumb_test_workbook (FALSE, SHEETS ("<row r='99999999999'>" CELL ("", "3") "</row>")),
      "1,048,576 rows");
  assert_refused (plumb_test_zip (SHEETS ("xl/workbook.xml", "<a/>", "xl/_rels/workbook.xml.rels",
                                          "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>")),
                  "damaged");
  assert_refused (
      plumb_test_zip (SHEETS ("mimetype", "application/vnd.oasis.opendocument.spreadsheet",
                              "content.xml", "<a/>")),
      ".ods");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/xlsx/cells", test_cells);
  g_test_add_func ("/xlsx/date-and-time", test_date_and_time);
  g_test_add_func ("/xlsx/day-numbers-from-1904", test_day_numbers_from_1904);
  g_test_add_func ("/xlsx/sheets", test_sheets);
  g_test_add_func ("/xlsx/refusals", test_refusals);

  return g_test_run ();
}
