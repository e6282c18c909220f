/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/services/plumb-role.h"

/* The metric is of the service "order-cache", whose own words must not count. */
static PlumbMetricRole
judge (const char *name, guint *rank)
{
  g_autoptr (PlumbTable) table = plumb_table_new (1, 3, 0, 60);
  g_autoptr (GBytes) values = g_bytes_new ((double[]){ 1, 2, 3 }, 3 * sizeof (double));
  PlumbService service = { g_strdup ("order-cache"), g_ptr_array_new (), FALSE, PLUMB_NO_METRIC };

  g_array_append_val (table->services, service);
  table->metrics[0].service = 0;
  plumb_table_set_metric (table, 0, name, NULL,
                          g_regex_match_simple ("_(total|count|sum)$", name, 0, 0)
                              ? PLUMB_KIND_COUNTER
                              : PLUMB_KIND_GAUGE,
                          values);

  return plumb_metric_role_judge (table, 0, rank);
}

static void
test_roles (void)
{
  static const char *const names[][7] = {
    [PLUMB_METRIC_ROLE_LOAD] = { "http_requests_total{path=\"/cpu\"}", "PodWorkload(Ops)",
                                 "request_duration_seconds_count", "requests Sum", "orders" },
    [PLUMB_METRIC_ROLE_LATENCY] = { "PodServerLatencyP90(s)", "request_duration_seconds",
                                    "TargetResponseTime", "disk_read_latency" },
    [PLUMB_METRIC_ROLE_ERRORS] = { "request_errors_total", "PodSuccessRate(%)",
                                   "network_receive_errs_total" },
    [PLUMB_METRIC_ROLE_CPU] = { "CPUUtilization", "process_cpu_seconds_total", "node_load15",
                                "order-cache/CpuUsage(m)" },
    [PLUMB_METRIC_ROLE_MEMORY] = { "container_memory_working_set_bytes", "kbmemused",
                                   "node_memory_Percpu_bytes" },
    [PLUMB_METRIC_ROLE_DISK] = { "node_filesystem_avail_bytes", "DiskReadOps" },
    [PLUMB_METRIC_ROLE_NETWORK] = { "NetworkReceiveBytes", "app_response_bytes_total" },
    [PLUMB_METRIC_ROLE_OTHER] = { "m17", "order-cache/threads", "scrape_duration_seconds",
                                  "request_duration_seconds_sum", "commands_duration_seconds_total",
                                  "kube_pod_container_resource_requests" },
  };

  for (PlumbMetricRole role = 0; role < G_N_ELEMENTS (names); role++)
    for (const char *const *name = names[role]; *name != NULL; name++)
      if (judge (*name, NULL) != role)
        g_test_fail_printf ("%s has the role %u, not %u", *name, judge (*name, NULL), role);
}

static void
test_ranks (void)
{
  static const char *const better_and_worse[][2] = {
    { "http_requests_total{type=\"a\"}", "orders_total" },
    { "requests_total", "requests_total{type=\"a\"}" },
    { "CpuUsage(m)", "NodeCpuUsageRate(%)" },
    { "PodServerLatencyP90(s)", "PodClientLatencyP90(s)" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (better_and_worse); i++)
    {
      guint better, worse;

      g_assert_cmpuint (judge (better_and_worse[i][0], &better), ==,
                        judge (better_and_worse[i][1], &worse));
      g_assert_cmpuint (better, <, worse);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/role/roles", test_roles);
  g_test_add_func ("/role/ranks", test_ranks);

  return g_test_run ();
}
