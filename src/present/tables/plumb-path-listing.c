/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-path-listing.h"

#define COUNT_CHARS 7

typedef struct
{
  const PlumbTraces *traces;
  const GArray *paths;
  guint max_ids;
} Paths;

enum
{
  PATH_STEPS,
  PATH_JOBS,
};

static void
clear_path (gpointer data)
{
  g_array_unref (((PlumbResubmittedPath *) data)->jobs);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  const PlumbResubmittedPath *left = a, *right = b;

  return (left->jobs->len < right->jobs->len) - (left->jobs->len > right->jobs->len);
}

GArray *
plumb_resubmitted_paths_find (const PlumbTraces *traces)
{
  g_autofree GArray **jobs = g_new0 (GArray *, plumb_traces_get_n_distinct (traces) + 1);
  GArray *paths = g_array_new (FALSE, FALSE, sizeof (PlumbResubmittedPath));

  g_array_set_clear_func (paths, clear_path);
  for (guint32 job = 0; job < plumb_traces_get_n_jobs (traces); job++)
    {
      PlumbResubmittedPath path = { plumb_traces_get_job_trace (traces, job) };

      if (!plumb_traces_is_job_resubmitted (traces, job))
        continue;

      if (jobs[path.trace] == NULL)
        {
          jobs[path.trace] = path.jobs = g_array_new (FALSE, FALSE, sizeof (guint32));
          g_array_append_val (paths, path);
        }
      g_array_append_val (jobs[path.trace], job);
    }

  g_array_sort (paths, compare_paths);

  return paths;
}

static char *
list_ids (const Paths *self, const GArray *jobs)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (jobs->len, self->max_ids); i++)
    {
      g_autofree char *id =
          plumb_traces_dup_job_id (self->traces, g_array_index (jobs, guint32, i));

      g_string_append_printf (text, "%s%s", i > 0 ? " " : "", id);
    }

  return g_string_free (g_string_append (text, jobs->len > self->max_ids ? " …" : ""), FALSE);
}

static double
count_jobs (gconstpointer data, guint row, guint id)
{
  const Paths *self = data;

  return g_array_index (self->paths, PlumbResubmittedPath, row).jobs->len;
}

static PlumbCell
get_path_cell (gconstpointer data, guint row, guint id)
{
  const Paths *self = data;
  const PlumbResubmittedPath *path = &g_array_index (self->paths, PlumbResubmittedPath, row);

  if (id == PATH_JOBS)
    return (PlumbCell){ g_strdup_printf ("%u", path->jobs->len) };

  return (PlumbCell){ plumb_traces_format (self->traces, path->trace, " → "),
                      list_ids (self, path->jobs) };
}

PlumbListing *
plumb_listing_of_paths (const PlumbTraces *traces, const GArray *paths, guint max_ids)
{
  static const PlumbListingSource source = { get_path_cell, count_jobs, g_free };
  static const PlumbColumn columns[] = {
    { PATH_STEPS, "" },
    { PATH_JOBS, "", NULL, PLUMB_COLUMN_NUMBER, COUNT_CHARS },
  };
  Paths *self = g_new (Paths, 1);

  *self = (Paths){ traces, paths, max_ids };

  return plumb_listing_new (&source, self, columns, G_N_ELEMENTS (columns),
                            plumb_rows_new (paths->len));
}
