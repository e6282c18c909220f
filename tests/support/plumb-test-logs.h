/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/causes/plumb-causes.h"

/* The jobs of the NULL-terminated log texts. @options may be NULL. */
PlumbJobs *plumb_test_read_logs (const PlumbLogOptions *options,
                                 const char *const *texts,
                                 GError **error);

/* A line for each job: its id, a * if it was resubmitted, and its path, with … where that is
 * cut off and "(other)" if it is no example. */
char *plumb_test_describe_jobs (const PlumbJobs *jobs, const PlumbPathOptions *options);

#define plumb_assert_paths(jobs, options, expected)                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *paths = plumb_test_describe_jobs (jobs, options);                             \
    g_assert_cmpstr (paths, ==, expected);                                                         \
  }                                                                                                \
  G_STMT_END
