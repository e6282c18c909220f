/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/readers/plumb-log-foreign.h"

#include <glib/gi18n.h>

#define USE_SACCT N_ ("Give the output of “sacct -a -D -X -P -S DATE -o ALL”, or slurmctld.log")
#define USE_CONDOR_LOG                                                                                 \
  N_ ("Give the event log instead: the file that “log” names in the submit file, or EVENT_LOG in " \
      "the configuration")
#define USE_PBS_ACCOUNTING N_ ("Give the files in server_priv/accounting instead")
#define USE_GRID_ENGINE_ACCOUNTING                                                                 \
  N_ ("Give the file $SGE_ROOT/$SGE_CELL/common/accounting instead")
#define USE_EVENT_TABLE N_ ("Export it as XES, or as CSV with the columns case, activity and time")

/* Each signature is a regular expression for the first lines. The first that matches counts. */
static const struct
{
  const char *signature;
  PlumbLogFormat format;
} FORMATS[] = {
  { "^\"(JOB_[A-Z0-9_]+|MBD_[A-Z]+)\" \"[0-9.]+\" \\d+ ",
    { .title = N_ ("LSF accounting or event log"),
      .advice = N_ ("This pattern reads the events of lsb.events as steps: "
                    "^\"(?<activity>JOB_\\w+)\" \"[^\"]*\" (?<time>\\d+) (?<job>\\d+)") } },
  { "^JOBID +USER +STAT\\b|^Job <\\d+(\\[\\d+\\])?>, ",
    { .title = N_ ("LSF job listing"),
      .advice = N_ ("Give lsb.events instead, which a pattern can read") } },
  { "<a n=\"(MyType|EventTypeNumber|ClusterId)\">",
    { .title = N_ ("HTCondor log in XML"),
      .advice = N_ ("Have HTCondor write its event log as text or JSON: take log_xml out of the "
                    "submit file, and XML out of EVENT_LOG_FORMAT_OPTIONS") } },
  { "^(ClusterId|JobStatus|GlobalJobId|QDate) = |^\\*\\*\\* .*ClusterId = |\"(ClusterId|GlobalJobId)\" ?:"
    "|^ *ID +OWNER +SUBMITTED|^OWNER +BATCH_NAME",
    { .title = N_ ("HTCondor history or queue"), .advice = USE_CONDOR_LOG } },
  { "^\\d\\d/\\d\\d/\\d\\d \\d\\d:\\d\\d:\\d\\d .*(\\(pid:\\d+\\)|\\*\\* condor_)",
    { .title = N_ ("HTCondor daemon log"), .advice = USE_CONDOR_LOG } },
  { "^ *JOBID[ |]+PARTITION[ |]+NAME[ |]+USER|^JobId=\\d+ (Array\\w+=\\S+ )*JobName=|\"job_state\" ?:",
    { .title = N_ ("Slurm queue listing"), .advice = USE_SACCT } },
  { "^PARTITION[ |]+AVAIL\\b|^NODELIST[ |]+NODES\\b",
    { .title = N_ ("Slurm node listing"), .advice = USE_SACCT } },
  { "^[- ]+allocation_nodes: ", { .title = N_ ("Slurm accounting in YAML"), .advice = USE_SACCT } },
  { "^\\[[^]]+\\] (slurm(db)?d version |Launching batch job |\\[\\d+\\.(batch|extern)\\] )",
    { .title = N_ ("Log of slurmd or slurmdbd"), .advice = USE_SACCT } },
  { "^\\d\\d/\\d\\d/\\d{4} [0-9:.]+;\\s*[0-9a-f]{2,4};[^;]*;[A-Z][a-z]+;",
    { .title = N_ ("PBS daemon log"), .advice = USE_PBS_ACCOUNTING } },
  { "^Job [Ii][dD]: \\d|^Job [Ii][dD] +(Name|Username) |^Job: \\d+\\.|\"pbs_version\" ?:|<Job_Id>",
    { .title = N_ ("PBS job listing"), .advice = USE_PBS_ACCOUNTING } },
  { "^qname +\\S+\\s+^hostname +\\S|^job-ID +prior |^\\d+:(acct|new_job|job_log|host|queue):"
    "|<(detailed_)?job_info\\b",
    { .title = N_ ("Grid Engine listing or reporting file"),
      .advice = USE_GRID_ENGINE_ACCOUNTING } },
  { "^\\{.*\"job_number\" ?:",
    { .title = N_ ("Grid Engine accounting in JSON"), .advice = USE_EVENT_TABLE } },
  { "\"__REALTIME_TIMESTAMP\"|^__REALTIME_TIMESTAMP=",
    { .title = N_ ("Export of the system journal"),
      .advice = N_ ("Give the output of “journalctl -u slurmctld -o short-iso”") } },
  { "<WorkflowLog\\b|\"ocel:|<objects>|\"objectTypes\" ?:",
    { .title = N_ ("MXML or OCEL event log"), .advice = USE_EVENT_TABLE } },
};

static GRegex *const *
get_signatures (void)
{
  static GRegex *signatures[G_N_ELEMENTS (FORMATS)];
  static gsize is_compiled;

  if (g_once_init_enter (&is_compiled))
    {
      for (gsize i = 0; i < G_N_ELEMENTS (FORMATS); i++)
        signatures[i] =
            g_regex_new (FORMATS[i].signature, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
      g_once_init_leave (&is_compiled, TRUE);
    }

  return signatures;
}

const PlumbLogFormat *
plumb_log_find_foreign_format (PlumbSlice head)
{
  /* Every signature has a letter, and trying them takes a sixth as long as learning from traces. */
  if (!plumb_slice_has_letter (head))
    return NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (FORMATS); i++)
    if (g_regex_match_full (get_signatures ()[i], head.data, (gssize) head.length, 0, 0, NULL,
                            NULL))
      return &FORMATS[i].format;

  return NULL;
}
