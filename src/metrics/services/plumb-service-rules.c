/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/services/plumb-service-rules.h"

static void
clear_rule (PlumbServiceRule *rule)
{
  g_free (rule->pattern);
  g_free (rule->service);
}

GArray *
plumb_service_rules_new (const GArray *original)
{
  GArray *self = g_array_new (FALSE, FALSE, sizeof (PlumbServiceRule));

  g_array_set_clear_func (self, (GDestroyNotify) clear_rule);
  for (guint i = 0; original != NULL && i < original->len; i++)
    {
      const PlumbServiceRule *rule = &g_array_index (original, PlumbServiceRule, i);

      plumb_service_rules_add (self, rule->pattern, rule->service);
    }

  return self;
}

void
plumb_service_rules_add (GArray *self, const char *pattern, const char *service)
{
  const PlumbServiceRule rule = { g_strdup (pattern), g_strdup (service) };

  g_array_append_val (self, rule);
}

gboolean
plumb_service_rules_remove (GArray *self, const char *pattern)
{
  const guint n_rules = self->len;

  for (guint i = n_rules; i-- > 0;)
    if (g_str_equal (g_array_index (self, PlumbServiceRule, i).pattern, pattern))
      g_array_remove_index (self, i);

  return self->len < n_rules;
}

static gboolean
matches (const PlumbServiceRule *rule, const char *name)
{
  return name != NULL && g_pattern_match_simple (rule->pattern, name);
}

const PlumbServiceRule *
plumb_service_rules_apply (const GArray *self,
                           const char *service,
                           const char *replica,
                           const char *address)
{
  const PlumbServiceRule *last = NULL;

  for (guint i = 0; i < self->len; i++)
    {
      const PlumbServiceRule *rule = &g_array_index (self, PlumbServiceRule, i);

      if (matches (rule, service) || matches (rule, replica) || matches (rule, address))
        {
          last = rule;
          service = rule->service;
        }
    }

  return last;
}
