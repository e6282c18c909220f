/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/plumb-test-series.h"

#define BANNER(date) "Linux 6.1.0 (h) \t" date " \t_x86_64_\t(2 CPU)\n\n"
#define SADF_CPU "# hostname;interval;timestamp;CPU;%user;%idle\n"

static void
test_sar_midnight (void)
{
  g_autoptr (PlumbSamples) samples =
      plumb_test_import (BANNER ("12/31/2025") "11:40:00 PM  CPU  %user  %idle\n"
                                               "11:50:00 PM  all  30.00  70.00\n"
                                               "11:50:00 PM    0  31.00  69.00\n"
                                               "12:00:00 AM  all  10.00  90.00\n"
                                               "12:00:00 AM    0  11.00  89.00\n"
                                               "Average:     all  20.00  80.00\n\n"
                                               "11:40:00 PM  tps  rtps\n"
                                               "11:50:00 PM  1.00  2.00\n"
                                               "12:00:00 AM  3.00  4.00\n\n"
                                               "12:05:00 AM  LINUX RESTART\t(2 CPU)\n\n"
                                               "12:10:00 AM  CPU  %user  %idle\n"
                                               "12:20:00 AM  all  20.00  80.00\n"
                                               "12:30:00 AM  al",
                         NULL);

  plumb_test_assert_series (samples, "h/CPU/all/%user", "2025-12-31T23:50:00Z=30 +600=10 +1200=20");
  plumb_test_assert_series (samples, "h/CPU/0/%idle", "2025-12-31T23:50:00Z=69 +600=89");
  plumb_test_assert_series (samples, "h/io/tps", "2025-12-31T23:50:00Z=1 +600=3");
  g_assert_cmpuint (samples->series->len, ==, 6);
}

static void
test_sar_locales (void)
{
  g_autoptr (PlumbSamples) german = plumb_test_import (
      BANNER ("01.02.2026") "12:00:00 MBfsfree %fsused FILESYSTEM\n"
                            "12:10:00 240 1,500 /media/my disk\n12:20:00 240 2,25 /media/my disk\n"
                            "Durchschn.: 240 1,50 /media/my disk\n",
      NULL);
  g_autoptr (PlumbSamples) japanese = plumb_test_import (
      BANNER ("2026年03月04日") "17時35分02秒 proc/s\n17時45分02秒 5.00\n"
                                "17時55分02秒 \033[34;22m6.00\033[0m\n平均値: 5.50\n",
      "Asia/Tokyo");

  plumb_test_assert_series (german, "h/FILESYSTEM//media/my disk/%fsused",
                            "2026-02-01T12:10:00Z=1.5 +600=2.25");
  plumb_test_assert_series (japanese, "h/tasks/proc/s", "2026-03-04T08:45:02Z=5 +600=6");
}

static void
test_sar_days (void)
{
  g_autoptr (PlumbSamples) samples =
      plumb_test_import (BANNER ("12/03/26") "12:00:00 proc/s\n12:10:00 1.00\n" BANNER (
                             "13/03/26") "12:00:00 proc/s\n12:10:00 2.00\n",
                         NULL);
  g_autoptr (PlumbSamples) autumn =
      plumb_test_import (BANNER ("2026-10-25") "02:00:00 proc/s\n02:20:00 1.00\n"
                                               "02:40:00 2.00\n02:00:00 3.00\n02:20:00 4.00\n",
                         "Europe/Berlin");
  g_autoptr (PlumbSamples) hourly =
      plumb_test_import (BANNER ("2026-10-25") "00:00:01 proc/s\n01:00:01 1.00\n02:00:02 2.00\n"
                                               "02:00:01 3.00\n03:00:01 4.00\n",
                         "Europe/Berlin");

  plumb_test_assert_series (hourly, "h/tasks/proc/s",
                            "2026-10-24T23:00:01Z=1 +3601=2 +3599=3 +3600=4");
  plumb_test_assert_series (samples, "h/tasks/proc/s", "2026-03-12T12:10:00Z=1 +86400=2");
  plumb_test_assert_series (autumn, "h/tasks/proc/s",
                            "2026-10-25T00:20:00Z=1 +1200=2 +1200=3 +1200=4");
}

static void
test_mpstat (void)
{
  g_autoptr (PlumbSamples) samples = plumb_test_import (
      BANNER ("03/14/26") "12:00:00 CPU 0/s 16/s\n12:00:01 0 1.00 2.00\n12:00:01 1 0.00\n", NULL);

  plumb_test_assert_series (samples, "h/CPU/0/16/s", "2026-03-14T12:00:01Z=2");
  plumb_test_assert_note (samples, "line 5");
  g_assert_cmpuint (samples->series->len, ==, 2);
}

static void
test_sadf (void)
{
  g_autoptr (PlumbSamples) samples = plumb_test_import (
      "a;-1;2026-03-14 11:00:00 UTC;LINUX-RESTART\t(2 CPU)\n" SADF_CPU
      "a;60;2026-03-14 12:00:00 UTC;-1;5,50;94,50\n"
      "b;60;2026-03-14 12:00:00 UTC;-1;7,00;93,00\n"
      "a;-1;2026-03-14 12:00:30 UTC;COM a \"stray quote\n" SADF_CPU
      "a;60;2026-03-14 08:01:00 EST;-1;3,00;97,00\n"
      "# hostname;interval;timestamp;call/s;retrans/s\na;60;2026-03-14 12:00:00 UTC;1,00;2,00\n"
      "# hostname;interval;timestamp;atmptf/s;retrans/s\na;60;2026-03-14 12:00:00 UTC;3,00;4,00\n"
      "# hostname;interval;timestamp;FAN;DEVICE;rpm\n"
      "a;60;2026-03-14 12:00:00 UTC;1;isa-0200;900,00\n"
      "# hostname;interval;timestamp;INTR;CPU*\na;60;2026-03-14 12:00:00 UTC;sum;9,00;8,00;1,00\n"
      "a;60;2026-03-14 12:0",
      "Asia/Tokyo");
  g_autoptr (PlumbSamples) epoch =
      plumb_test_import (SADF_CPU "a;60;1773489600;0;5.50;94.50\r\n", NULL);

  plumb_test_assert_series (samples, "a/CPU/all/%user", "2026-03-14T12:00:00Z=5.5 +60=3");
  plumb_test_assert_series (samples, "b/CPU/all/%user", "2026-03-14T12:00:00Z=7");
  plumb_test_assert_series (samples, "a/nfs/retrans/s", "2026-03-14T12:00:00Z=2");
  plumb_test_assert_series (samples, "a/tcp/retrans/s", "2026-03-14T12:00:00Z=4");
  plumb_test_assert_series (samples, "a/FAN/1/rpm", "2026-03-14T12:00:00Z=900");
  plumb_test_assert_series (samples, "a/INTR/sum/CPU*3", "2026-03-14T12:00:00Z=1");
  plumb_test_assert_note (samples, "cut off");
  plumb_test_assert_series (epoch, "a/CPU/0/%idle", "2026-03-14T12:00:00Z=94.5");
}

static void
test_sadf_from_spreadsheet (void)
{
  g_autoptr (PlumbSamples) samples =
      plumb_test_import ("%idle,CPU,timestamp,interval,# hostname,Remarks\n"
                         "94.5,-1.0,2026-03-14 12:00:00 UTC,60,a,checked\n"
                         "93,0.0,2026-03-14 12:00:00 UTC,60,a,\n"
                         "about 90,-1.0,2026-03-14 12:01:00 UTC,60,a,\n"
                         "rtps,tps,timestamp,interval,Server\n"
                         "1,2,2026-03-14 12:00:00 UTC,60,a\n",
                         NULL);

  plumb_test_assert_series (samples, "a/CPU/all/%idle", "2026-03-14T12:00:00Z=94.5 +60=nan");
  plumb_test_assert_series (samples, "a/CPU/0/%idle", "2026-03-14T12:00:00Z=93");
  plumb_test_assert_series (samples, "a/io/rtps", "2026-03-14T12:00:00Z=1");
  plumb_test_assert_note (samples, "3 values are not numbers");
  g_assert_cmpuint (samples->series->len, ==, 4);
}

static void
test_sadf_json (void)
{
  g_autoptr (PlumbSamples) samples = plumb_test_import (
      "{\"sysstat\": {\"hosts\": [{\"statistics\": ["
      "{\"timestamp\": {\"date\": \"2026-03-14\", \"time\": "
      "\"12:00:00\", \"utc\": 1, \"interval\": 60},"
      " \"cpu-load\": [{\"cpu\": \"all\", \"user\": "
      "5.5}], \"io\": {\"io-reads\": {\"rtps\": 2}}}, {},"
      "{\"cpu-load\": [{\"user\": 3, \"cpu\": \"all\"}],"
      " \"timestamp\": {\"date\": \"2026-03-14\", \"time\": \"21:01:00\", \"utc\": 0}}"
      "], \"nodename\": \"h\", \"restarts\": []}]}}",
      "Asia/Tokyo");

  plumb_test_assert_series (samples, "h/cpu-load/all/user", "2026-03-14T12:00:00Z=5.5 +60=3");
  plumb_test_assert_series (samples, "h/io/io-reads/rtps", "2026-03-14T12:00:00Z=2");
  g_assert_cmpuint (samples->series->len, ==, 2);
}

static void
test_sadf_zones (void)
{
  static const char summer[] = SADF_CPU "a;600;2025-07-08 15:00:00 CET;-1;5;95\n";
  static const char json[] =
      "{\"sysstat\": {\"hosts\": [{\"nodename\": \"a\", \"timezone\": \"JST\", \"statistics\": ["
      "{\"timestamp\": {\"date\": \"2025-07-08\", \"time\": \"15:00:00\", \"tz\": \"CET\"}, \"n\": 1},"
      "{\"timestamp\": {\"date\": \"2025-07-08\", \"time\": \"22:10:00\", \"utc\": 0}, \"n\": 2}]}]}}";
  g_autoptr (PlumbSamples) unzoned = plumb_test_import (summer, NULL);
  g_autoptr (PlumbSamples) elsewhere = plumb_test_import (summer, "America/New_York");
  g_autoptr (PlumbSamples) without_summer = plumb_test_import (summer, "Africa/Algiers");
  g_autoptr (PlumbSamples) named = plumb_test_import (json, NULL);
  g_autoptr (PlumbSamples) hourly = plumb_test_import (
      SADF_CPU "a;3600;2025-10-26 02:00:00 CET;-1;1;99\na;3600;2025-10-26 02:00:00 CET;0;5;95\n"
               "a;3600;2025-10-26 02:00:00 CET;-1;2;98\na;3600;2025-10-26 02:00:00 CET;0;6;94\n"
               "a;3600;2025-10-26 03:00:00 CET;-1;3;97\na;3600;2025-10-26 03:00:00 CET;0;7;93\n",
      NULL);

  plumb_test_assert_series (hourly, "a/CPU/0/%user", "2025-10-26T00:00:00Z=5 +3600=6 +3600=7");
  plumb_test_assert_series (unzoned, "a/CPU/all/%user", "2025-07-08T13:00:00Z=5");
  plumb_test_assert_note (unzoned, "Europe/Berlin");
  plumb_test_assert_series (elsewhere, "a/CPU/all/%user", "2025-07-08T13:00:00Z=5");
  plumb_test_assert_series (without_summer, "a/CPU/all/%user", "2025-07-08T14:00:00Z=5");
  plumb_test_assert_series (named, "a/n", "2025-07-08T13:00:00Z=1 +600=2");
}

#define IOSTAT_CPU(user) "avg-cpu:  %user   %idle\n          " user "   50,00\n\n"
#define IOSTAT_DISKS "Device:   r/s  %util\n"

static void
test_iostat (void)
{
  /* clang-format off */
  static const char runs[] =
      BANNER ("14.03.2026")
      "14.03.2026 12:00:00\n" IOSTAT_CPU ("99,00") IOSTAT_DISKS "sda  99,00  99,00\n\n"
      "14.03.2026 12:01:00\n" IOSTAT_CPU ("1,50") IOSTAT_DISKS "sda  2,00  3,00\n"
      "a-long-volume\n  4,00  5,00\n\n"
      BANNER ("14.03.2026")
      "14.03.2026 13:00:00\n" IOSTAT_CPU ("99,00") IOSTAT_DISKS "sda  99,00  99,00\n\n"
      BANNER ("14.03.2026") "\n"
      "14.03.2026 14:01:00\n" IOSTAT_CPU ("2,50") IOSTAT_DISKS "sda  6,00  7,00\nsdb  1,00";
  static const char prefixed[] =
      "1773489540 Device tps\n1773489540 sda 99.0\n1773489540 \n"
      "1773489600 Device tps\n1773489600 sda 1.0\n1773489601 sdb 2.0\n";
  static const char dated[] =
      "Sat Mar 14 12:00:00 UTC 2026\n" BANNER ("03/14/26")
      "Device tps\nsda 99.0\nDevice tps\nsda 1.0\n"
      "Sat Mar 14 12:01:00 UTC 2026\n" BANNER ("03/14/26")
      "Device tps\nsda 99.0\nDevice tps\nsda 2.0\n";
  static const char untimed[] =
      "2026-03-14 12:00:00\n"
      " tps Device\n 99.0 sda\n\n r/s Device\n 99.0 sda\n\n"
      " tps Device\n 1.0 sda\n\n r/s Device\n 2.0 sda\n\n"
      " tps Device\n 3.0 sda\n\n r/s Device\n 4.0 sda\n\n";
  /* clang-format on */
  g_autoptr (PlumbSamples) samples = plumb_test_import (runs, NULL);
  g_autoptr (PlumbSamples) scripted = plumb_test_import (prefixed, NULL);
  g_autoptr (PlumbSamples) looped = plumb_test_import (dated, NULL);
  g_autoptr (PlumbSamples) numbered = plumb_test_import (untimed, NULL);

  plumb_test_assert_series (samples, "h/CPU/all/%user", "2026-03-14T12:01:00Z=1.5 +7200=2.5");
  plumb_test_assert_series (samples, "h/DEV/sda/%util", "2026-03-14T12:01:00Z=3 +7200=7");
  plumb_test_assert_series (samples, "h/DEV/a-long-volume/r/s", "2026-03-14T12:01:00Z=4");
  plumb_test_assert_note (samples, "cut off");
  g_assert_cmpuint (samples->series->len, ==, 6);
  plumb_test_assert_series (scripted, "DEV/sdb/tps", "2026-03-14T12:00:00Z=2");
  plumb_test_assert_series (looped, "h/DEV/sda/tps", "2026-03-14T12:00:00Z=1 +60=2");
  g_assert_false (numbered->has_clock);
  plumb_test_assert_series (numbered, "DEV/sda/r/s", "1970-01-01T00:00:00Z=2 +1=4");
}

static void
test_refusals (void)
{
  static const char binary[] = "\x96\xd5\x75\x21\0\0\0\0Linux\0";

  plumb_test_assert_import_fails (binary, sizeof binary, "sadf -d export.txt -- -A");
  plumb_test_assert_import_fails (BANNER ("03/14/26") "12:00:00 kbmemfree\n12:10:00 22.3G\n", -1,
                                  "without -h");
  plumb_test_assert_import_fails (
      BANNER ("03/14/26") "12:00:00 tps rtps\n12:10:00 1.00 2.00 3.00\n", -1, "Line 4");
  plumb_test_assert_import_fails (
      BANNER ("03/14/26") "12:00:00 UID PID %usr Command\n12:10:00 0 1 2.00 init\n", -1, "pidstat");
  plumb_test_assert_import_fails (BANNER ("03/14/26") "avg-cpu:  %user\n 1.00\n", -1,
                                  "give iostat an interval");
  plumb_test_assert_import_fails (" tps kB_read/s Device\n 1.00 1.6M sda\n", -1, "without -h");
  plumb_test_assert_import_fails (
      "# hostname;interval;timestamp;CPU;%idle[...]\na;1;1773489600;-1;5;0;6\n", -1, "without -h");
  plumb_test_assert_import_fails ("a\t60\t2026-03-14 12:00:00 UTC\tall\t%user\t5.50\n", -1,
                                  "with -d");
  plumb_test_assert_import_fails (SADF_CPU "a;60;1773489600;0;5,50,1;94.50\n", -1,
                                  "Line 2: “5,50,1”");
  plumb_test_assert_import_fails (
      "{\"sysstat\":{\"hosts\":[{\"statistics\":[{\"timestamp\":\"12:00:00\"}]}]}}", -1, "sadf -j");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sysstat/sar/midnight", test_sar_midnight);
  g_test_add_func ("/sysstat/sar/locales", test_sar_locales);
  g_test_add_func ("/sysstat/sar/days", test_sar_days);
  g_test_add_func ("/sysstat/mpstat", test_mpstat);
  g_test_add_func ("/sysstat/sadf", test_sadf);
  g_test_add_func ("/sysstat/sadf-from-spreadsheet", test_sadf_from_spreadsheet);
  g_test_add_func ("/sysstat/sadf-json", test_sadf_json);
  g_test_add_func ("/sysstat/sadf-zones", test_sadf_zones);
  g_test_add_func ("/sysstat/iostat", test_iostat);
  g_test_add_func ("/sysstat/refusals", test_refusals);

  return g_test_run ();
}
