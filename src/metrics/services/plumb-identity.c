/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Labels go before stems, but a label may name the collector rather than what it watches: all of a
 * cluster's pods come with job="kubelet", and all its machines with job="node". */

#include "config.h"

#include "metrics/services/plumb-identity.h"

#include <string.h>

#include "metrics/series/plumb-labels.h"
#include "metrics/services/plumb-stem.h"

#define WORD_ENDS "_. "

typedef const char *const Words[];

static Words pod_labels = { "exported_pod", "pod",     "pod_name", "kubernetes_pod_name",
                            "k8s_pod_name", "PodName", NULL };
static Words process_labels = { "groupname", "container_name", NULL };
static Words host_labels = { "exported_instance",
                             "instance",
                             "service_instance_id",
                             "host",
                             "hostname",
                             "host_name",
                             "InstanceId",
                             "Computer",
                             "server",
                             "node",
                             "nodename",
                             "node_name",
                             "file",
                             NULL };
static Words owner_labels = { "deployment", "statefulset",         "daemonset",
                              "workload",   "k8s_deployment_name", "AutoScalingGroupName",
                              NULL };
static Words service_labels = {
  "app", "app_kubernetes_io_name", "service", "service_name", "ServiceName", "job", NULL
};
static Words scope_labels = { "cluster", "namespace", "k8s_namespace_name", NULL };

/* These change with the pod or the process, but only where there is one. */
static Words container_labels = { "id",        "name",           "image", "image_id",
                                  "groupname", "container_name", NULL };

const char *const plumb_replica_labels[] = { "instance",
                                             "exported_instance",
                                             "service_instance_id",
                                             "host",
                                             "hostname",
                                             "host_name",
                                             "host_ip",
                                             "node",
                                             "nodename",
                                             "node_name",
                                             "kubernetes_node",
                                             "kubernetes_io_hostname",
                                             "k8s_node_name",
                                             "pod",
                                             "exported_pod",
                                             "pod_name",
                                             "pod_ip",
                                             "kubernetes_pod_name",
                                             "k8s_pod_name",
                                             "k8s_pod_uid",
                                             "uid",
                                             "container_id",
                                             "pod_template_hash",
                                             "pod_template_generation",
                                             "controller_revision_hash",
                                             "statefulset_kubernetes_io_pod_name",
                                             "apps_kubernetes_io_pod_index",
                                             NULL };

/* A table's headings become labels, and people capitalise those. */
static gboolean
has_key (Words keys, const char *key)
{
  for (guint i = 0; keys[i] != NULL; i++)
    if (g_ascii_strcasecmp (keys[i], key) == 0)
      return TRUE;

  return FALSE;
}

/* Returns the first of @keys that has a value, and sets @value to that. */
static const char *
find_label (Words labels, Words keys, const char **value)
{
  for (guint i = 0; keys[i] != NULL; i++)
    {
      *value = plumb_labels_find (labels, keys[i]);
      if (*value != NULL && **value != '\0')
        return keys[i];
    }

  *value = NULL;

  return NULL;
}

static gboolean
names_a_collector (const char *service)
{
  static Words words = { "exporter", "cadvisor", "kube", "telegraf", "collectd", "federate", NULL };
  static Words names = { "node", "nodes", "host", "hosts", "windows", "process", "docker", NULL };

  for (guint i = 0; words[i] != NULL; i++)
    if (strstr (service, words[i]) != NULL)
      return TRUE;

  return g_strv_contains (names, service);
}

/* A pod's or a process's name is better evidence than a label that it does not bear out. */
static const char *
find_declared_service (Words labels, const char *worker)
{
  const char *service;

  if (find_label (labels, owner_labels, &service) != NULL)
    return service;

  for (guint i = 0; service_labels[i] != NULL; i++)
    {
      service = plumb_labels_find (labels, service_labels[i]);
      if (service != NULL && *service != '\0'
          && (worker != NULL ? g_str_has_prefix (worker, service) : !names_a_collector (service)))
        return service;
    }

  return NULL;
}

static char *
join_scope (Words labels)
{
  GString *scope = g_string_new (NULL);

  for (guint i = 0; scope_labels[i] != NULL; i++)
    {
      const char *value = plumb_labels_find (labels, scope_labels[i]);

      if (value != NULL && *value != '\0')
        g_string_append_c (g_string_append (scope, value), '/');
    }

  return g_string_free (scope, FALSE);
}

static char *
drop_replica_labels (const char *metric, Words labels, gboolean is_container)
{
  GString *name = g_string_new_len (metric, (gssize) strcspn (metric, "{"));

  for (guint i = 0; labels[i] != NULL; i += 2)
    if (!has_key (plumb_replica_labels, labels[i]) && !has_key (pod_labels, labels[i])
        && !has_key (host_labels, labels[i])
        && !(is_container && has_key (container_labels, labels[i])))
      plumb_labels_append (name, labels[i], labels[i + 1]);

  return g_string_free (name, FALSE);
}

static gboolean
parse_labels (PlumbIdentity *self, const char *metric)
{
  g_auto (GStrv) split = plumb_labels_split (metric);
  const char *const *labels = (const char *const *) split;
  const char *pod, *process = NULL, *host, *worker, *declared, *job;
  const char *host_key = find_label (labels, host_labels, &host);

  /* Docker has only the container's name. */
  if (find_label (labels, pod_labels, &pod) == NULL)
    find_label (labels,
                plumb_labels_find (labels, "image") != NULL ? (Words){ "name", NULL }
                                                            : process_labels,
                &process);
  worker = pod != NULL ? pod : process;
  declared = find_declared_service (labels, worker);
  if (worker == NULL && host == NULL && declared == NULL)
    return FALSE;

  self->form = PLUMB_NAME_FORM_LABELS;
  self->scope = join_scope (labels);
  if (worker != NULL || host != NULL)
    {
      self->replica = worker != NULL ? g_strdup (worker) : plumb_labels_drop_port (host);
      self->service = plumb_stem_find (self->replica, &self->is_generated);
    }
  if (pod == NULL && host != NULL)
    self->address = process != NULL ? g_strconcat (process, "@", host, NULL) : g_strdup (host);

  /* Several services' pods may share a label that begins all their names. */
  self->is_declared =
      declared != NULL
      && (worker == NULL || self->service == NULL || !g_str_has_prefix (self->service, declared));
  if (self->is_declared)
    {
      g_free (self->service);
      self->service = g_strdup (declared);
    }
  else if (self->service == NULL)
    {
      find_label (labels, service_labels, &job);
      self->service = g_strdup (worker != NULL ? worker : job != NULL ? job : host_key);
    }

  self->before = drop_replica_labels (metric, labels, worker != NULL);

  return TRUE;
}

static gboolean
is_unit (const char *text)
{
  static Words units = { "sec", "second", "min", "minute", "hour", "day", NULL };

  return strlen (text) < 2 || g_strv_contains (units, text);
}

static gboolean
try_part (PlumbIdentity *self,
          const char *metric,
          const char *start,
          gsize length,
          PlumbNameForm form)
{
  g_autofree char *replica = g_strndup (start, length);
  gboolean is_generated;
  g_autofree char *stem = plumb_stem_find (replica, &is_generated);

  if (length == 0 || (stem != NULL && plumb_stem_names_a_part (stem)))
    return FALSE;

  plumb_identity_clear (self);
  *self = (PlumbIdentity){ .form = form,
                           .replica = g_strdup (replica),
                           .scope = g_strdup (""),
                           .service = g_strdup (stem != NULL ? stem : replica),
                           .is_generated = is_generated,
                           .before = g_strndup (metric, start - metric),
                           .after = g_strdup (start + length) };

  return TRUE;
}

static void
parse_plain (PlumbIdentity *self, const char *metric)
{
  const gsize end = strcspn (metric, "{(["), prefix = strcspn (metric, "/:");
  const char *start = metric;
  gsize length = strcspn (metric, WORD_ENDS);

  if (prefix < end && !is_unit (metric + prefix + 1))
    {
      try_part (self, metric, metric, prefix, PLUMB_NAME_FORM_PREFIX);
      return;
    }

  /* Graphite has the host somewhere among the dots, as in "servers.web3.cpu". */
  while (start + length < metric + end)
    {
      if ((start == metric || g_ascii_isdigit (start[length - 1]))
          && try_part (self, metric, start, length, PLUMB_NAME_FORM_WORD)
          && !g_str_equal (self->replica, self->service))
        return;
      if (start[length] != '.')
        return;

      start += length + 1;
      length = strcspn (start, ".");
    }
}

PlumbIdentity
plumb_identity_parse (const char *metric)
{
  PlumbIdentity self = { PLUMB_NAME_FORM_NONE };

  if (strchr (metric, '{') == NULL || !parse_labels (&self, metric))
    parse_plain (&self, metric);

  return self;
}

void
plumb_identity_clear (PlumbIdentity *self)
{
  g_clear_pointer (&self->replica, g_free);
  g_clear_pointer (&self->address, g_free);
  g_clear_pointer (&self->scope, g_free);
  g_clear_pointer (&self->service, g_free);
  g_clear_pointer (&self->before, g_free);
  g_clear_pointer (&self->after, g_free);
}

/* A label that names another service would keep apart what the user has joined. */
char *
plumb_identity_name_total (const PlumbIdentity *self, const char *service)
{
  const char *bare = service + (g_str_has_prefix (service, self->scope) ? strlen (self->scope) : 0);
  g_auto (GStrv) labels = NULL;
  gboolean is_named = FALSE;
  GString *name;

  if (self->form != PLUMB_NAME_FORM_LABELS)
    return g_strconcat (self->before, service, self->after, NULL);

  labels = plumb_labels_split (self->before);
  name = g_string_new_len (self->before, (gssize) strcspn (self->before, "{"));
  for (guint i = 0; labels[i] != NULL; i += 2)
    {
      gboolean declares = has_key (owner_labels, labels[i]) || has_key (service_labels, labels[i]);

      if (declares && g_str_equal (labels[i + 1], bare))
        is_named = TRUE;
      else if (g_ascii_strcasecmp (labels[i], "service") == 0
               || (declares && g_str_equal (labels[i + 1], self->service)))
        continue;
      plumb_labels_append (name, labels[i], labels[i + 1]);
    }
  if (!is_named)
    plumb_labels_append (name, "service", bare);

  return g_string_free (name, FALSE);
}

char *
plumb_identity_name_live_count (const PlumbIdentity *self, const char *service)
{
  GString *name;

  if (self->form != PLUMB_NAME_FORM_LABELS)
    return g_strdup_printf ("%s%s%c" PLUMB_LIVE_COUNT_FAMILY, self->before, service, *self->after);

  name = g_string_new (PLUMB_LIVE_COUNT_FAMILY);
  plumb_labels_append (name, "service", service);

  return g_string_free (name, FALSE);
}
