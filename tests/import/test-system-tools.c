/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/plumb-test-series.h"

#define VMSTAT_GROUPS "procs ---memory--- ---swap-- -----io---- -system-- ------cpu-----"
#define VMSTAT_COLUMNS " r  b swpd free buff cache si so bi bo in cs us sy id wa st"
#define VMSTAT_HEADER VMSTAT_GROUPS " -----timestamp-----\n" VMSTAT_COLUMNS " CET\n"
#define VMSTAT_ROW(switches) " 1  0 0 900 10 20 0 0 5 6 70 " switches " 8 2 90 0 0"

#define DSTAT_RUN(command, date)                                                                   \
  "\"Host:\",\"h\",,,,\"User:\",\"u\"\n\"Cmdline:\",\"" command "\",,,,\"Date:\",\"" date "\"\n"

static void
test_vmstat_runs (void)
{
  g_autoptr (PlumbSamples) samples = plumb_test_import (
      VMSTAT_HEADER VMSTAT_ROW ("1000") " 2026-03-14 13:00:00\n" VMSTAT_ROW (
          "1") " 2026-03-14 13:01:00\n" VMSTAT_HEADER
          VMSTAT_ROW ("2") " 2026-03-14 13:02:00\n" VMSTAT_HEADER
              VMSTAT_ROW ("1001") " 2026-03-14 13:03:00\n" VMSTAT_ROW (
                  "3") " 2026-03-14 13:04:00\n" VMSTAT_HEADER
                  VMSTAT_ROW ("5000") " 2026-03-14 14:00:00\n" VMSTAT_ROW (
                      "4") " 2026-03-14 14:01:00\n" VMSTAT_ROW ("5") " 2026-03-14 14:0",
      NULL);

  plumb_test_assert_series (samples, "system/cs", "2026-03-14T12:01:00Z=1 +60=2 +120=3 +3420=4");
  g_assert_cmpuint (samples->series->len, ==, 17);
}

static void
test_vmstat_times (void)
{
  g_autoptr (PlumbSamples) untimed = plumb_test_import (
      VMSTAT_GROUPS "\n" VMSTAT_COLUMNS
                    "\n" VMSTAT_ROW ("1000") "\n" VMSTAT_ROW ("1") "\n" VMSTAT_ROW ("2") "\n",
      NULL);
  g_autoptr (PlumbSamples) prefixed =
      plumb_test_import ("1773489540 " VMSTAT_GROUPS "\n1773489540" VMSTAT_COLUMNS
                         "\n1773489540" VMSTAT_ROW ("1000") "\n1773489600" VMSTAT_ROW ("1") "\n",
                         NULL);

  g_assert_false (untimed->has_clock);
  plumb_test_assert_series (untimed, "system/cs", "1970-01-01T00:00:00Z=1 +1=2");
  plumb_test_assert_series (prefixed, "system/cs", "2026-03-14T12:00:00Z=1");
  plumb_test_assert_import_fails (VMSTAT_HEADER VMSTAT_ROW ("1000") " 2026-03-14 13:00:00\n", -1,
                                  "give vmstat an interval");
}

static void
test_nmon (void)
{
  g_autoptr (PlumbSamples) samples = plumb_test_import (
      "AAA,progname,nmon\nAAA,host,a\nBBBP,001,uname,\"a stray quote\n"
      "CPU_ALL,CPU Total a,User%,Busy,CPUs\nCPU_ALL,T0001,5.0,,2\nCPU_ALL,T0002,3.0,,2\n"
      "DISKREAD1,Disk Read a,sdb,sdb\nDISKREAD1,T0001,1.0,2.0\nDISKREAD1,T0001,1.0,2.0\n"
      "MEM,Memory MB a,memfree,highfree,bigfree\nMEM,T0001,70.5,-0.0,-1.0\n"
      "NET,Network I/O a,lo-read,,lo-write,\nNET,T0001,1.0,2.0,\nNET,T0002,1.0,9.0,2.0,9.0,\n"
      "TOP,+PID,Time,%CPU\nTOP,0012,T0002,99.0\n"
      "ZZZZ,T0001,12:00:00,14-MAR-2026\nZZZZ,T0002,12:01:00,14-MAR-2026\n"
      "AAA,progname,nmon\nAAA,host,a\nCPU_ALL,CPU Total a,CPUs,User%\n"
      "ZZZZ,T0001,12:00:00,15-MAR-2026\nCPU_ALL,T0001,2,4.0\nZZZZ,T0002,12:01:00,15-MAR-20",
      NULL);

  plumb_test_assert_series (samples, "a/CPU_ALL/User%", "2026-03-14T12:00:00Z=5 +60=3 +86340=4");
  plumb_test_assert_series (samples, "a/DISKREAD/sdb #2", "2026-03-14T12:00:00Z=2");
  plumb_test_assert_series (samples, "a/NET/lo-write", "2026-03-14T12:00:00Z=2");
  plumb_test_assert_note (samples, "1 line (line 14)");
  g_assert_cmpuint (samples->series->len, ==, 7);

  plumb_test_assert_import_fails (
      "AAA,host,a\nZZZZ,T0001,12:00:00,14-MAR-2026\nZZZZ,T0001,13:00:00,14-MAR-2026\n", -1,
      "second time");
}

static void
test_dstat_new_year (void)
{
  /* clang-format off */
  static const char text[] =
      "\"Dstat 0.7.4 CSV output\"\n"
      DSTAT_RUN ("dstat -tyc --top-cpu 60", "31 Dec 2025 23:58:00 CET")
      "\"system\",\"system\",,\"cpu0 usage\",\"most expensive\"\n"
      "\"time\",\"int\",\"csw\",\"cpu0 usage:usr\",\"cpu process\"\n"
      "31-12 23:58:00,999,999,99,init / 1%\n"
      "31-12 23:59:00,1,2,1.125,init / 1%\n"
      "01-01 00:00:00,3,4,2,init / 1%\n\n\n"
      DSTAT_RUN ("/usr/bin/dool -nyt 60", "02 Jan 2026 00:00:00 CET")
      "\"net/total\",\"system\",\"system\"\n"
      "\"recv\",\"csw\",\"time\"\n"
      "999,999,Jan-02 00:00:00\n"
      "800,6,Jan-02 00:01:00\n"
      "800,7,Jan-02 00:0";
  /* clang-format on */
  g_autoptr (PlumbSamples) samples = plumb_test_import (text, NULL);

  plumb_test_assert_series (samples, "h/system/csw", "2025-12-31T22:59:00Z=2 +60=4 +86460=6");
  plumb_test_assert_series (samples, "h/cpu0 usage/usr", "2025-12-31T22:59:00Z=1.125 +60=2");
  plumb_test_assert_note (samples, "bits per second");
  plumb_test_assert_note (samples, "most expensive/cpu process");
}

static void
test_dstat_times (void)
{
  g_autoptr (PlumbSamples) counted =
      plumb_test_import (DSTAT_RUN ("dstat -y -C 3 5 100",
                                    "14 Mar 2026 12:00:00 UTC") "\"system\"\n\"csw\"\n999\n1\n2\n",
                         NULL);
  g_autoptr (PlumbSamples) epoch = plumb_test_import (
      DSTAT_RUN ("dstat -Ty",
                 "14 Mar 2026 20:00:00 CST") "\"epoch\",\"system\"\n\"epoch\",\"csw\"\n"
                                             "1773489600.250,999\n1773489601.250,1\n",
      NULL);

  plumb_test_assert_series (counted, "h/system/csw", "2026-03-14T12:00:05Z=1 +5=2");
  plumb_test_assert_series (epoch, "h/system/csw", "2026-03-14T12:00:01.250Z=1");

  plumb_test_assert_import_fails (
      DSTAT_RUN ("dstat -ty", "04 Mar 2026 12:00:00 UTC") "system,system\ntime,csw\n"
                                                          "03-04 12:00:00,9\n03-04 12:00:01,1\n",
      -1, "the month may come first");
  plumb_test_assert_import_fails (
      "\033[34m--total-cpu-usage-- -dsk/total-\nusr sys| read\n 1 2| 10k\n", -1, "--output");
}

static void
test_binary_formats (void)
{
  static const char perfmon[] = "\0\0\1\0@\0t\0z\0r\0e\0s\0.\0d\0l\0l\0";
  static const char old_excel[] = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0";

  plumb_test_assert_import_fails (perfmon, sizeof perfmon, "relog export.txt -f csv");
  plumb_test_assert_import_fails (old_excel, sizeof old_excel, "save it as .xlsx");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/system-tools/vmstat/runs", test_vmstat_runs);
  g_test_add_func ("/system-tools/vmstat/times", test_vmstat_times);
  g_test_add_func ("/system-tools/nmon", test_nmon);
  g_test_add_func ("/system-tools/dstat/new-year", test_dstat_new_year);
  g_test_add_func ("/system-tools/dstat/times", test_dstat_times);
  g_test_add_func ("/system-tools/binary-formats", test_binary_formats);

  return g_test_run ();
}
