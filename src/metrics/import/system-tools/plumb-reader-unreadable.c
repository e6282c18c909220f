/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Formats that users bring and Plumbline does not read. Each gets the way to convert it. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"
#include "metrics/import/system-tools/plumb-tool-lines.h"
#include "metrics/import/system-tools/plumb-tool-readers.h"
#include "metrics/import/xlsx/plumb-xlsx-package.h"

#define HEAD_BYTES 1024

#define STARTS_WITH(magic)                                                                         \
  (length >= sizeof (magic) - 1 && memcmp (text, magic, sizeof (magic) - 1) == 0)
#define HEAD_HAS(magic) (memmem (text, MIN (length, HEAD_BYTES), magic, sizeof (magic) - 1) != NULL)

#define GATLING_ADVICE                                                                             \
  N_ ("This is Gatling’s log; of load tests, the results of JMeter and k6 can be read")

#define CLOCK "\\d\\d:\\d\\d:\\d\\d(?: [AP]M)?"

/* A tool's output has rows of numbers too, and read as a table would give nonsense. */
static const struct
{
  const char *pattern;
  const char *advice;
  const char *exception; /* A pattern that overrules the first, or NULL. */
} texts[] = {
  { "^# (?:HELP \\S+ |TYPE \\S+ (?:counter|gauge|histogram|summary|untyped|unknown|info)\\s*$)"
    "|^\\A(?:[a-z_:][\\w:]*\\{\\w+=\"[^\\n]*\"\\} \\S+(?: \\d+)?\\s+){2}",
    N_ ("This is a Prometheus or OpenMetrics scrape, which holds a single moment; take the history "
        "from the server with “Fetch from Prometheus” or “plumbline-cli fetch”") },
  { "\\A(?:(?:#|CREATE DATABASE).*+\\s++)*+"
    "[\\w.-]+(?:,[\\w.-]+=\\S+)? [\\w.-]+=\\S+ \\d{10,19}\\s*$",
    N_ ("This is InfluxDB’s line protocol; export CSV with “influx query --raw” instead") },
  { "^(?:" CLOCK "|# +Time)[ \\t]+(?:(?:UID|USER)[ \\t]+)?(?:PID|TGID)[ \\t]+(?:TID[ \\t]+)?[%a-z]",
    N_ ("This is the output of pidstat, which lists passing processes; record the machine with "
        "“sar -A 10”, or containers with “docker stats”") },
  { "^top - " CLOCK " up |^Processes: \\d+ total|^last pid: +\\d+;|^ATOP - \\S+ ",
    N_ ("This is the screen of top or atop; record the machine with “sar -A 10” or “vmstat -t 10”") },
  { "^[ \\t]+total[ \\t]+used[ \\t]+free[ \\t]+shared[ \\t]+buff",
    N_ ("This is the output of free; record memory with “sar -r 10” or “vmstat -t 10”") },
  { "^Filesystem[ \\t]+(?:Type[ \\t]+)?(?:\\w+-blocks|Size)[ \\t]+Used[ \\t]+Avail",
    N_ ("This is the output of df; record file systems with “sar -F 60”") },
  { "^(?:disk- -+reads-+ -+writes-|\\S+ +reads +read sectors +writes |Cache +Num +Total +Size +Pages)",
    N_ ("This is vmstat’s report on disks or slabs; record disks with “iostat -tx 10”") },
  { "^ *\\d+ (?:[KM] total memory|merged reads) *$",
    N_ ("This is vmstat’s summary, which holds a single moment; record with “vmstat -t 10”") },
  { "^Filesystem[ \\t]+r[kM]?B/s[ \\t]|^Tape:[ \\t]+r/s[ \\t]|^\\S+ mounted on \\S+:\\s+ops?/s ",
    N_ ("This is the output of cifsiostat, nfsiostat or tapestat; save the columns as CSV with a "
        "date and time in each row") },
  { "Total DISK READ ?: ",
    N_ ("This is the output of iotop, which lists passing processes; record disks with "
        "“iostat -tx 10”") },
  { "^(?:SunOS|AIX|HP-UX|Darwin|FreeBSD) \\S+ .*\\d\\d/\\d\\d/\\d\\d|^" CLOCK
    "[ \\t]+%usr[ \\t]+%sys[ \\t]+%(?:wio|idle)",
    N_ ("This is the sar of a system other than Linux, whose reports differ; record with nmon, or "
        "save the columns as CSV with a date and time in each row") },
  { "^[ \\t]*extended device statistics|^[ \\t]*(?:tty:?[ \\t]+)?tin[ \\t]+tout[ \\t]"
    "|^[ \\t]*KB/t[ \\t]+tps[ \\t]+MB/s"
    "|^Disks:[ \\t]+% tm_act|^[ \\t]*r[ \\t]+b(?:[ \\t]+w)?[ \\t]+(?:avm|swap)[ \\t]+free?[ \\t]"
    "|^Mach Virtual Memory Statistics|^[ \\t]*cpu[ \\t]+minf?[ \\t]+m[aj][jf][ \\t]",
    N_ ("This is the iostat, vmstat or mpstat of a system other than Linux, whose reports differ; "
        "record with nmon, or save the columns as CSV with a date and time in each row") },
  { "^" CLOCK
    "[ \\t]+(?:CPU[ \\t]+%us|kbmemfree |DEV[ \\t]+tps|IFACE[ \\t]+rx|tps[ \\t]+rtps|runq-sz )",
    N_ ("This is the output of sar or mpstat without its first line, which has the date; keep the "
        "line that starts with “Linux”"),
    "^Linux +\\S+ +\\(" },
  { "^\\| NVIDIA-SMI \\d|^# ?(?:Date +)?(?:Time +)?gpu +(?:pwr|pid|sm) ",
    N_ ("This is a screen of nvidia-smi; record with “nvidia-smi -l 10 --format=csv "
        "--query-gpu=timestamp,index,utilization.gpu,memory.used”") },
  { "\\bNAME {2,}CPU\\(cores\\) {2,}",
    N_ ("This is the output of “kubectl top”, which holds a single moment; take the history from "
        "Prometheus with “Fetch from Prometheus” or “plumbline-cli fetch”") },
  { "<testResults\\b", N_ ("This is a JMeter result in XML; run the test with "
                           "“-Jjmeter.save.saveservice.output_format=csv”") },
  { "\\A\"?Type\"?,\"?Name\"?,\"?Request Count\"?,",
    N_ ("This is Locust’s summary, which has no times; open the file that ends in "
        "“_stats_history.csv”") },
  { "^RUN\t\\S+\t.*\t\\d{13}\t", GATLING_ADVICE },
};

static gboolean
has_part (const char *text, gsize length, const char *path)
{
  g_autoptr (GBytes) package = g_bytes_new_static (text, length);

  return STARTS_WITH ("PK\3\4") && plumb_xlsx_package_has_part (package, path);
}

/* In the advice, FILE stands for the file's name. */
static const char *
find_advice (const char *text, gsize length)
{
  if ((STARTS_WITH ("\x96\xd5") || STARTS_WITH ("\xd5\x96")) && HEAD_HAS ("Linux"))
    return _ ("This is a binary sysstat file; convert it with: sadf -d FILE -- -A > sar.csv");

  /* Since Vista, a counter log is an event trace, whose header names the time zone's resource. */
  if (HEAD_HAS ("(PDH-BIN ") || HEAD_HAS ("(\0P\0D\0H\0-\0B\0I\0N\0")
      || HEAD_HAS ("@\0t\0z\0r\0e\0s\0.\0d\0l\0l\0"))
    return _ ("This is a binary Performance Monitor log; convert "
              "it on Windows with: relog FILE -f csv -o perfmon.csv");

  if (STARTS_WITH ("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"))
    return _ ("This is an old .xls workbook, or one that has a "
              "password; save it as .xlsx without a password, or as CSV");

  if (STARTS_WITH ("PAR1") && length > 4 && !g_ascii_isprint (text[4]))
    return _ ("This is a Parquet file; save it as CSV, in Python with: "
              "pandas.read_parquet(FILE).to_csv('metrics.csv')");

  if (STARTS_WITH ("ARROW1\0") || STARTS_WITH ("FEA1\0"))
    return _ ("This is an Arrow or Feather file; save it as CSV, in Python with: "
              "pandas.read_feather(FILE).to_csv('metrics.csv')");

  if (STARTS_WITH ("SQLite format 3\0"))
    return _ ("This is an SQLite database; export a table with: sqlite3 -csv -header FILE "
              "'SELECT * FROM …' > metrics.csv");

  /* A record's type and the length of a version come before that version. */
  if (STARTS_WITH ("\0\0\0\0\0063."))
    return _ (GATLING_ADVICE);

  if (has_part (text, length, "content.xml") && has_part (text, length, "mimetype"))
    return _ ("This is an OpenDocument file (.ods); save it as .xlsx or as CSV");

  if (has_part (text, length, "xl/workbook.bin"))
    return _ ("This is a binary workbook (.xlsb); save it as .xlsx or as CSV");

  return NULL;
}

static gboolean
recognise (const char *text, gsize length)
{
  return length > 0 && find_advice (text, length) != NULL;
}

static gboolean
advise (PlumbReading *reading, GError **error)
{
  g_autoptr (GString) advice = g_string_new (find_advice (reading->text, reading->length));
  g_autofree char *name = g_path_get_basename (reading->input->name);
  g_autofree char *quoted = g_shell_quote (name);
  g_autofree char *argument = g_strconcat ("(", quoted, ")", NULL);

  /* Python needs the quotes that a shell can do without. */
  if (g_string_replace (advice, "(FILE)", argument, 1) == 0)
    g_string_replace (advice, "FILE",
                      g_regex_match_simple ("\\A\\w[\\w.-]*\\z", name, 0, 0) ? name : quoted, 1);
  g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, advice->str);

  return FALSE;
}

static const char *
find_text_advice (const char *text, gsize length)
{
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    if (plumb_tool_text_matches (text, length, texts[i].pattern)
        && (texts[i].exception == NULL
            || !plumb_tool_text_matches (text, length, texts[i].exception)))
      return texts[i].advice;

  return NULL;
}

static gboolean
recognise_text (const char *text, gsize length)
{
  return find_text_advice (text, length) != NULL;
}

static gboolean
advise_on_text (PlumbReading *reading, GError **error)
{
  g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                       _ (find_text_advice (reading->text, reading->length)));

  return FALSE;
}

const PlumbReader plumb_reader_unreadable_text = { N_ ("Output of another tool"), FALSE,
                                                   recognise_text, advise_on_text };
const PlumbReader plumb_reader_unreadable = { N_ ("Binary file"), TRUE, recognise, advise };
