/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Names each series' service: by its labels or its stem, then by the services that its name
 * extends, then by lifetimes, and last by the user's rules. */

#include "config.h"

#include "metrics/services/plumb-assignment.h"

#include <math.h>
#include <string.h>

#include "metrics/series/plumb-spacing.h"
#include "metrics/services/plumb-service-rules.h"
#include "metrics/services/plumb-succession.h"

/* The series that have one stem. */
typedef struct
{
  PlumbTenure tenure;
  gboolean is_generated;
} Family;

static void
clear_assignment (PlumbAssignment *self)
{
  plumb_identity_clear (&self->identity);
  g_free (self->service);
}

static void
free_family (Family *self)
{
  g_free (self->tenure.name);
  g_free (self);
}

static PlumbAssignment
read_name (const PlumbSeries *series)
{
  PlumbAssignment self = { plumb_identity_parse (series->name), .first_seconds = INFINITY,
                           .last_seconds = -INFINITY };
  gsize first, end;

  if (self.identity.form == PLUMB_NAME_FORM_NONE)
    return self;

  self.service = g_strconcat (self.identity.scope, self.identity.service, NULL);
  if (plumb_series_find_lifetime (series, &first, &end))
    {
      self.first_seconds = plumb_series_get_times (series)[first];
      self.last_seconds = plumb_series_get_times (series)[end - 1];
    }

  return self;
}

static gboolean
goes_by_stem (const PlumbAssignment *self)
{
  return self->identity.replica != NULL && !self->identity.is_declared;
}

static void
join_family (GHashTable *families, const PlumbAssignment *member)
{
  Family *family = g_hash_table_lookup (families, member->service);

  if (family == NULL)
    {
      family = g_new0 (Family, 1);
      family->tenure = (PlumbTenure){ g_strdup (member->service), strlen (member->identity.replica),
                                      INFINITY, -INFINITY };
      g_hash_table_insert (families, g_strdup (member->service), family);
    }

  family->is_generated |= member->identity.is_generated;
  family->tenure.first_seconds = fmin (family->tenure.first_seconds, member->first_seconds);
  family->tenure.last_seconds = fmax (family->tenure.last_seconds, member->last_seconds);
}

/* A pod whose suffix looks like a word has a name just as long as those of its siblings. Returns
 * whether the service is now a known one. */
static gboolean
adopt (PlumbTenure *tenure, GHashTable *families, GHashTable *known)
{
  g_autofree char *stem = g_strdup (tenure->name);

  if (known != NULL && g_hash_table_contains (known, stem))
    return TRUE;

  while (plumb_succession_shorten (stem))
    {
      const PlumbKnownService *service = known != NULL ? g_hash_table_lookup (known, stem) : NULL;
      const Family *family = g_hash_table_lookup (families, stem);

      if (service != NULL && (service->is_replaceable || service->has_turnover)
          && service->name_length == tenure->name_length)
        {
          tenure->name[strlen (stem)] = '\0';
          return TRUE;
        }
      if (family != NULL && family->is_generated
          && family->tenure.name_length == tenure->name_length)
        tenure->name[strlen (stem)] = '\0';
    }

  return FALSE;
}

static void
join_families (GHashTable *families, const PlumbSamples *samples, GHashTable *known)
{
  g_autoptr (GPtrArray) tenures = g_ptr_array_new ();
  double first_seconds, last_seconds;
  GHashTableIter iter;
  Family *family;

  g_hash_table_iter_init (&iter, families);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &family))
    if (!adopt (&family->tenure, families, known) && isfinite (family->tenure.first_seconds))
      g_ptr_array_add (tenures, &family->tenure);

  plumb_spacing_get_span (samples, &first_seconds, &last_seconds);
  plumb_succession_join (tenures, first_seconds, last_seconds);
}

static void
settle (PlumbAssignment *self, GHashTable *families, const GArray *rules)
{
  const char *replica = self->identity.replica;
  const PlumbServiceRule *rule;

  if (goes_by_stem (self))
    {
      const Family *family = g_hash_table_lookup (families, self->service);

      self->service[strlen (family->tenure.name)] = '\0';
    }

  rule = plumb_service_rules_apply (rules, self->service, replica, self->identity.address);
  if (rule == NULL || (rule->service == NULL && replica == NULL))
    return;

  g_free (self->service);
  self->service = g_strdup (rule->service != NULL ? rule->service : replica);
  self->is_ruled = TRUE;

  /* What stands alone is a service of one, even under a scheduler's name. */
  if (rule->service == NULL)
    g_clear_pointer (&self->identity.replica, g_free);
}

GArray *
plumb_assignments_new (const PlumbSamples *samples, const GArray *rules, GHashTable *known)
{
  GArray *self = g_array_sized_new (FALSE, FALSE, sizeof (PlumbAssignment), samples->series->len);
  g_autoptr (GHashTable) families =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) free_family);

  g_array_set_clear_func (self, (GDestroyNotify) clear_assignment);
  for (guint i = 0; i < samples->series->len; i++)
    {
      const PlumbAssignment assignment = read_name (plumb_samples_get (samples, i));

      g_array_append_val (self, assignment);
      if (goes_by_stem (&assignment))
        join_family (families, &assignment);
    }

  join_families (families, samples, known);
  for (guint i = 0; i < self->len; i++)
    if (g_array_index (self, PlumbAssignment, i).service != NULL)
      settle (&g_array_index (self, PlumbAssignment, i), families, rules);

  return self;
}
