/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The local model of Mulder, Jacobs and van Someren, sections 2.3 and 3.2.
 *
 * The paper learns a model from each log, and merges parallel ones and stitches successive ones.
 * Inside a site the events are at hand, so parallel logs are combined before learning, and by
 * default the stages are joined job by job, which keeps what a stitch of models forgets: which
 * organisation uses which queue. Logs with no ids in common are stitched as the paper does.
 *
 * Events without a time last as long as the stream keeps them: from time to time it is read anew.
 */

#include "config.h"

#include "jobs/agents/plumb-squad.h"

#include "base/plumb-error.h"
#include "jobs/agents/plumb-batch.h"
#include "jobs/agents/plumb-sites.h"
#include "jobs/agents/plumb-window-end.h"
#include "jobs/automata/plumb-model-merge.h"
#include "jobs/logs/plumb-collector.h"
#include "jobs/logs/plumb-paths.h"
#include "jobs/logs/plumb-public-names.h"

#define MIN_EVENTS_TO_TRIM 1000000
#define REREADINGS_PER_WINDOW 4

#define FIELDS_BEFORE_GATEWAY (PLUMB_FIELD_BIT (PLUMB_FIELD_GATEWAY) - 1)
#define FIELDS_UP_TO_GATEWAY (FIELDS_BEFORE_GATEWAY | PLUMB_FIELD_BIT (PLUMB_FIELD_GATEWAY))

/* Unless models are stitched, the first has all the events. */
typedef enum
{
  STAGE_GATEWAY,
  STAGE_BATCH,
  N_STAGES,
} Stage;

typedef struct
{
  char *log;
  gint64 time;
  double interval_seconds;
  guint64 last_number;
  guint64 n_events;
  guint64 n_gaps;
} Member;

struct _PlumbSquad
{
  const PlumbSiteConfig *config;
  PlumbCollector *collectors[N_STAGES];
  GArray *members; /* Member. The index is also the collector's source number. */
  guint64 first_number;
  guint64 next_number;
  guint64 n_unreadable;
  guint64 n_events_to_trim;
  gint64 start_time;
  PlumbWindowEnd window_end;
  gboolean has_timeless_events;
  gboolean has_news;
};

typedef struct
{
  PlumbSquad *squad;
  PlumbBatchLabel label;
  Member *sender;
  gint64 now;
} Delivery;

static void
clear_member (gpointer data)
{
  g_free (((Member *) data)->log);
}

static void
clear_squad (PlumbSquad *self)
{
  for (Stage stage = 0; stage < N_STAGES; stage++)
    plumb_collector_free (self->collectors[stage]);
  g_array_unref (self->members);
}

static void
init_squad (PlumbSquad *self, const PlumbSiteConfig *config)
{
  *self = (PlumbSquad){
    .config = config,
    .collectors = { plumb_collector_new (), plumb_collector_new () },
    .members = g_array_new (FALSE, FALSE, sizeof (Member)),
    .n_events_to_trim = MIN_EVENTS_TO_TRIM,
    .start_time = g_get_monotonic_time (),
    .has_news = TRUE,
  };
  g_array_set_clear_func (self->members, clear_member);
}

PlumbSquad *
plumb_squad_new (const PlumbSiteConfig *config)
{
  PlumbSquad *self = g_new (PlumbSquad, 1);

  init_squad (self, config);
  return self;
}

void
plumb_squad_free (PlumbSquad *self)
{
  clear_squad (self);
  g_free (self);
}

static Member *
get_member (const PlumbSquad *self, guint index)
{
  return &g_array_index (self->members, Member, index);
}

static Member *
ensure_member (PlumbSquad *self, const char *log)
{
  guint index = 0;

  while (index < self->members->len && !g_str_equal (get_member (self, index)->log, log))
    index++;
  if (index == self->members->len)
    g_array_append_vals (self->members, &(Member){ g_strdup (log) }, 1);

  return get_member (self, index);
}

static void
on_event (const PlumbEvent *event, gpointer user_data)
{
  Delivery *delivery = user_data;
  PlumbSquad *self = delivery->squad;
  gboolean is_later =
      self->config->stitch == PLUMB_STITCH_MODELS && event->kind >= PLUMB_EVENT_QUEUED;
  PlumbEvent own = *event;

  if (delivery->sender == NULL)
    delivery->sender = ensure_member (self, delivery->label.log);
  delivery->sender->n_events++;

  own.values[PLUMB_FIELD_SITE] = plumb_slice_of (self->config->name);

  /* Either kind of log may say that an id is no job, as PBS does of an array's. */
  for (Stage stage = 0; stage < N_STAGES; stage++)
    if ((stage == STAGE_BATCH) == is_later || event->kind == PLUMB_EVENT_LOCAL)
      {
        plumb_collector_set_source (self->collectors[stage],
                                    delivery->sender - get_member (self, 0));
        plumb_collector_add (self->collectors[stage], &own);
      }

  plumb_window_end_add (&self->window_end, event->time, delivery->now);
  self->has_timeless_events |= event->time == PLUMB_STEP_NO_TIME;
  self->has_news = TRUE;
}

static void
take_batch (PlumbSquad *self, GBytes *batch)
{
  Delivery delivery = { .squad = self, .now = g_get_real_time () };

  if (plumb_batch_read (batch, &delivery.label, on_event, &delivery, NULL))
    {
      Member *sender = ensure_member (self, delivery.label.log);

      sender->time = delivery.label.time;
      sender->interval_seconds = delivery.label.interval_seconds;
      sender->n_gaps += delivery.label.n_gaps;
      sender->last_number = self->next_number;
    }
  else
    self->n_unreadable++;

  plumb_batch_label_clear (&delivery.label);
}

static guint64
count_events (const PlumbSquad *self)
{
  return (guint64) plumb_collector_get_n_events (self->collectors[STAGE_GATEWAY])
         + plumb_collector_get_n_events (self->collectors[STAGE_BATCH]);
}

static void
trim (PlumbSquad *self)
{
  gint64 length = (gint64) (self->config->window_seconds * G_USEC_PER_SEC);
  gint64 end = plumb_window_end_get (&self->window_end, length, g_get_real_time ());

  for (Stage stage = 0; end != PLUMB_STEP_NO_TIME && stage < N_STAGES; stage++)
    plumb_collector_drop_before (self->collectors[stage], end - length);

  self->n_events_to_trim = MAX (2 * count_events (self), MIN_EVENTS_TO_TRIM);
}

/* A sentinel whose last batch has expired starts its log again, so what it sent must be forgotten.
 */
static gboolean
must_read_anew (const PlumbSquad *self, guint64 first, guint64 last)
{
  double age_seconds = (double) (g_get_monotonic_time () - self->start_time) / G_USEC_PER_SEC;

  for (guint i = 0; i < self->members->len; i++)
    if (get_member (self, i)->last_number > 0 && get_member (self, i)->last_number < first)
      return TRUE;

  return last + 1 < self->next_number
         || (self->has_timeless_events && first > self->first_number
             && age_seconds > self->config->window_seconds / REREADINGS_PER_WINDOW);
}

gboolean
plumb_squad_receive (PlumbSquad *self, PlumbEventStream *stream, GError **error)
{
  guint64 first, last;

  if (!stream->get_range (stream, &first, &last, error))
    return FALSE;

  if (must_read_anew (self, first, last))
    {
      clear_squad (self);
      init_squad (self, self->config);
    }
  if (self->next_number == 0)
    self->first_number = first;

  for (self->next_number = MAX (self->next_number, first); self->next_number <= last;
       self->next_number++)
    {
      g_autoptr (GBytes) batch = NULL;

      if (!stream->read (stream, self->next_number, &batch, error))
        return FALSE;
      if (batch != NULL)
        take_batch (self, batch);
      if (count_events (self) >= self->n_events_to_trim)
        trim (self);
    }

  return TRUE;
}

gboolean
plumb_squad_has_news (const PlumbSquad *self)
{
  return self->has_news;
}

/* Having too little to learn from is no failure, and leaves @model NULL. */
static gboolean
learn_model (const PlumbJobs *jobs,
             PlumbFields fields,
             GHashTable *public_names,
             const PlumbSharePolicy *policy,
             PlumbModel **model,
             GError **error)
{
  g_autoptr (PlumbPathOptions) options = plumb_path_options_copy (NULL);
  g_autoptr (PlumbTraces) traces = NULL;
  g_autoptr (GError) failure = NULL;

  if (fields == 0 || jobs->jobs->len == 0)
    return TRUE;

  options->fields = fields;
  traces = plumb_jobs_to_traces (jobs, options, NULL, error);
  if (traces == NULL)
    return FALSE;

  *model = policy != NULL ? plumb_model_learn_shareable (traces, public_names, policy, NULL, NULL,
                                                         NULL, &failure)
                          : plumb_model_learn (traces, NULL, NULL, NULL, &failure);

  return g_error_matches (failure, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE)
         || plumb_json_check (g_steal_pointer (&failure), error);
}

/* The local model if @policy is NULL, and else the shareable one. The stages overlap in the
 * gateway, which a batch system knows as the host that submitted the job. */
static gboolean
learn_stages (const char *site,
              PlumbJobs *const *jobs,
              const PlumbSharePolicy *policy,
              PlumbModel **model,
              GError **error)
{
  gboolean is_stitched = jobs[STAGE_GATEWAY]->jobs->len > 0 && jobs[STAGE_BATCH]->jobs->len > 0;
  PlumbFields earlier_fields =
      policy != NULL ? policy->fields : jobs[STAGE_GATEWAY]->default_fields;
  PlumbFields later_fields = policy != NULL ? policy->fields : jobs[STAGE_BATCH]->default_fields;
  g_autoptr (GHashTable) public_names = plumb_public_names_new ();
  g_autoptr (PlumbModel) earlier = NULL;
  g_autoptr (PlumbModel) later = NULL;
  g_autoptr (PlumbModel) whole = NULL;

  /* A gateway must be spelt alike in both, though only one of them may tell its users apart. */
  for (Stage stage = 0; policy != NULL && stage < N_STAGES; stage++)
    plumb_public_names_add (public_names, jobs[stage]);

  if (is_stitched)
    {
      earlier_fields &= FIELDS_UP_TO_GATEWAY | PLUMB_FIELD_BIT (PLUMB_FIELD_OUTCOME);
      later_fields &= ~FIELDS_BEFORE_GATEWAY;
    }

  if (!learn_model (jobs[STAGE_GATEWAY], earlier_fields, public_names, policy, &earlier, error)
      || !learn_model (jobs[STAGE_BATCH], later_fields, public_names, policy, &later, error))
    return FALSE;

  if (earlier == NULL && later == NULL)
    return TRUE;

  whole =
      earlier != NULL && later != NULL
          ? plumb_model_merge (PLUMB_MERGE_COMPLEMENTARY,
                               (const PlumbModel *const[]){ earlier, later }, 2, NULL, NULL, error)
          : plumb_model_ref (earlier != NULL ? earlier : later);
  if (whole != NULL)
    *model = plumb_model_new_named (whole, &(PlumbSourceName){ site });

  return whole != NULL;
}

gboolean
plumb_squad_learn (PlumbSquad *self, PlumbSquadModels *models, GError **error)
{
  const PlumbSiteConfig *config = self->config;
  g_autoptr (PlumbJobs) earlier = NULL;
  g_autoptr (PlumbJobs) later = NULL;

  trim (self);
  earlier = plumb_collector_join (self->collectors[STAGE_GATEWAY], NULL, error);
  later =
      earlier != NULL ? plumb_collector_join (self->collectors[STAGE_BATCH], NULL, error) : NULL;
  if (later == NULL
      || !learn_stages (config->name, (PlumbJobs *const[]){ earlier, later }, NULL, &models->local,
                        error)
      || !learn_stages (config->name, (PlumbJobs *const[]){ earlier, later }, &config->policy,
                        &models->shareable, error))
    return FALSE;

  models->n_jobs = earlier->jobs->len > 0 ? earlier->jobs->len : later->jobs->len;
  self->has_news = FALSE;
  return TRUE;
}

void
plumb_squad_models_clear (PlumbSquadModels *self)
{
  g_clear_pointer (&self->local, plumb_model_unref);
  g_clear_pointer (&self->shareable, plumb_model_unref);
}

void
plumb_squad_write_status (const PlumbSquad *self, PlumbJsonWriter *json)
{
  plumb_json_begin_array (json, "sentinels");
  for (guint i = 0; i < self->members->len; i++)
    {
      const Member *member = get_member (self, i);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "log", member->log);
      plumb_json_add_int (json, "events", (gint64) member->n_events);
      plumb_json_add_int (json, "gaps", (gint64) member->n_gaps);
      plumb_json_add_int (json, "time", member->time / G_USEC_PER_SEC);
      plumb_json_add_boolean (json, "stale",
                              plumb_is_stale (member->time, member->interval_seconds));
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
  plumb_json_add_int (json, "unreadable_batches", (gint64) self->n_unreadable);
}
