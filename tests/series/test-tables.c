/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-error.h"
#include "base/plumb-parallel.h"
#include "io/plumb-csv-writer.h"
#include "metrics/import/plumb-import.h"

/* 2026-03-14T12:00:00Z */
#define NOON 1773489600
#define T0 "2026-03-14 12:00:00"
#define T1 "2026-03-14 12:01:00"
#define T2 "2026-03-14 12:02:00"
#define UNLABELLED_ROUNDS                                                                          \
  T0 ".0, 1\n" T0 ".25, 2\n" T1 ".0, 3\n" T1 ".25, 4\n" T2 ".0, 5\n" T2 ".25, 6\n"
#define CPU "cpu 0:5 60:3 120:4"

typedef struct
{
  const char *name;
  const char *text;
  const char *expected; /* Each series as NAME[UNIT] SECONDS:VALUE…, or ! and part of the error. */
  const char *note;     /* Part of one, if there must be one. */
  const char *option;
  const char *value;
} Case;

/* clang-format off */
static const Case cases[] = {
  { "plain", "time,cpu\n" T0 ",5\n" T1 ",3\n" T2 ",4\n", CPU },
  { "line-ends", "time,cpu\r" T0 ",5\r\r\n" T1 ",3\n\n  \n,\n" T2 ",4", CPU },
  { "titles",
    "Weekly export,\nMade," T0 "\nInterval,60\n\ntime,cpu\n" T0 ",5\n" T1 ",3\n" T2 ",4\n", CPU },
  { "date-as-title", "2026-03-14\ntime,cpu\n" T0 ",5\n" T1 ",3\n" T2 ",4\n", CPU },
  { "comments", "# a, b\ntime,cpu\n# c, d\n" T0 ",5\n# e,7\n" T1 ",3\n" T2 ",4\n", CPU },
  { "commented-header", "# time,cpu\n" T0 ",5\n" T1 ",3\n" T2 ",4\n", CPU },
  { "total", "time,cpu\n" T0 ",5\n" T1 ",3\n" T2 ",4\nTotal,12\n", CPU, "line 5" },
  { "doubled-header", "time,cpu\ntime,cpu\n" T0 ",5\n" T1 ",3\ntime,cpu\n" T2 ",4\n", CPU },
  { "other-header", "time,a,b\n" T0 ",5,1\n" T1 ",3,1\ntime,b,a\n" T2 ",1,4\n", "!Line 4" },
  { "units-row", "time,cpu\n,%\n" T0 ",5\n" T1 ",3\n", "cpu[%] 0:5 60:3" },
  { "two-row-header", ",web,,db\ntime,cpu,mem,cpu\n" T0 ",1,2,3\n",
    "web/cpu 0:1; web/mem 0:2; db/cpu 0:3" },
  { "pandas-levels", "service,a,a,b\nmetric,t,t,t\nstatistic,min,count,min\nwhen,,,\n"
    T0 ",1,2,3\n",
    "a/t/min 0:1; a/t/count 0:2; b/t/min 0:3" },
  { "pandas-unique-levels", ",a,b\n,x,y\n" T0 ",1,2\n", "a/x 0:1; b/y 0:2" },
  { "pandas-numbered-level", "kind,gpu,gpu\nnumber,0,1\ntime,,\n1773489600,1,2\n",
    "gpu/0 0:1; gpu/1 0:2" },
  { "pandas-named-levels", "host,a,a\nstatistic,min,count\n" T0 ",1,2\n",
    "a/min 0:1; a/count 0:2" },
  { "pandas-row-numbers", "host,a,b\nmetric,x,x\n0,5,6\n1,7,8\n", "a/x 0:5 1:7; b/x 0:6 1:8" },
  { "pandas-two-indexes", ",,x,x\n,,min,max\ntime,host,,\n" T0 ",a,1,2\n" T0 ",b,3,4\n",
    "x/min{host=\"a\"} 0:1; x/min{host=\"b\"} 0:3; x/max{host=\"a\"} 0:2; x/max{host=\"b\"} 0:4" },
  { "pandas-reset-index",
    "time,a,b\nUnnamed: 0_level_1,x,x\nUnnamed: 0_level_2,p,p\n" T0 ",1,2\n",
    "a/x/p 0:1; b/x/p 0:2" },
  { "merged-levels", ",a,,,b\n,x,,y,x\ntime,p,q,p,p\n" T0 ",1,2,3,4\n",
    "a/x/p 0:1; a/x/q 0:2; a/y/p 0:3; b/x/p 0:4" },
  { "types-above", "date,float,float\ntime,a,b\n" T0 ",1,2\n", "a 0:1; b 0:2" },
  { "unsafe-names", "time,a\033b,a\001b,c\342\200\256\n" T0 ",1,2,3\n",
    "a\ufffdb 0:1; a\ufffdb (2) 0:2; c 0:3" },
  { "pairs", "time,Mem used / limit,NetIO,x\n" T0 ",1KiB / 2KiB,3B/4kB,5 / 6\n",
    "Mem used[B] 0:1024; Mem limit[B] 0:2048; Net in[B] 0:3; Net out[B] 0:4000; x 0:5; x (2) 0:6" },
  { "uneven-without-header", "1773489600,5\n1773489661,3\n1773489900,4\n",
    "column2 0:5 61:3 300:4" },
  { "first-time-missing", ",9,9\n1773489600,5,1\n1773489661,3,1\n1773489900,4,1\n",
    "column2 0:5 61:3 300:4; column3 0:1 61:1 300:1" },
  { "uneven-index", ",a\n1773489600000,5\n1773489661000,3\n1773489900000,4\n", "a 0:5 61:3 300:4" },
  { "days-without-header", "46095.5,5\n46095.500694,3\n46095.501389,4\n",
    "column2 0:5 60:3 120:4" },
  { "bytes-without-header", "1500000000,5\n1200000000,3\n1700000000,4\n",
    "column1 0:1500000000 1:1200000000 2:1700000000; column2 0:5 1:3 2:4" },
  { "zone-in-heading", "Time [UTC],a\n" T0 ",5\n", "a 0:5", NULL, "zone", "+05:30" },
  { "zone-as-suffix", "start_utc,a\n" T0 ",5\n", "a 0:5", NULL, "zone", "+05:30" },
  { "offset-in-heading", "Time (UTC+02:00),a\n2026-03-14 14:00,5\n", "a 0:5" },
  { "place-in-heading", "Date,Time (Asia/Tokyo),a\n2026-03-14,21:00,5\n", "a 0:5" },
  { "winter-name-in-heading", "Time (EST),a\n2026-03-14 08:00,5\n", "a 0:5", "America/New_York" },
  { "gpus",
    "timestamp, name, index, used [kB], fan [%]\n"
    T0 ".0, T4, 0, 1 kB, [N/A]\n" T0 ".25, T4, 1, 2 kB, [N/A]\n"
    T1 ".0, T4, 0, 3 kB, [N/A]\n" T1 ".25, T4, 1, 4 kB, [N/A]\n",
    "used{name=\"T4\",index=\"0\"}[B] 0:1000 60:3000; "
    "used{name=\"T4\",index=\"1\"}[B] 0.25:2000 60.25:4000" },
  { "pandas-statistics", ",a,a,b\n,min,count,min\n" T0 ",1,2,3\n",
    "a/min 0:1; a/count 0:2; b/min 0:3" },
  { "late-time-without-header", "1,,,,1773489600\n2,,,,1773489660\n1,,,,1773489720\n",
    "column1 0:1 60:2 120:1" },
  { "index-last", "time,total,index\n" T0 ",16,0\n" T0 ",32,1\n" T1 ",16,0\n" T1 ",32,1\n",
    "total{index=\"0\"} 0:16 60:16; total{index=\"1\"} 0:32 60:32" },
  { "gpus-by-address", "timestamp, name, pci.bus_id, a\n" T0 ", T4, 0:3B.0, 1\n" T0 ", T4, 0:8B.0, 2\n",
    "a{name=\"T4\",pci.bus_id=\"0:3B.0\"} 0:1; a{name=\"T4\",pci.bus_id=\"0:8B.0\"} 0:2" },
  { "gpus-unlabelled", "timestamp, a\n" UNLABELLED_ROUNDS, "!--labels" },
  { "bursts", "timestamp, a\n" UNLABELLED_ROUNDS, "a 0:1 0.25:2 60:3 60.25:4 120:5 120.25:6", NULL,
    "labels", "none" },
  { "names-in-turn", "web;1\ndb;7\nweb;2\nnew;9\ndb;8\nweb;3\n", "!--labels" },
  { "split-pairs", "time,host,used,/,limit\n" T0 ",a,1,/,2\n" T0 ",b,3,/,4\n",
    "used{host=\"a\"} 0:1; used{host=\"b\"} 0:3; limit{host=\"a\"} 0:2; limit{host=\"b\"} 0:4" },
  { "percentiles-as-headings", "run,n,mean,50%,90%,99%\nx,1,2,3,4,5\ny,6,7,8,9,9\n",
    "n 0:1 1:6; mean 0:2 1:7; 50% 0:3 1:8; 90% 0:4 1:9; 99% 0:5 1:9" },
  { "gpus-without-times", "index, used\n0, 1\n1, 2\n0, 3\n1, 4\n",
    "used{index=\"0\"} 0:1 1:3; used{index=\"1\"} 0:2 1:4" },
  { "hosts-and-numbers", "ts,host,n,cores,a\n" T0 ",x,7,2,1\n" T0 ",x,9,2,2\n" T0 ",y,7,1,3\n"
    T1 ",x,7,2,4\n" T1 ",x,9,2,5\n" T1 ",y,7,1,6\n",
    "a{host=\"x\",n=\"7\"} 0:1 60:4; a{host=\"x\",n=\"9\"} 0:2 60:5; a{host=\"y\",n=\"7\"} 0:3 60:6",
    NULL, "exclude", "cores*" },
  { "cycle-in-even-rows",
    "time,shift,a\n1773489600,0,1\n1773489660,1,2\n1773489720,0,3\n1773489780,1,4\n",
    "shift 0:0 60:1 120:0 180:1; a 0:1 60:2 120:3 180:4" },
  { "same-headings", "time,a,a\n" T0 ",1,2\n", "a 0:1; a (2) 0:2" },
  { "pandas-index", ",time,cpu\n0," T0 ",5\n1," T1 ",3\n2," T2 ",4\n", CPU },
  { "time-last", "cpu,when\n5," T0 "\n3," T1 "\n4," T2 "\n", CPU },
  { "date-and-time", "Date;Time;cpu\n14.03.2026;12:00;5\n14.03.2026;12:01;3\n14.03.2026;12:02;4\n",
    CPU },
  { "days-and-time", "Date,Time,cpu\n46095,12:00,5\n46095,12:01,3\n46095,12:02,4\n", CPU },
  { "trailing-separator", "time,cpu,\n" T0 ",5,\n" T1 ",3,\n" T2 ",4,\n", CPU },
  { "blanks", "  t cpu\n 1773489600   5\n 1773489660   3\n 1773489720   4\n", CPU },
  { "netdata", "time,out\r\n" T2 ",-4\r\n" T1 ",null\r\n" T0 ",-5\r\n", "out 0:-5 60: 120:-4" },
  { "shuffled", "time,cpu\n1773489660000,3\n1773489720000,4\n1773489600000,5\n", CPU },
  { "spreadsheet-days", "date,cpu\n46095.5,5\n46095.500694,3\n46095.501389,4\n", CPU },
  { "cut-row", "time,a,b\n" T0 ",5,1\n" T1 ",3", "a 0:5; b 0:1", "cut short" },
  { "cut-quote", "time,a\n\"" T0 "\",\"5\"\n\"" T1 "\",\"3", "a 0:5", "cut short" },
  { "short-row", "time,a,b\n" T0 ",5\n" T1 ",3,1\n", "a 0:5 60:3; b 0: 60:1", "line 2" },
  { "long-row", "time,cpu\n" T0 ",5,5\n" T1 ",3,25\n", "!Line 2 has more cells" },
  { "open-quote", "time,a\n" T0 ",5\n" T1 ",\"3\n" T2 ",4\n", "!Line 3" },
  { "remarks",
    "time,cpu,remark\n" T0 ",5,\"a\nb\"\n" T1 ",3,5\" disk\n" T2 ",4,ok\n", CPU, "remark" },
  { "anomaly-marks", "time,cpu,Label\n" T0 ",5,0\n" T1 ",3,1\n" T2 ",4,0\n", CPU, "anomalies" },
  { "dirty-cell", "time,cpu\n" T0 ",5\n" T1 ",oops\n" T2 ",4\n", "cpu 0:5 60: 120:4", "line 3" },
  { "no-header", "0.5,7\n0.25,8\n", "column1 0:0.5 1:0.25; column2 0:7 1:8", "evenly" },
  { "no-time", "a,b\n1,7\n2,8\nSum,15\n", "a 0:1 1:2; b 0:7 1:8" },
  { "elapsed", "time,a\n0,7\n15,8\n30,9\n", "a 0:7 1:8 2:9" },
  { "elapsed-like-days", "time,a\n45000,7\n45001.5,8\n", "a 0:7 1:8" },
  { "time-of-day", "t,a\n12:00:00,7\n12:00:05,8\n", "!--time-column" },
  { "epoch-second", "host,sampled_at,a\nx,1773489600,1\ny,1773489600,2\nx,1773489660,3\n",
    "a{host=\"x\"} 0:1 60:3; a{host=\"y\"} 0:2" },
  { "start-time", "start_time,a\n1773489600,1\n1773489600,2\n",
    "start_time 0:1773489600 1:1773489600; a 0:1 1:2" },
  { "sideways", "host;metric;" T0 ";" T1 "\nw;cpu;5,5;-3\nw;mem;1;2\n",
    "w/cpu 0:5.5 60:-3; w/mem 0:1 60:2" },
  { "only-text", "time,a\n" T0 ",up\n", "!holds text" },
  { "elapsed-uneven", "time,a\n0,7\n15,8\n90,9\n", "!--epoch" },
  { "minutes-only", "time,a\n59:41.5,7\n59:56.5,8\n", "!--time-column" },
  { "minutes-as-rows", "time,a\n59:41.5,7\n59:56.5,8\n", "a 0:7 1:8", NULL,
    "time-column", "none" },
  { "decimal-comma", "time;a\n" T0 ";1.250,5\n" T1 ";1.100\n", "a 0:1250.5 60:1100" },
  { "decimal-doubt", "time;a\n" T0 ";980\n" T1 ";1.100\n", "!--decimal" },
  { "decimal-chosen", "time;a\n" T0 ";980\n" T1 ";1.100\n", "a 0:980 60:1100", NULL,
    "decimal", "comma" },
  { "thousands", "time,a\n" T0 ",980\n" T1 ",\"1,100\"\n", "a 0:980 60:1100", "thousands" },
  { "day-or-month", "time,a\n03/04/2026 12:00,5\n", "!--date-order" },
  { "zone", "time,a\n2026-03-14 17:30,5\n", "a 0:5", NULL, "zone", "+05:30" },
  { "same-row-twice", "time,cpu\n" T0 ",5\n" T0 ",5\n" T1 ",3\n" T1 ",3\n" T2 ",4\n", CPU },
  { "repeats", "time,a\n" T0 ",1\n" T0 ",3\n" T1 ",5\n" T1 ",7\n", "!--repeats" },
  { "repeats-mean", "time,a\n" T0 ",1\n" T0 ",3\n" T1 ",5\n" T1 ",7\n", "a 0:2 60:6", "averaged",
    "repeats", "mean" },
  { "lost-seconds",
    "time,a\n3/14/2026 12:00,1\n3/14/2026 12:00,3\n3/14/2026 12:01,5\n3/14/2026 12:01,7\n",
    "a 0:1 30:3 60:5 90:7", "spread" },
  { "grafana-units",
    "\"Time\",\"rx\"\r\n" T0 ",7.5 kb/s\r\n" T1 ",900 b/s", "rx[b/s] 0:7500 60:900" },
  { "mixed-units", "time,a,b\n" T0 ",1 kB,1\n" T1 ",2 s,2\n", "b 0:1 60:2", "units" },
  { "grafana-rows", "Series;Time;Value\nrx, eth0;" T0 ";987,250\nrx, eth0;" T1 ";640\n",
    "rx, eth0 0:987250 60:640" },
  { "grafana-columns", "\ufeffsep=;\n\"Time\";\"a\"\n"
    "\"2026-03-14T13:00:00+01:00\";1,500\n", "a 0:1500" },
  { "perfmon",
    "\"(PDH-CSV 4.0) (India Standard Time)(-330)\",\"\\\\H\\A(1,2)\\B\"\r\n"
    "\"03/14/2026 17:30:00.000\",\" \"\r\n\"03/14/2026 17:31:00.250\",\"2\"\r\n",
    "\\\\H\\A(1,2)\\B 0: 60.25:2" },
  { "perfmon-cut-zone", "\"(PDH-TSV 4.0) (RTZ 2 (\"\t\"a\"\n"
    "\"03/14/2026 12:00:00\"\t\"2\"\n", "a 0:2",
    "zone" },
  { "long", "host,metric,ts,value\nw1,load," T0 ",1\nw2,load," T0 ",2\nw1,load," T1 ",3\n",
    "load{host=\"w1\"} 0:1 60:3; load{host=\"w2\"} 0:2" },
  { "long-respelt",
    "ts,host,metric,value\n" T0 ",Web 1,LOAD.,1\n" T1 ",web1,load,2\n" T2 ",web1,load,3\n"
    T0 ",db,load,4\n" T1 ",ｄｂ\u00a0,load,5\n" T2 ",db,load,6\n",
    "load{host=\"web1\"} 0:1 60:2 120:3; load{host=\"db\"} 0:4 60:5 120:6", "“Web 1” and “web1”" },
  { "long-alike", "ts,metric,value\n" T0 ",tcp,1\n" T0 ",TCP,2\n" T1 ",tcp,3\n",
    "tcp 0:1 60:3; TCP 0:2", "kept apart" },
  { "long-alike-offsets",
    "ts,metric,value\n1773489600,m,1\n1773489630,M,2\n1773489660,m,3\n1773489690,M,4\n",
    "m 0:1 60:3; M 30:2 90:4", "kept apart" },
  { "long-two-units", "ts,metric,unit,value\n" T0 ",a,MB,900\n" T1 ",a,GB,1\n" T2 ",a,MB,800\n",
    "a[MB] 0:900 120:800; a (GB)[GB] 60:1" },
  { "long-quoted", "ts,metric,value\n" T0 ",\"up{a=\"\"b\"\"}\",1\n", "up{a=\"b\"} 0:1" },
  { "long-units", "ts,name,value\n" T0 ",a,1 kB\n" T0 ",b,5%\n", "a[B] 0:1000; b[%] 0:5" },
  { "long-status",
    "ts,site,a,state\n" T0 ",x,1,ok\n" T0 ",y,2,ok\n" T1 ",x,3,bad\n" T1 ",y,4,ok\n",
    "a{site=\"x\"} 0:1 60:3; a{site=\"y\"} 0:2 60:4", "state" },
  { "long-offsets",
    "ts,site,a\n1773489600,x,1\n1773489601,y,2\n1773489660,x,3\n1773489661,y,4\n",
    "a{site=\"x\"} 0:1 60:3; a{site=\"y\"} 1:2 61:4" },
  { "long-numbered", "ts,cpu,idle\n" T0 ",0,9.5\n" T0 ",1,8\n" T1 ",0,7\n" T1 ",1,6\n",
    "idle{cpu=\"0\"} 0:9.5 60:7; idle{cpu=\"1\"} 0:8 60:6" },
  { "long-chosen", "ts,k,a\n" T0 ",7,1\n" T1 ",8,2\n", "a{k=\"7\"} 0:1; a{k=\"8\"} 60:2", NULL,
    "labels", "k" },
  { "numbers-under-a-label",
    "ts,service,a\n" T0 ",7,1\n" T1 ",8,2\n", "service 0:7 60:8; a 0:1 60:2" },
  { "sideways-epochs", "name,1773489600,1773489660,1773489720\na,5,3,4\nb,1,2,1\n",
    "a 0:5 60:3 120:4; b 0:1 60:2 120:1", "across the top" },
  { "influx",
    "#group,false,false,true,false,false,true,true,true\r\n"
    "#datatype,string,long,dateTime:RFC3339,dateTime:RFC3339,double,string,string,string\r\n"
    "#default,_result,,,,,,,0\r\n,result,table,_start,_time,_value,_field,_measurement,cpu\r\n"
    ",,0,2026-03-01T00:00:00Z,2026-03-14T12:00:00Z,5,idle,cpu,\r\n"
    ",,1,2026-03-01T00:00:00Z,2026-03-14T12:00:00Z,6,idle,cpu,1\r\n\r\n"
    "#datatype,string,long,dateTime:RFC3339,string,string\r\n,result,table,_time,_value,_field\r\n"
    ",,2,2026-03-14T12:00:00Z,up,state\r\n\r\n"
    "#datatype,string,long,dateTime:RFC3339,string,long\r\n"
    ",result,table,_time,_measurement,used\r\n"
    ",,3,2026-03-14T12:01:00Z,mem,7\r\n",
    "cpu_idle{cpu=\"0\"} 0:5; cpu_idle{cpu=\"1\"} 0:6; mem_used 60:7", "text" },
  { "influx-rearranged",
    "false,false,false,true,#group\ndouble,long,dateTime:RFC3339,string,#datatype\n"
    "_value,table,_time,_field,\n5,0,2026-03-14T12:00:00Z,idle,\n6,1,2026-03-14T12:00:00Z,user,\n"
    "7,0,2026-03-14T12:01:00Z,idle,\n8,1,2026-03-14T12:01:00Z,user,\n",
    "idle 0:5 60:7; user 0:6 60:8" },
  { "influx-writing",
    "#datatype measurement,tag,double,dateTime:RFC3339\n"
    "m,host,used,time\nmem,a,7,2026-03-14T12:00:00Z\n",
    "used{m=\"mem\",host=\"a\"} 0:7" },
  { "influx-results",
    "#datatype,string,long,dateTime:RFC3339,double,string\n#default,mean,,,,\n"
    ",result,table,_time,_value,_field\n,,0,2026-03-14T12:00:00Z,5,a\n\n"
    ",result,table,_time,_value,_field\n,max,0,2026-03-14T12:00:00Z,9,a\n",
    "a{result=\"mean\"} 0:5; a{result=\"max\"} 0:9" },
  { "influx-error", "#datatype,string,string\n"
    ",error,reference\n,out of memory,1\n", "!out of memory" },
  { "empty", "", "!empty" },
  { "header-only", "time,a,b\n", "!no rows" },
  { "prose", "Dear all,\nthe cluster is down.\n", "!not a table" },
};
/* clang-format on */

static PlumbSamples *
import (const char *text,
        const PlumbImportOptions *options,
        PlumbImportOptions **settled,
        GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return plumb_import_bytes ("table.csv", bytes, options, settled, NULL, error);
}

static void
assert_samples (const PlumbSamples *samples, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < samples->series->len; i++)
    {
      const PlumbSeries *series = plumb_samples_get (samples, i);

      g_string_append_printf (text, "%s%s", i > 0 ? "; " : "", series->name);
      if (series->unit != NULL)
        g_string_append_printf (text, "[%s]", series->unit);

      for (gsize j = 0; j < plumb_series_get_length (series); j++)
        {
          g_string_append_printf (
              text, " %g:", plumb_series_get_times (series)[j] - (samples->has_clock ? NOON : 0));
          plumb_csv_add_number (text, plumb_series_get_values (series)[j]);
          g_string_truncate (text, text->len - 1);
        }
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (PlumbImportOptions) options = plumb_import_options_new (NULL);
  g_autoptr (PlumbSamples) samples = NULL;
  g_autoptr (GError) error = NULL;
  gboolean has_note = self->note == NULL;

  if (self->option != NULL)
    g_assert_true (plumb_import_options_set (
        options, NULL, plumb_option_set_find (&plumb_import_option_set, self->option), self->value,
        NULL));

  samples = import (self->text, options, NULL, &error);
  if (*self->expected == '!')
    {
      g_assert_null (samples);
      g_test_message ("%s", error->message);
      g_assert_true (g_str_has_prefix (error->message, "table.csv: "));
      if (g_str_has_prefix (self->expected, "!--"))
        g_assert_cmpstr (plumb_error_get_option (error, 0)->key, ==,
                         self->expected + strlen ("!--"));
      else
        g_assert_nonnull (strstr (error->message, self->expected + 1));
      g_assert_null (strstr (error->message, " --"));
      return;
    }

  g_assert_no_error (error);
  assert_samples (samples, self->expected);
  for (guint i = 0; i < samples->notes->len && !has_note; i++)
    has_note = strstr (samples->notes->pdata[i], self->note) != NULL;
  g_assert_true (has_note);
}

static double
get_cell_value (guint row, guint column)
{
  return (row + column) % 97 == 0 ? NAN
                                  : (row * 7919.0 * (column + 1) - 1e6) / pow (10, column % 9);
}

/* Many chunks, with every width of number, and with cells whose line ends straddle chunks. */
static void
test_large_table (gconstpointer remark)
{
  enum
  {
    N_ROWS = 3000,
    N_COLUMNS = 20
  };
  g_autoptr (GString) csv = g_string_new ("time,remark");
  g_autoptr (PlumbSamples) samples = NULL;
  g_autoptr (GError) error = NULL;

  for (guint column = 0; column < N_COLUMNS; column++)
    g_string_append_printf (csv, ",m%u", column);
  g_string_append_c (csv, '\n');

  for (guint row = 0; row < N_ROWS; row++)
    {
      plumb_csv_add_time (csv, NOON + row);
      plumb_csv_add_text (csv, remark);
      for (guint column = 0; column < N_COLUMNS; column++)
        plumb_csv_add_number (csv, get_cell_value (row, column));
      plumb_csv_end_row (csv);
    }

  samples = import (csv->str, NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (samples->series->len, ==, N_COLUMNS);

  for (guint column = 0; column < N_COLUMNS; column++)
    {
      const PlumbSeries *series = plumb_samples_get (samples, column);

      g_assert_true (series->times == plumb_samples_get (samples, 0)->times);
      g_assert_cmpuint (plumb_series_get_length (series), ==, N_ROWS);
      for (guint row = 0; row < N_ROWS; row++)
        {
          double value = plumb_series_get_values (series)[row],
                 expected = get_cell_value (row, column);

          g_assert_cmpfloat (plumb_series_get_times (series)[row], ==, NOON + row);
          g_assert_true (value == expected || (isnan (value) && isnan (expected)));
        }
    }
}

/* Only the last row shows that the day comes first, and that the comma is the decimal mark. */
static void
test_late_evidence (void)
{
  g_autoptr (GString) csv = g_string_new ("time;a\n");
  g_autoptr (PlumbSamples) samples = NULL;
  g_autoptr (GError) error = NULL;
  const PlumbSeries *series;

  for (int minute = 0; minute < 600; minute++)
    g_string_append_printf (csv, "12/03/2026 %d:%02d;1,250\n", 12 + minute / 60, minute % 60);
  g_string_append (csv, "14/03/2026 12:00;0,5\n");

  samples = import (csv->str, NULL, NULL, &error);
  g_assert_no_error (error);
  series = plumb_samples_get (samples, 0);
  g_assert_cmpfloat (plumb_series_get_times (series)[0], ==, NOON - 2 * 86400);
  g_assert_cmpfloat (plumb_series_get_values (series)[0], ==, 1.25);
}

static void
test_following (void)
{
  g_autoptr (PlumbImportOptions) settled = NULL;
  g_autoptr (PlumbSamples) first = import ("time;a\n31/01/2026 12:00;0,5\n", NULL, &settled, NULL);
  g_autoptr (PlumbSamples) later = import ("time;a\n01/02/2026 12:00;1,250\n", settled, NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpfloat (*plumb_series_get_times (plumb_samples_get (later, 0)), ==,
                     *plumb_series_get_times (plumb_samples_get (first, 0)) + 86400);
  g_assert_cmpfloat (*plumb_series_get_values (plumb_samples_get (later, 0)), ==, 1.25);
  g_assert_null (import ("time;a\n", settled, NULL, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE);
}

static void
test_selection (void)
{
  g_autoptr (PlumbImportOptions) options = plumb_import_options_new (NULL);
  g_autoptr (PlumbSamples) samples = NULL;

  plumb_import_options_set (options, NULL, plumb_import_option_get (PLUMB_IMPORT_OPTION_INCLUDE),
                            "cpu*", NULL);
  plumb_import_options_set (options, NULL, plumb_import_option_get (PLUMB_IMPORT_OPTION_EXCLUDE),
                            "*2", NULL);
  g_hash_table_add (options->left_out, g_strdup ("cpu3"));
  g_hash_table_insert (options->units, g_strdup ("cpu1"), g_strdup ("%"));

  samples = import ("time,mem,cpu1,cpu2,cpu3,cpu4\n" T0 ",9,1,2,3,4\n", options, NULL, NULL);
  assert_samples (samples, "cpu1[%] 0:1; cpu4 0:4");
}

/* The rows of a long table, in any order and with any left out, against the table they came from.
 */
static void
test_long_table_in_any_order (void)
{
  enum
  {
    N_SERIES = 5,
    N_TIMES = 12
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int trial = 0; trial < 200; trial++)
    {
      g_autoptr (GString) csv = g_string_new ("time,metric,value\n");
      g_autoptr (PlumbSamples) samples = NULL;
      gsize n_written = 0, n_read = 0;
      int stride = (const int[]){ 1, 1, 7, 59 }[trial % 4];

      for (int i = 0; i < N_SERIES * N_TIMES; i++)
        if (g_rand_int_range (random, 0, 30) > 0)
          {
            int cell = i * stride % (N_SERIES * N_TIMES);

            g_string_append_printf (csv, "%d,m%d,%d\n", NOON + cell / N_SERIES, cell % N_SERIES,
                                    cell);
            n_written++;
          }

      samples = import (csv->str, NULL, NULL, NULL);
      for (guint i = 0; i < samples->series->len; i++)
        {
          const PlumbSeries *series = plumb_samples_get (samples, i);

          for (gsize j = 0; j < plumb_series_get_length (series); j++, n_read++)
            g_assert_cmpfloat (plumb_series_get_values (series)[j], ==,
                               (plumb_series_get_times (series)[j] - NOON) * N_SERIES
                                   + series->name[1] - '0');
        }
      g_assert_cmpuint (n_read, ==, n_written);
    }
}

/* Whatever becomes of a damaged table, the result keeps the promises of PlumbSeries. */
static void
test_damage (void)
{
  static const char debris[] = "\",;\t\r\n #.-:0e/T";
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint trial = 0; trial < 4000; trial++)
    {
      g_autoptr (GString) text = g_string_new (cases[trial % G_N_ELEMENTS (cases)].text);
      g_autoptr (PlumbSamples) samples = NULL;
      g_autoptr (GError) error = NULL;

      for (guint n = trial % 4 + 1; n > 0 && text->len > 0; n--)
        text->str[g_rand_int_range (random, 0, (int) text->len)] =
            debris[g_rand_int_range (random, 0, sizeof debris)];

      samples = import (text->str, NULL, NULL, &error);
      g_assert_true ((samples == NULL) != (error == NULL));
      for (guint i = 0; samples != NULL && i < samples->series->len; i++)
        {
          const PlumbSeries *series = plumb_samples_get (samples, i);
          const double *times = plumb_series_get_times (series);

          for (gsize j = 0; j < plumb_series_get_length (series); j++)
            g_assert_true (isfinite (times[j]) && (j == 0 || times[j] > times[j - 1])
                           && !isinf (plumb_series_get_values (series)[j]));
        }
    }
}

int
main (int argc, char **argv)
{
  g_autofree char *blanks = g_strnfill (1000, ' ');
  g_autofree char *lines = g_strconcat ("one", blanks, "\ntwo", NULL);

  g_setenv ("TZ", "UTC", TRUE);
  g_test_init (&argc, &argv, NULL);
  plumb_parallel_set_n_threads (3);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/tables/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }

  g_test_add_data_func ("/tables/large", "fine", test_large_table);
  g_test_add_data_func ("/tables/large-with-line-ends", lines, test_large_table);
  g_test_add_func ("/tables/late-evidence", test_late_evidence);
  g_test_add_func ("/tables/following", test_following);
  g_test_add_func ("/tables/selection", test_selection);
  g_test_add_func ("/tables/long-table-in-any-order", test_long_table_in_any_order);
  g_test_add_func ("/tables/damage", test_damage);

  return g_test_run ();
}
