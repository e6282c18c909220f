/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A name that stands for one person or one machine is private, whichever field it is in. So a name
 * is public only if, at one site, several jobs of others than its busiest user have it, and it
 * spells out no login and no node. One job is too few: a guest or an administrator may submit it
 * from somebody's own computer. A node group needs two machines as well, which are enough where the
 * logs name none of its users.
 *
 * It takes one pass over the steps, in which a name that has its people costs one test. */

#include "config.h"

#include "jobs/logs/plumb-public-names.h"

#include <string.h>

#include "jobs/logs/plumb-node-group.h"

#define WITHHELD "(withheld)"
#define MAX_LONE_NAME_BYTES 255
#define NO_USER 0
#define MIN_JOBS_OF_OTHERS 5

/* What is known of one symbol. */
typedef struct
{
  char *symbol;
  char *first_machine; /* NULL unless it is a node group. */
  gboolean has_several_machines;
  gboolean has_a_user;
  gboolean has_several_users;
  const PlumbJob *last_job; /* A job that comes again counts once. */
} Name;

/* The name that a value gave in the field where it was last met; it is rarely met in two. */
typedef struct
{
  Name *name;
  PlumbField field;
  gboolean is_noted_as_user;
} Use;

/* The users of one name within which two names are two people. There are few, since counting ends
 * once the name is shared. */
typedef struct
{
  guint32 users[MIN_JOBS_OF_OTHERS + 1];
  guint32 n_jobs[MIN_JOBS_OF_OTHERS + 1];
} Circle;

typedef struct
{
  const PlumbJobs *jobs;
  Use *uses;              /* By value. */
  GHashTable *names;      /* Name, by its symbol. */
  GHashTable *lone_names; /* Logins and machines, in lower case. */
  PlumbInterner *circles; /* A name, a site and a kind of user name, within which users differ. */
  GArray *circle_users;   /* Circle */
} Census;

GHashTable *
plumb_public_names_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static void
free_name (gpointer data)
{
  Name *name = data;

  g_free (name->symbol);
  g_free (name->first_machine);
  g_free (name);
}

/* One machine may be logged with its domain and without. */
static char *
dup_machine (const char *node)
{
  return g_ascii_strdown (node,
                          g_hostname_is_ip_address (node) ? -1 : (gssize) strcspn (node, "."));
}

static Name *
ensure_name (Census *self, PlumbField field, const char *value)
{
  g_autofree char *symbol = g_strconcat (plumb_field_get_name (field), ":", value, NULL);
  Name *name = g_hash_table_lookup (self->names, symbol);

  if (name == NULL)
    {
      name = g_new0 (Name, 1);
      name->symbol = g_steal_pointer (&symbol);
      g_hash_table_insert (self->names, name->symbol, name);
    }

  return name;
}

static Name *
add_machine (Census *self, const char *node)
{
  g_autofree char *group = plumb_node_get_group (node);
  Name *name = ensure_name (self, PLUMB_FIELD_NODE_GROUP, group);
  char *machine = dup_machine (node);

  if (name->first_machine == NULL)
    name->first_machine = g_strdup (machine);
  name->has_several_machines |= !g_str_equal (name->first_machine, machine);
  g_hash_table_add (self->lone_names, machine);

  return name;
}

static Name *
get_name (Census *self, PlumbStep step)
{
  Use *use = &self->uses[step.value];

  if (use->name == NULL || use->field != step.field)
    {
      const char *value = plumb_jobs_get_value (self->jobs, step.value);

      use->field = step.field;
      use->name = step.field == PLUMB_FIELD_NODE ? add_machine (self, value)
                                                 : ensure_name (self, step.field, value);
    }

  return use->name;
}

/* One person has another login at each site, and a certificate name besides. */
static void
add_user (Census *self, Name *name, guint32 site, guint32 user)
{
  gboolean is_certificate = strchr (plumb_jobs_get_value (self->jobs, user), '=') != NULL;
  const guintptr key[] = { (guintptr) name, site, is_certificate };
  guint32 index = plumb_interner_add (self->circles, key, sizeof key);
  guint32 place = 0, total = 0, most = 0;
  Circle *circle;

  g_array_set_size (self->circle_users, MAX (self->circle_users->len, index + 1));
  circle = &g_array_index (self->circle_users, Circle, index);
  while (circle->n_jobs[place] > 0 && circle->users[place] != user)
    place++;
  circle->users[place] = user;
  circle->n_jobs[place]++;

  for (gsize i = 0; i < G_N_ELEMENTS (circle->n_jobs); i++)
    {
      total += circle->n_jobs[i];
      most = MAX (most, circle->n_jobs[i]);
    }

  name->has_a_user = TRUE;
  name->has_several_users = total - most >= MIN_JOBS_OF_OTHERS;
}

static void
note_login (Census *self, guint32 user)
{
  const char *text = plumb_jobs_get_value (self->jobs, user);

  if (!self->uses[user].is_noted_as_user)
    g_hash_table_add (self->lone_names, g_ascii_strdown (text, (gssize) strcspn (text, "@")));
  self->uses[user].is_noted_as_user = TRUE;
}

static void
add_job (Census *self, const PlumbJob *job)
{
  const PlumbFields fields = PLUMB_FIELDS_NAMED | PLUMB_FIELD_BIT (PLUMB_FIELD_NODE);
  guint32 user = NO_USER;

  for (guint32 i = 0; i < job->n_steps; i++)
    {
      PlumbStep step = plumb_jobs_get_step (self->jobs, job, i);

      if (step.field == PLUMB_FIELD_USER)
        {
          user = step.value;
          note_login (self, user);
        }
      else if (!step.is_custom && (fields & PLUMB_FIELD_BIT (step.field)))
        {
          Name *name = get_name (self, step);

          if (user == NO_USER || name->has_several_users || name->last_job == job)
            continue;

          name->last_job = job;
          add_user (self, name, job->site, user);
        }
    }
}

/* Whether some whole words of @value are a login or a machine. A bare number names nobody. */
static gboolean
spells_lone_name (const Census *self, const char *value)
{
  g_autofree char *text = g_ascii_strdown (value, -1);

  for (const char *start = text; *start != '\0'; start++)
    {
      if (start > text && g_ascii_isalnum (start[-1]))
        continue;

      for (gsize length = 1; length <= MAX_LONE_NAME_BYTES && start[length - 1] != '\0'; length++)
        if (!g_ascii_isalnum (start[length]) && strspn (start, "0123456789") < length)
          {
            g_autofree char *words = g_strndup (start, length);

            if (g_hash_table_contains (self->lone_names, words))
              return TRUE;
          }
    }

  return FALSE;
}

static gboolean
is_public (const Census *self, const Name *name)
{
  gboolean is_common =
      name->first_machine != NULL
          ? name->has_several_machines && (name->has_several_users || !name->has_a_user)
          : name->has_several_users;

  return is_common && !spells_lone_name (self, plumb_symbol_get_value (name->symbol));
}

void
plumb_public_names_add (GHashTable *self, const PlumbJobs *jobs)
{
  g_autofree Use *uses = g_new0 (Use, plumb_interner_get_length (jobs->values));
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_name);
  g_autoptr (GHashTable) lone_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (PlumbInterner) circles = plumb_interner_new ();
  g_autoptr (GArray) circle_users = g_array_new (FALSE, TRUE, sizeof (Circle));
  Census census = { jobs, uses, names, lone_names, circles, circle_users };
  GHashTableIter iter;
  gpointer name;

  for (guint32 i = 0; (jobs->fields & PLUMB_FIELDS_NAMED) && i < jobs->jobs->len; i++)
    add_job (&census, plumb_jobs_get (jobs, i));

  for (g_hash_table_iter_init (&iter, names); g_hash_table_iter_next (&iter, NULL, &name);)
    if (is_public (&census, name))
      g_hash_table_add (self, g_steal_pointer (&((Name *) name)->symbol));
}

PlumbTraces *
plumb_public_names_apply (GHashTable *self,
                          const PlumbTraces *traces,
                          PlumbFields fields,
                          const PlumbMonitor *monitor,
                          GError **error)
{
  g_autoptr (GPtrArray) symbols = g_ptr_array_new_with_free_func (g_free);

  for (guint32 i = 0; i < plumb_traces_get_n_symbols (traces); i++)
    {
      const char *symbol = plumb_traces_get_symbol (traces, i);
      PlumbField field = plumb_traces_get_field (traces, i);
      gboolean is_kept = !(fields & PLUMB_FIELD_BIT (field))
                         || (self != NULL && g_hash_table_contains (self, symbol));

      g_ptr_array_add (symbols,
                       is_kept ? g_strdup (symbol)
                               : g_strconcat (plumb_field_get_name (field), ":" WITHHELD, NULL));
    }

  return plumb_traces_rename (traces, (const char *const *) symbols->pdata, monitor, error);
}

PlumbFields
plumb_symbols_get_withheld_fields (const char *const *symbols)
{
  PlumbFields fields = 0;

  for (; *symbols != NULL; symbols++)
    if (g_str_equal (plumb_symbol_get_value (*symbols), WITHHELD))
      fields |= PLUMB_FIELD_BIT (plumb_symbol_get_field (*symbols));

  return fields & PLUMB_FIELDS_NAMED;
}
