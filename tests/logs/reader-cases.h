/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A small log in each format, with the paths that it must give. */

#pragma once

#include <glib.h>

typedef struct
{
  const char *name;
  const char *format;
  const char *fields;
  const char *text;
  const char *paths;
  guint n_unknown_lines;
  gint64 first_seconds; /* After ten o'clock; negative where there are no times. */
  const char *pattern;
} Case;

static const Case CASES[] = {
  { "torque", "pbs", "gateway,queue,node,outcome",
    "03/05/2024 11:00:00;Q;1.head.example.org;queue=in\n"
    "03/05/2024 11:00:00;Q;1.head.example.org;queue=long\n"
    "03/05/2024 11:00:01;R;8.head.example.org;\n"
    "03/05/2024 11:00:05;S;1.head.example.org;user=u jobname=a b queue=long start=1709632805 "
    "owner=u@ce1 exec_host=n1/0+n2/0 \n"
    "03/05/2024 11:00:05;R;8.head.example.org;\n"
    "03/05/2024 11:00:05;S;8.head.example.org;queue=long exec_host=n2/0\n"
    "03/05/2024 11:00:06;L;license;floating license hour:0\n"
    "a stray line\n"
    "03/05/2024 11:00:09;R;1.head.example.org;\n"
    "03/05/2024 11:00:10;S;1.head.example.org;user=u queue=long owner=u@ce1 exec_host=n3/0-3,7\n"
    "03/05/2024 11:00:11;Q;2[4].head.example.org;queue=long\n"
    "03/05/2024 11:00:12;E;9.head.example.org;user=v queue=long exec_host=n1/1 Exit_status=271\n"
    "03/05/2024 11:00:13;Q;3.head.example.org;queue=long\n"
    "03/05/2024 11:00:14;D;3.head.example.org;requestor=root@admin\n"
    "03/05/2024 11:00:20;E;1.head.example.org;user=u queue=long exec_host=n3/0 Exit_status=0",
    "1.head* gateway:ce1 queue:in queue:long node:n1 outcome:requeued node:n3 outcome:ok\n"
    "8.head* … queue:long outcome:requeued node:n2 …\n"
    "2[4].head queue:long …\n"
    "9.head … queue:long node:n1 outcome:killed\n"
    "3.head queue:long outcome:cancelled\n",
    1 },
  { "pbs-pro", "pbs", "user,queue,node,outcome",
    "03/05/2024 10:00:00;Q;7.s;queue=q\n"
    "03/05/2024 10:00:01;S;7.s;user=caf\xe9 account=\"a queue=x\" queue=q exec_host=n1/0*4\n"
    "03/05/2024 10:00:02;R;7.s;user=u queue=q exec_host=n1/0*4 Exit_status=-3\n"
    "03/05/2024 10:00:02;R;7.s;user=u queue=q exec_host=n1/0*4 run_count=1\n"
    "03/05/2024 10:00:03;S;7.s;user=u queue=q exec_host=n2/0*4 comment='b queue=y'\n"
    "03/05/2024 10:00:04;E;7.s;user=u queue=q exec_host=n2/0*4 Exit_status=1\n"
    "03/05/2024 10:00:05;E;7.s;user=u queue=q exec_host=n2/0*4 Exit_status=1\n",
    "7.s* user:caf\xef\xbf\xbd queue:q node:n1 outcome:requeued node:n2 outcome:failed\n" },
  { "pbs-array", "pbs", "queue,node",
    "03/05/2024 10:00:00;Q;7[].s;queue=q\n"
    "03/05/2024 10:00:01;S;7[1].s;queue=q qtime=1709632800 start=1709632801 exec_host=n1/0\n"
    "03/05/2024 10:00:01;S;6[1].s;queue=q qtime=1709632799 start=1709632801 exec_host=n2/0\n",
    "7[1].s queue:q node:n1 …\n6[1].s … queue:q node:n2 …\n" },
  { "pbs-ends-only", "pbs", "queue,node,outcome",
    "03/05/2024 10:00:00;E;7.s;queue=q exec_host=n2/0 Exit_status=-10\n",
    "7.s queue:q node:n2 outcome:aborted\n" },
  { "blah", "blah", "organisation,gateway,queue,outcome",
    "\"timestamp=2024-03-05 10:00:00\" \"userDN=/CN=Ann\" \"userFQAN=/bio/Role=x\" "
    "\"userFQAN=/other\" \"ceID=ce:8443/cream-pbs-very-long\" \"jobID=C1\" \"lrmsID=1.s.org\"\n"
    "\"lrmsID=2.s\" \"jobID=C1\" \"ceID=ce:8443/cream-pbs-short\" \"timestamp=2024/03/05 10:01:00\"\n"
    "\"timestamp=2024-03-05 10:02:00\" \"ceID=ce:9619/s.org-condor\" \"lrmsID=77_s.org\"\n"
    "\"timestamp=2024-03-05 10:03:00\" \"lrmsID=\"\n",
    "2.s* organisation:bio gateway:ce queue:very-long outcome:resubmitted gateway:ce queue:short\n"
    "77.0 gateway:ce\n",
    1 },
  { "globus", "globus", "user,outcome",
    "TIME: Tue Mar  5 10:00:00 2024\n"
    " PID: 40 -- Failure: globus_gss_assist_gridmap() failed authorization. No entry\n"
    "\n"
    "TIME: Tue Mar  5 10:00:01 2024 PID: 41 -- Failure: GSS failed Major:01090000\n"
    "GSS Major Status: Authentication Failed\n"
    "JMA 2024/03/05 10:00:02 GATEKEEPER_JM_ID a has EDG_WL_JOBID 'https://b:9000/x'\n"
    "JMA 2024/03/05 10:00:03 GATEKEEPER_JM_ID a JM exiting\n"
    "JMA 2024/03/05 10:00:04 GATEKEEPER_JM_ID b has EDG_WL_JOBID 'https://b:9000/x'\n"
    "JMA 2024/03/05 10:00:04 GATEKEEPER_JM_ID b for /L=Stoke on Trent/CN=Ann on 192.0.2.1\n"
    "JMA 2024/03/05 10:00:04 GATEKEEPER_JM_ID b mapped to ann (500, 500)\n"
    "JMA 2024/03/05 10:00:04 GATEKEEPER_JM_ID b has GRAM_SCRIPT_JOB_ID 5|o|e manager type sge\n"
    "JMA 2024/03/05 10:00:05 GATEKEEPER_JM_ID c has GRAM_SCRIPT_JOB_ID 99 manager type fork\n"
    "JMA 2024/03/05 10:00:06 GATEKEEPER_JM_ID d JM exiting\n"
    "JMA 2024/03/05 10:00:07 GATEKEEPER_JM_ID e has GRAM_SCRIPT_JOB_ID 1:lcgpbs:i manager type lcgpbs\n"
    "Mar  5 10:00:08 ce gridinfo: [1-2] Submitted job 1:lcgpbs:i to batch system lcgpbs with ID 6.s.o\n"
    "what is this\n",
    "pid-40-at-1709632800 outcome:blocked\n"
    "5* user:/L=Stoke on Trent/CN=Ann outcome:blocked outcome:resubmitted\n"
    "6.s \n",
    1 },
  { "sacct", "sacct", "queue,node,outcome",
    "JobID|JobName|Partition|Submit|Start|End|State|NodeList|\n"
    "1|a|b|p|2024-03-05T10:00:00|2024-03-05T10:00:01|2024-03-05T10:00:02|NODE_FAIL|r[3-4]n[08,9],x|\n"
    "1|a|p|2024-03-05T10:00:02|2024-03-05T10:00:03|2024-03-05T10:00:04|COMPLETED|n2|\n"
    "1.batch|batch||2024-03-05T10:00:02|2024-03-05T10:00:03|2024-03-05T10:00:04|FAILED|n2|\n"
    "2_4|a|p|2024-03-05T10:00:02|2024-03-05T10:00:09|2024-03-05T10:00:09|CANCELLED by 5|None assigned|\n"
    "3|a|p|2024-03-05T10:00:02|2024-03-05T10:00:03|Unknown|RUNNING|n1|\n"
    "2_[5-9:4%2]|a|p|2024-03-05T10:00:02|Unknown|Unknown|PENDING|None assigned|\n",
    "1* queue:p node:r3n08 outcome:requeued node:n2 outcome:ok\n"
    "2_4 queue:p outcome:cancelled\n"
    "3 queue:p node:n1 …\n"
    "2_5 queue:p …\n2_9 queue:p …\n" },
  { "sacct-xdmod", "sacct", "user,queue,node,outcome",
    "5_1|6|a|p|qos|acc|g|1|u|2|2024-03-05T10:00:00|2024-03-05T10:00:00|2024-03-05T10:00:01|"
    "2024-03-05T10:00:02|00:00:01|0:0|TIMEOUT|1|1|1|1M|cpu=1|cpu=1|01:00|n1|na|me\n"
    "6|6|b|p|qos|acc|g|1|u|2|2024-03-05T10:00:00|2024-03-05T10:00:00|2024-03-05T10:00:01|"
    "2024-03-05T10:00:02|00:00:01|0:125|OUT_OF_MEMORY|1|1|1|1M|cpu=1|cpu=1|01:00|n2|name\n",
    "6 user:u queue:p node:n1 outcome:timeout\n"
    "6 user:u queue:p node:n2 outcome:out-of-memory\n" },
  { "sacct-default", "sacct", "account,queue,outcome", "4|name|p|acc|1|FAILED|1:0\n",
    "4 account:acc queue:p outcome:failed\n", 0, -1 },
  { "sacct-any-columns", "sacct", "outcome",
    "4|x|COMPLETED|2024-03-05T10:00:00|2024-03-05T10:00:01|2024-03-05T10:00:02\n", "4 outcome:ok\n",
    0, 2 },
  { "sacct-from-spreadsheet", "sacct", "node,outcome",
    "\"Job ID\",Node List,State\n4\xc2\xa0,\"n[1,3]\",\"CANCELLED\u00a0by 5\"\n",
    "4 node:n1 outcome:cancelled\n", 0, -1 },
  { "sacct-separator-in-texts", "sacct", "user,queue,node,outcome",
    "Comment|JobID|JobName|User|Partition|Constraints|State|WorkDir|NodeList\n"
    "|1|a|u|p||COMPLETED|/|n1\n"
    "x|y|2|a|b|u|p|rome|milan|FAILED|/a|b|n1\n"
    "|3|FAILED|x|u|p||CANCELLED|/|\n",
    "1 user:u queue:p node:n1 outcome:ok\n2 user:u queue:p node:n1 outcome:failed\n"
    "3 user:u queue:p outcome:cancelled\n",
    0, -1 },
  { "sacct-local-dates", "sacct", "outcome",
    "JobID;Partition;End;State\n1;p;05/03/2024 10:00;FAILED\n2;p;13/03/2024 10:00;COMPLETED\n",
    "1 outcome:failed\n2 outcome:ok\n" },
  { "sacct-aligned", "sacct", "queue,node,outcome",
    "JobID           JobName  Partition      State        NodeList \n"
    "------------ ---------- ---------- ---------- --------------- \n"
    "7            a name of+      short OUT_OF_ME+ n[01-04,07,09-+ \n"
    "7.batch           batch                FAILED             n01 \n"
    "8                            short CANCELLED+   None assigned \n"
    "12345678_10+       task      short  COMPLETED a-very-long-na+ \n"
    "12345678_10+      batch             COMPLETED             n02 \n"
    "12345678_10+       task      short    REVOKED             n02 \n"
    "12345678_10+       task      short     FAILED             n02\n",
    "7 queue:short node:n01 outcome:out-of-memory\n8 queue:short outcome:cancelled\n"
    "12345678_10+6 queue:short outcome:ok\n12345678_10+9 queue:short node:n02 outcome:failed\n",
    0, -1 },
  { "sacct-aligned-without-header", "sacct", "account,queue,outcome",
    "7000               melt      short        geo          4  COMPLETED      0:0 \n"
    "7000.batch        batch                   geo          4  COMPLETED      0:0 \n",
    "7000 account:geo queue:short outcome:ok\n", 0, -1 },
  { "sacct-json", "sacct-json", "user,queue,node,outcome",
    "{\"jobs\": [\n"
    " {\"job_id\": 1, \"user\": \"u\", \"partition\": \"p\", \"nodes\": \"n[1-2]\",\n"
    "  \"state\": {\"current\": [\"PENDING\", \"REQUEUED\"]},\n"
    "  \"steps\": [{\"nodes\": {\"range\": \"x\"}, \"state\": [\"FAILED\"], \"time\": {\"end\": 5}}],\n"
    "  \"time\": {\"submission\": 1709632800, \"start\": 1709632801, \"end\": 1709632802}},\n"
    " {\"job_id\": 1, \"nodes\": \"n3\", \"state\": {\"current\": \"COMPLETED\"},\n"
    "  \"time\": {\"submission\": 1709632803, \"start\": {\"set\": true, \"number\": 1709632804},\n"
    "           \"end\": 1709632805}},\n"
    " {\"job_id\": 2, \"partition\": \"p\", \"nodes\": \"None assigned\", \"user\": null,\n"
    "  \"state\": {\"current\": [\"PENDING\"]}, \"time\": {\"submission\": 1709632803, \"end\": 0}}\n"
    ",{\"job_id\": 3, \"array\": {\"job_id\": 3, \"task\": \"0x12\"}, \"nodes\": \"None assigned\",\n"
    "  \"state\": {\"current\": \"CANCELLED\"},\n"
    "  \"time\": {\"submission\": 1709632803, \"end\": 1709632804}}\n"
    "], \"errors\": []}\n",
    "1* user:u queue:p node:n1 outcome:requeued node:n3 outcome:ok\n2 queue:p …\n"
    "3_1 outcome:cancelled\n3_4 outcome:cancelled\n" },
  { "jobcomp", "jobcomp", "user,account,queue,node,outcome",
    "JobId=1 UserId=u(1) GroupId=g(1) Name=a JobState=FAILED b JobState=PENDING Partition=p "
    "StartTime=2024-03-05T10:00:01 EndTime=2024-03-05T10:00:02 NodeList=n1 NodeCnt=1 ProcCnt=1 "
    "WorkDir=/a b Account=acc QOS= Cluster=c SubmitTime=2024-03-05T10:00:00 ExitCode=0:0 \n"
    "JobId=1 UserId=u(1) GroupId=g(1) Name=a JobState=COMPLETED Partition=p "
    "StartTime=2024-03-05T10:00:04 EndTime=2024-03-05T10:00:05 NodeList=n2 NodeCnt=1 ProcCnt=1 "
    "WorkDir=/a Account=acc QOS= Cluster=c SubmitTime=2024-03-05T10:00:03 ExitCode=0:0 \n"
    "JobId=2 UserId=u(1) GroupId=g(1) Name=a JobState=CANCELLED Partition=p StartTime=Unknown "
    "EndTime=2024-03-05T10:00:05 NodeList=(null) NodeCnt=0 ProcCnt=0 WorkDir=/a\n",
    "1* user:u account:acc queue:p node:n1 outcome:requeued node:n2 outcome:ok\n"
    "2 user:u account:g queue:p outcome:cancelled\n" },
#define USAGE ":1:0:0:0:0:0:0:0:0:0:0:0:0:0:0:0:0:0:"
  { "grid-engine", "grid-engine", "account,queue,node,outcome",
    "# Version: 8.1.9\n"
    "q:n1:g:u:a:1:sge:0:1709632800:1709632801:1709632802:25:137" USAGE
    "NONE:d:mpi:8:0:0:0:0:-q q:0:NONE\n"
    "q:n3:g:u:a:1:sge:0:1709632800:1709632803:1709632804:0:1" USAGE
    "NONE:d:mpi:8:0:0:0:0:-q q:0:1.n3\n"
    "q:n2:g:u:a:1:sge:0:1709632800:1709632803:1709632805:0:0" USAGE
    "NONE:d:mpi:8:0:0:0:0:-q q:0:NONE\n"
    "q:n1:g:u:a:2:sge:0:1709632800000:1709632801000:1709632802000:37:137" USAGE "geo:d:NONE:1:1:0\n"
    "q:n2:g:u:a:2:sge:0:1709632800:1709632801:1709632802:100:137" USAGE "geo:d:NONE:1:2:0\n"
    "q:n1:g:u:a:3:sge:0:1709632800:1709632801:1709632801:8:0" USAGE "NONE:d:NONE:1:0:0\n"
    "q:n2:g:u:a:3:sge:0:1709632800:1709632809:1709632810:0:2" USAGE "NONE:d:NONE:1:0:0\n",
    "1* account:g queue:q node:n1 outcome:requeued node:n2 outcome:ok\n"
    "2.1 account:geo queue:q node:n1 outcome:timeout\n2.2 account:geo queue:q node:n2 outcome:killed\n"
    "3* account:g queue:q node:n1 outcome:requeued node:n2 outcome:failed\n" },
  { "swf", "swf", "user,queue,outcome",
    "; Version: 2.2\n; UnixStartTime: 1709632800\n"
    "  1 0 5 100 4 1.5 -1 4 600 -1 1 3 1 -1 2 -1 -1 -1\n"
    "  1 0 5 50 4 1.5 -1 4 600 -1 2 3 1 -1 2 -1 -1 -1\n"
    "  2 9 5 -1 -1 -1 -1 4 600 -1 5 -1 1 -1 -1 7 -1 -1\n"
    "  3 9 5 1 1 -1 -1 4 600 -1 0 4 1 -1 2 -1 -1 -1\n",
    "1 user:3 queue:2 outcome:ok\n2 queue:7 outcome:cancelled\n3 user:4 queue:2 outcome:failed\n" },
  { "slurmctld-stamps", "slurmctld", "node,outcome",
    "-- Boot 1 --\n"
    "Mar  5 10:00:00 h slurmctld[9]: _slurm_rpc_submit_batch_job: JobId=1 SLUID=s InitPrio=1\n"
    "Mar 05 10:00:01 h slurmd[8]: sched: Allocate JobId=9 NodeList=n1\n"
    "2024-03-05T11:00:01+0100 h slurmctld[9]: slurmctld: sched: Allocate JobId=1 NodeList=n1\n"
    "<30>1 2024-03-05T10:00:02.5Z h slurmctld 9 - - preempted JobId=1 has been requeued\n"
    "Tue 2024-03-05 10:00:03 UTC h slurmctld[9]: sched: Allocate JobId=1 NodeList=n2\n"
    "[Mar 05 10:00:04.17       9 srvcn 0x7f] _job_complete: JobId=1 WEXITSTATUS 0\n"
    "1709632805.000001 h slurmctld[9]: _slurm_rpc_submit_batch_job: JobId=2 InitPrio=1\n"
    "[Mar 05 10:00:06] sched: Allocate JobId=2 NodeList=n1\n"
    "[123456] _job_complete: JobId=2 WEXITSTATUS 1\n",
    "1* node:n1 outcome:preempted node:n2 outcome:ok\n2 node:n1 outcome:failed\n", 0, 1 },
  { "slurmctld-cancellations", "slurmctld", "outcome",
    "[2024-03-05T10:00:00] sched: _slurm_rpc_allocate_resources JobId=1 NodeList=n1 usec=1\n"
    "[2024-03-05T10:00:01] _job_complete: JobId=1 WTERMSIG 126\n"
    "[2024-03-05T10:00:01] _job_complete: JobId=1 cancelled by interactive user\n"
    "[2024-03-05T10:00:02] sched: _slurm_rpc_allocate_resources JobId=2 NodeList=n1 usec=1\n"
    "[2024-03-05T10:00:03] _slurm_rpc_kill_job: REQUEST_KILL_JOB JobId=2 uid 7\n"
    "[2024-03-05T10:00:03] _slurm_rpc_kill_job: job_str_signal() uid=7 JobId=2 sig=9 returned: No\n"
    "[2024-03-05T10:00:04] _job_complete: JobId=2 WEXITSTATUS 1\n"
    "[2024-03-05T10:00:05] _slurm_rpc_submit_batch_job: JobId=3 InitPrio=1\n"
    "[2024-03-05T10:00:06] sched: Allocate JobId=3_1(4) NodeList=n1\n"
    "[2024-03-05T10:00:06] sched: Allocate JobId=3_2(5) NodeList=n1\n"
    "[2024-03-05T10:00:06] sched: Allocate JobId=3_3(3) NodeList=n1\n"
    "[2024-03-05T10:00:07] _job_complete: JobId=3_1(4) WEXITSTATUS 0\n"
    "[2024-03-05T10:00:08] _slurm_rpc_kill_job: REQUEST_KILL_JOB JobId=3 uid 7\n"
    "[2024-03-05T10:00:09] sched: Allocate JobId=6_1(7) NodeList=n1\n"
    "[2024-03-05T10:00:10] _slurm_rpc_kill_job: REQUEST_KILL_JOB JobId=6_1 uid 7\n",
    "1 outcome:cancelled\n2 outcome:failed\n3 outcome:cancelled\n4 outcome:ok\n5 outcome:cancelled\n"
    "6_1 outcome:cancelled\n" },
  { "slurmctld", "slurmctld", "queue,node,outcome",
    "[2024-03-05T10:00:00.000] _slurm_rpc_submit_batch_job: JobId=1 InitPrio=1 usec=5\n"
    "[2024-03-05T10:00:01.000] sched: Allocate JobId=1 NodeList=n[1-2] #CPUs=2 Partition=p\n"
    "[2024-03-05T10:00:02.000] requeue job JobId=1 due to failure of node n1\n"
    "[2024-03-05T10:00:02.001] Requeuing JobId=1\n"
    "[2024-03-05T10:00:03.000] sched/backfill: _start_job: Started JobId=1 in p on n3\n"
    "[2024-03-05T10:00:04.000] Time limit exhausted for JobId=1\n"
    "[2024-03-05T10:00:04.100] _job_complete: JobId=1 WTERMSIG 15\n"
    "[2024-03-05T10:00:05.000] sched: Allocate JobId=2_1(3) NodeList=n1 #CPUs=2 Partition=p\n"
    "[2024-03-05T10:00:06.000] _job_complete: JobId=2_1(3) WEXITSTATUS 0\n"
    "[2024-03-05T10:00:06.001] _job_complete: JobId=2_1(3) done\n"
    "[2024-03-05T10:00:07.000] Recovered JobId=9 Assoc=1\n"
    "[2024-03-05T10:00:08.000] sched: _slurm_rpc_allocate_resources JobId=4 NodeList=(null) usec=1\n"
    "[2024-03-05T10:00:09.000] _slurm_rpc_kill_job: REQUEST_KILL_JOB JobId=4 uid 7\n"
    "[2024-03-05T10:00:10.000] job_complete: JobID=5 State=0x1 NodeCnt=1 WEXITSTATUS 2\n"
    "[2024-03-05T10:00:11.000] Security violation, REQUEST_KILL_JOB RPC for JobId=6 from uid 7\n"
    "[2024-03-05T10:00:12.000] preempted JobId=7 has been killed to reclaim resources for JobId=8\n",
    "1* queue:p node:n1 outcome:requeued node:n3 outcome:timeout\n"
    "3 queue:p node:n1 outcome:ok\n"
    "4 outcome:cancelled\n"
    "5 … outcome:failed\n"
    "7 … outcome:preempted\n" },
  { "htcondor", "htcondor", "gateway,node,outcome",
    "000 (010.000.000) 03/05 10:00:00 Job submitted from host: <192.0.2.1:9618?alias=sub&noUDP>\n"
    "    DAG Node: A\n...\n"
    "001 (010.000.000) 03/05 10:00:01 Job executing on host: <192.0.2.7:9618?noUDP>\n...\n"
    "004 (010.000.000) 03/05 10:00:02 Job was evicted.\n...\n"
    "001 (010.000.000) 2024-03-05 10:00:03 Job executing on host: <[2001:db8::7]:9618>\n"
    "\tSlotName: slot1_2@n2\n...\n"
    "005 (010.000.000) 2024-03-05T10:00:04.5Z Job terminated.\n"
    "\t(1) Normal termination (return value 3)\n...\n"
    "000 (011.000.000) 03/05 10:00:05 Job submitted from host: <192.0.2.1:9618>\n"
    "    DAG Node: A\n...\n"
    "001 (011.000.000) 03/05 10:00:05 Job executing on host: <n3:9618>\n...\n"
    "005 (011.000.000) 03/05 10:00:06 Job terminated.\n"
    "\t(1) Normal termination (return value 0)\n...\n"
    "000 (012.000.000) 03/05 10:00:07 Job submitted from host: <192.0.2.1:9618>\n"
    "    DAG Node: A\n...\n"
    "001 (012.000.000) 03/05 10:00:08 Job executing on host: <192.0.2.7:9618>\n...\n"
    "004 (012.000.000) 03/05 10:00:09 Job was evicted.\n...\n"
    "009 (012.000.000) 03/05 10:00:09 Job was aborted.\n",
    "11.0* gateway:sub node:192.0.2.7 outcome:preempted node:n2 outcome:failed outcome:resubmitted "
    "gateway:192.0.2.1 node:n3 outcome:ok\n"
    "12.0 gateway:192.0.2.1 node:192.0.2.7 outcome:cancelled\n" },
  { "htcondor-holds", "htcondor", "node,outcome",
    "000 (1.0.0) 03/05 10:00:00 Job submitted from host: <a:1>\n...\n"
    "014 (1.0.0) 03/05 10:00:01 Node 0 executing on host: <n1:1>\n...\n"
    "014 (1.0.1) 03/05 10:00:01 Node 1 executing on host: <n2:1>\n...\n"
    "001 (1.0.0) 03/05 10:00:01 Job executing on host: MPI_job\n...\n"
    "012 (1.0.0) 03/05 10:00:02 Job was held.\n\tvia condor_hold (by user u)\n\tCode 1 Subcode 0\n...\n"
    "001 (1.0.0) 03/05 10:00:03 Job executing on host: <n3:1>\n...\n"
    "004 (1.0.0) 03/05 10:00:04 Job was evicted. Code 1024 Subcode 0\n...\n"
    "001 (1.0.0) 03/05 10:00:05 Job executing on host: <n4:1>\n...\n"
    "012 (1.0.0) 03/05 10:00:06 Job was held.\n\tError from slot1@n4: full\n\tCode 13 Subcode 28\n...\n"
    "009 (1.0.0) 03/05 10:00:07 Job was aborted.\n...\n",
    "1.0* node:n1 outcome:requeued node:n3 outcome:aborted node:n4 outcome:held outcome:cancelled\n" },
#define CONDOR(code, second)                                                                       \
  "{\"Cluster\": 1, \"Proc\": 2, \"EventTime\": \"2024-03-05T10:00:0" #second                      \
  "\",\n\"EventTypeNumber\": " #code ",\n"
  { "htcondor-json", "htcondor-json", "gateway,node,outcome",
    CONDOR (0, 0) "\"SubmitHost\": \"<192.0.2.1:9618?alias=sub>\"\n}\n...\n" CONDOR (
        1,
        1) "\"ExecuteHost\": \"<n1:1>\", \"ExecuteProps\": {\"Cpus\": 2}\n}\n" CONDOR (6, 2)
        CONDOR (4, 3) "\"TerminatedAndRequeued\": false, \"TerminatedNormally\": false\n}\n" CONDOR (
            1,
            4) "\"SlotName\": \"slot1@n2\"\n}\n" CONDOR (5,
                                                         5) "\"ReturnValue\": 3, \"TerminatedNormally\": true\n}\n",
    "1.2* gateway:sub node:n1 outcome:preempted node:n2 outcome:failed\n", 1 },
#define XES_EVENT(name, transition)                                                                \
  "<event><string key='concept:name' value='" name                                                 \
  "'/><string key='lifecycle:transition' value='" transition "'/></event>\n"
  { "xes", "xes", "user,activity",
    "<?xml version='1.0' encoding='ISO-8859-1'?>\n<log xes.version='1.0'>\n"
    "<global scope='event'><string key='concept:name' value='none'/></global>\n"
    "<trace><event><string key='concept:name' value='a&amp;é'><string key='concept:name' value='x'/></string>\n"
    "<date key='time:timestamp' value='2024-03-05T11:00:00.000+01:00'/>\n"
    "<string key='org:resource' value='u'/></event>\n" XES_EVENT ("b", "START")
        XES_EVENT ("b", "COMPLETE")
            XES_EVENT ("c", "ate_abort") "<string key='concept:name' value='t'/></trace>\n"
                                         "<trace><string key='concept:name' value='t'/>" XES_EVENT (
                                             "b",
                                             "start") "</trace>\n</log>\n",
    "t user:u a&é b c+ate_abort\nt#2 b\n" },
  { "event-table-lifecycle", "event-table", "activity",
    "case,activity,lifecycle:transition\n1,a,schedule\n1,a,start\n1,a,complete\n1,b,\n1,c,Waiting\n",
    "1 a b c+Waiting\n", 0, -1 },
  { "event-table-phases", "event-table", "activity",
    "case,activity,status\n1,a,started\n1,a,finished\n1,a,started\n1,a,finished\n", "1 a a\n", 0,
    -1 },
  { "event-table-newest-first", "event-table", "activity",
    "case,activity,time\n1,c,2024-03-05 10:01\n2,b,2024-03-05 10:00\n1,b,2024-03-05 10:00\n"
    "2,a,2024-03-05 10:00\n1,a,2024-03-05 10:00\n",
    "1 a b c\n2 a b\n" },
  { "pautomac", "pautomac", "activity", "4 3\n3 2 0 1\n0\n1 2\n2 0 2\n",
    "1 2 0 1\n2 \n3 2\n4 0 2\n", 0, -1 },
  { "event-table", "event-table", "node,activity",
    "Export of orders\n\n"
    "Case ID;Activity;Note;Node;Timestamp\n"
    "b;Pay;\"two\nlines\";;2024-03-05 10:00:09\n"
    "a;\"Check; twice\";5\" disk;n1;2024-03-05 10:00:01\n"
    ";;;;\n"
    "b;Order;;;2024-03-05 10:00:00\n"
    "a;Ship;;;soon\n",
    "b Order Pay\na node:n1 Check; twice\n", 2 },
  { "event-table-date-column", "event-table", "activity",
    "case,activity,date,time\n1,b,13.03.2024,09:00\n1,a,05.03.2024,10:00\n", "1 a b\n" },
  { "event-table-untimed", "event-table", "activity", "case\tactivity\n1\tb\n2\tc\n1\ta\n",
    "1 b a\n2 c\n", 0, -1 },
  { "event-table-like-sacct", "event-table", "activity", "case|activity\n1|RUNNING\n1|FAILED\n",
    "1 RUNNING FAILED\n", 0, -1 },
  { "event-table-unfinished", "event-table", "activity,outcome",
    "case,activity,outcome\n1,a,ok\n2,a,\n3,a,\n3,b,lost\n",
    "1 a outcome:ok\n2 a …\n3 a b outcome:lost\n", 0, -1 },
  { "abbadingo", "abbadingo", "activity", "5 2\n1 2 a b\n0 2 a b\n-1 1 b\n1 0\n1 3 a\n",
    "1 a b\n2 a b (other)\n3 b (other)\n4 \n", 1, -1 },
  { "plain", "plain", "activity", "5 22\n\n5  22\t9 \n5 22\n", "1 5 22\n2 5 22 9\n3 5 22\n", 0,
    -1 },
  { "plain-words", "plain", "activity", "submit start end .\nop=a op=b op=c\n",
    "1 submit start end .\n2 op=a op=b op=c\n", 0, -1 },
  { "plain-with-ids", "plain", "activity", "blk_1,5 22\nblk_-2,5\n", "blk_1 5 22\nblk_-2 5\n", 0,
    -1 },
  { "pattern", "pattern", "node,activity,other,outcome",
    "Mar  5 10:00:00 runner: build 7 started on n1 [fast]\n"
    "Mar  5 10:00:01 runner: idle\n"
    "Mar  5 10:00:02 runner: build 7 failed\n",
    "7 node:n1 started lane:fast failed\n", 1, 0,
    "^(?<time>.{15}) .* build (?<job>\\d+) (?<activity>\\w+)( on (?<node>\\w+) \\[(?<lane>\\w+))?" },
};
