/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/plumb-import.h"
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
  plumb_test_assert_import_fails ("\0\0\0\0\0063.14.3", 11, "Gatling");
  plumb_test_assert_import_fails ("PAR1\x15\4", -1, "read_parquet('export.txt')");
}

static void
test_other_tools (void)
{
  static const char *const cases[][2] = {
    { "# TYPE up gauge\nup 1\nload 2\n", "Prometheus" },
    { "up{job=\"a\"} 1\nup{job=\"b\"} 0\n", "Prometheus" },
    { "cpu,host=a idle=5,user=3 1773489600000000000\n", "line protocol" },
    { "# Time  UID  PID  %usr  Command\n1773489600 0 1 2.00 init\n", "pidstat" },
    { "top - 12:00:00 up 7 min,  1 user\n\n PID %CPU\n 1 2.0\n 2 3.0\n", "top" },
    { "   total  used  free  shared  buff/cache\nMem: 9 1 2 3 4\n", "free" },
    { "Filesystem 1K-blocks Used Available\n/dev/sda 9 1 8\n", "df" },
    { "SunOS a 5.10 Generic sun4v 03/14/2026\n\n12:00:00 %usr %sys %wio %idle\n12:10:00 1 2 3 94\n",
      "sar of a system" },
    { "  KB/t  tps  MB/s  us sy id\n 20.0 5 0.1 1 2 97\n", "other than Linux" },
    { " r b w avm fre flt\n 1 0 0 5 6 7\n", "other than Linux" },
    { "12:00:00  CPU  %usr  %idle\n12:00:01  all  1.00  99.00\n", "first line" },
    { "# gpu   pwr gtemp\n# Idx     W     C\n    0    43    48\n", "--query-gpu" },
    { "timeStamp,elapsed,label,responseCode,threadName,success\n"
      "1773489600000,12500,web CPU,,,true\n",
      "PerfMon" },
    { "disk- ---reads--- ---writes--- ---IO---\n total merged\nsda 1 2\nsdb 3 4\n", "vmstat’s" },
    { "Linux 6.1 (h) 03/14/26\n\nTape:  r/s  w/s\nst0  1  2\n", "tapestat" },
    { "12:00:00 Total DISK READ :  4.97 M/s | Total DISK WRITE :  0.00 B/s\n", "iotop" },
    { "Type,Name,Request Count,50%\nGET,/,9,12\n,Aggregated,9,12\n", "_stats_history" },
    { "{\"metrics\": {\"http_req_duration\": {\"avg\": 5}}}", "--out csv" },
    { "  8000 K total memory\n  3000 K used memory\n", "single moment" },
    { "NAME   CPU(cores)   MEMORY(bytes)\nweb    1m    5Mi\n", "kubectl" },
    { "<?xml version=\"1.0\"?>\n<testResults version=\"1.2\">\n", "output_format=csv" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    plumb_test_assert_import_fails (cases[i][0], -1, cases[i][1]);
}

#define DOCKER_HEADER "CONTAINER ID   NAME   CPU %   MEM USAGE / LIMIT   NET I/O\n"
#define DOCKER_ROW(name, cpu) "123456789012   " name "   " cpu "%   1KiB / 2KiB   3kB / 4kB\n"
#define DOCKER_OBJECT(name, cpu)                                                                   \
  "{\"CPUPerc\":\"" cpu "%\",\"ID\":\"1\",\"MemUsage\":\"1KiB / 2KiB\",\"Name\":\"" name           \
  "\",\"NetIO\":\"3kB / 4kB\"}"
#define DOCKER_JSON(name, cpu) DOCKER_OBJECT (name, cpu) "\n"
#define DOCKER_CSV(name, cpu) ",ab," name "," cpu "%,1KiB / 2KiB,3kB / 4kB\n"

static void
test_docker (void)
{
  /* clang-format off */
  static const char *const forms[] = {
    "Sat Mar 14 12:00:00 UTC 2026\n" DOCKER_HEADER DOCKER_ROW ("web", "1.5") DOCKER_ROW ("db", "7")
    "=== 2026-03-14 12:01:00 ===\n\033[2J\033[H" DOCKER_HEADER DOCKER_ROW ("web", "2")
    DOCKER_ROW ("db", "8"),

    "TIME  " DOCKER_HEADER "1773489600 " DOCKER_ROW ("web", "1.5") "1773489600 " DOCKER_ROW ("db",
    "7")
    "1773489660 " DOCKER_ROW ("web", "2") "1773489660 " DOCKER_ROW ("db", "8"),

    "1773489600\n" DOCKER_JSON ("web", "1.5") DOCKER_JSON ("db", "7")
    "1773489660\n" DOCKER_JSON ("web", "2") DOCKER_JSON ("db", "8") "{\"CPUPerc\":\"9",

    "1773489600 [" DOCKER_OBJECT ("web", "1.5") ", " DOCKER_OBJECT ("db", "7") "]\n"
    "1773489660\n[" DOCKER_OBJECT ("web", "2") "," DOCKER_OBJECT ("db", "8") "]\n",

    "when,Container,Name,CPUPerc,MemUsage,NetIO\n"
    "2026-03-14 12:00" DOCKER_CSV ("web", "1.5") "2026-03-14 12:00" DOCKER_CSV ("db", "7")
    "2026-03-14 12:01" DOCKER_CSV ("web", "2") "2026-03-14 12:01" DOCKER_CSV ("db", "8"),
  };
  static const char untimed[] =
      DOCKER_HEADER DOCKER_ROW ("web", "1.5") DOCKER_ROW ("db", "7")
      DOCKER_HEADER DOCKER_ROW ("web", "2") DOCKER_ROW ("new", "9") DOCKER_ROW ("db", "8")
      DOCKER_HEADER DOCKER_ROW ("new", "5") DOCKER_ROW ("db", "6");
  /* clang-format on */
  g_autoptr (PlumbSamples) numbered = plumb_test_import (untimed, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      g_autoptr (PlumbSamples) samples = plumb_test_import (forms[i], NULL);

      plumb_test_assert_series (samples, "cpu_percent{container=\"web\"}",
                                "2026-03-14T12:00:00Z=1.5 +60=2");
      plumb_test_assert_series (samples, "memory_limit{container=\"db\"}",
                                "2026-03-14T12:00:00Z=2048 +60=2048");
      g_assert_cmpint (plumb_test_series_find (samples, "network_sent{container=\"db\"}")->kind, ==,
                       PLUMB_KIND_COUNTER);
      g_assert_cmpuint (samples->series->len, ==, 10);
    }

  plumb_test_assert_series (numbered, "cpu_percent{container=\"db\"}",
                            "1970-01-01T00:00:00Z=7 +1=8 +1=6");
}

#define JMETER_HEADER                                                                              \
  "timeStamp,elapsed,label,responseMessage,threadName,success,bytes,allThreads\n"

/* Both tools' files hold the same test: whole seconds from 12:00:00 to 12:00:03, and two
 * part-filled ones. */
static void
assert_load_test (const char *text)
{
  g_autoptr (PlumbSamples) samples = plumb_test_import (text, NULL);

  plumb_test_assert_series (samples, "requests", "2026-03-14T12:00:01Z=4 +1=0 +1=1");
  plumb_test_assert_series (samples, "latency_mean", "2026-03-14T12:00:01Z=0.5 +1=nan +1=2");
  plumb_test_assert_series (samples, "latency_p50", "2026-03-14T12:00:01Z=0.5 +1=nan +1=2");
  plumb_test_assert_series (samples, "latency_p99", "2026-03-14T12:00:01Z=1 +1=nan +1=2");
  plumb_test_assert_series (samples, "error_percent", "2026-03-14T12:00:01Z=25 +1=nan +1=0");
  plumb_test_assert_series (samples, "received_bytes", "2026-03-14T12:00:01Z=400 +1=0 +1=0");
  plumb_test_assert_series (samples, "users", "2026-03-14T12:00:01Z=7 +1=nan +1=8");
  plumb_test_assert_series (samples, "requests{request=\"b\"}", "2026-03-14T12:00:01Z=1 +1=0 +1=1");
}

static void
test_jmeter (void)
{
  g_autoptr (PlumbSamples) unheaded = plumb_test_import (
      "1773489599900,5,a,200,OK,G 1-1,text,true,9,5\n1773489600000,250,a,500,No,G 1-1,text,false,9,5\n"
      "1773489601000,5,a,200,OK,G 1-1,text,true,9,5\n1773499599900,5,a,200,OK,G 1-1,text,true,9,5\n"
      "1773499600000,5,a,200,OK,G 1-1,text,true,9,5\n1773499601000,5,a,200,OK,G 1-1,text,true,9,5\n",
      NULL);

  assert_load_test (
      JMETER_HEADER
      "1773489599900,9,a,OK,G 1-1,true,100,7\n"
      "1773489600500,250,a,OK,G 1-1,true,100,7\n"
      "1773489600500,100,a-0,OK,G 1-1,true,60,7\n"
      "1773489600600,100,a-1,OK,G 1-1,true,40,7\n"
      "1773489600500,250,visit,\"Number of samples in transaction : 1, failing : 0\",G 1-1,true,100,7\n"
      "1773489600000,1000,b,\"No,\nnever\",G 1-2,false,100,7\n" JMETER_HEADER
      "1773489600999,250,a,OK,G 1-3,true,100,7\n"
      "1773489602000,2000,b,OK,G 1-3,true,0,8\n"
      "1773489600100,500,a,OK,G 1-4,true,100,7\n"
      "1773489603000,9,a,OK,G 1-1,true,100,8\n"
      "1773489603001,9,a,O");

  plumb_test_assert_series (unheaded, "error_percent", "2026-03-14T12:00:01Z=100 +10000=0");
  plumb_test_assert_import_fails (JMETER_HEADER "1.77349E+12,9,a,OK,G 1-1,true,100,7\n", -1,
                                  "has rounded the time");
  plumb_test_assert_import_fails (JMETER_HEADER "1773489600000,9,a,OK,G 1-1,true,100,7\n", -1,
                                  "too short");
}

static void
test_requests_are_not_followed (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (JMETER_HEADER, strlen (JMETER_HEADER));
  g_autoptr (PlumbImportOptions) options = plumb_import_options_new (NULL);
  g_autoptr (GError) error = NULL;

  options->is_followed = TRUE;
  g_assert_null (plumb_import_bytes ("live.jtl", bytes, options, NULL, NULL, &error));
  plumb_test_assert_message (error, "cannot be followed");
}

static void
test_k6 (void)
{
  static const struct
  {
    const char *metric;
    int second;
    double value;
    const char *name, *status;
  } points[] = {
    { "http_req_duration", 0, 9, "a", "200" },    { "http_reqs", 1, 1, "a", "200" },
    { "http_req_duration", 1, 250, "a", "200" },  { "http_req_waiting", 1, 200, "a", "200" },
    { "http_req_duration", 1, 1000, "b", "0" },   { "http_req_duration", 1, 250, "a", "302" },
    { "grpc_req_duration", 1, 500, "a", "0" },    { "data_received", 1, 150, "", "" },
    { "data_received", 1, 250, "", "" },          { "vus", 1, 7, "", "" },
    { "http_req_duration", 3, 2000, "b", "200" }, { "vus", 3, 8, "", "" },
    { "http_req_duration", 4, 9, "a", "200" },
  };
  g_autoptr (GString) csv =
      g_string_new ("metric_name,timestamp,metric_value,name,status,extra_tags\n");
  g_autoptr (GString) json =
      g_string_new ("{\"type\":\"Metric\",\"data\":{\"name\":\"vus\"},\"metric\":\"vus\"}\n");

  for (gsize i = 0; i < G_N_ELEMENTS (points); i++)
    {
      int second = points[i].second + 59;

      g_string_append_printf (csv, "%s,%d,%f,%s,%s,\n", points[i].metric, 1773489540 + second,
                              points[i].value, points[i].name, points[i].status);
      g_string_append_printf (
          json,
          "{\"metric\":\"%s\",\"type\":\"Point\",\"data\":{\"time\":\"2026-03-14T%s:%02d.5+01:00\",\"value\":%g,\"tags\":{\"name\":\"%s\",\"status\":\"%s\"}}}\n",
          points[i].metric, second < 60 ? "12:59" : "13:00", second % 60, points[i].value,
          points[i].name, points[i].status);
    }

  assert_load_test (csv->str);
  assert_load_test (g_string_append (json, "{\"metric\":\"vus\",\"type\":\"Po")->str);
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
  g_test_add_func ("/system-tools/other-tools", test_other_tools);
  g_test_add_func ("/system-tools/docker", test_docker);
  g_test_add_func ("/system-tools/jmeter", test_jmeter);
  g_test_add_func ("/system-tools/k6", test_k6);
  g_test_add_func ("/system-tools/not-followed", test_requests_are_not_followed);

  return g_test_run ();
}
