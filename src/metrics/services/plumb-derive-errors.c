/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/services/plumb-derive-errors-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "metrics/series/plumb-labels.h"

static const char *const status_labels[] = { "code",
                                             "status",
                                             "status_code",
                                             "response_code",
                                             "http_status",
                                             "http_status_code",
                                             "http_response_status_code",
                                             NULL };

static const char *const error_words[] = { "errors", "failures", "failed_calls", "failed", NULL };

/* The series that count one thing's answers, by whether the server failed. */
typedef struct
{
  char *name; /* Theirs, without the status. */
  GArray *errors, *others;
} Answers;

static Answers *
answers_new (char *name)
{
  Answers *self = g_new (Answers, 1);

  self->name = name;
  self->errors = g_array_new (FALSE, FALSE, sizeof (guint));
  self->others = g_array_new (FALSE, FALSE, sizeof (guint));

  return self;
}

static void
answers_free (Answers *self)
{
  g_free (self->name);
  g_array_unref (self->errors);
  g_array_unref (self->others);
  g_free (self);
}

/* Exporters make a series only when they first count in it, so one without a value adds nothing.
 * NaN if none has a value. */
static double
add_known (const double *values, guint n_values)
{
  double sum = NAN;

  for (guint i = 0; i < n_values; i++)
    if (!isnan (values[i]))
      sum = isnan (sum) ? values[i] : sum + values[i];

  return sum;
}

static double
compute_share_of_answers (const PlumbDerivation *self, const double *inputs)
{
  double errors = fmax (add_known (inputs, self->n_errors), 0);
  double all = errors + add_known (inputs + self->n_errors, self->sources->len - self->n_errors);

  return all > 0 ? 100 * errors / all : NAN;
}

static double
compute_share_of_requests (const PlumbDerivation *self, const double *inputs)
{
  double requests = add_known (inputs + 1, self->sources->len - 1);

  return requests > 0 ? 100 * inputs[0] / requests : NAN;
}

/* Where "_total" or "_count" begins, or else where the labels do. */
static const char *
find_end_of_stem (const char *name)
{
  const char *ending = plumb_name_find_ending (name, "_total");

  if (ending == NULL)
    ending = plumb_name_find_ending (name, "_count");

  return ending != NULL ? ending : name + strcspn (name, "{");
}

static char *
name_share (const char *name, const char *ending)
{
  const char *end = find_end_of_stem (name);

  return plumb_name_splice (name, end, strcspn (end, "{"), ending);
}

/* Bytes and seconds are labelled by status too, but they are no share of the answers. */
static gboolean
counts_events (const PlumbMetric *metric)
{
  const char *end = find_end_of_stem (metric->name);

  return (metric->unit == NULL || g_str_equal (metric->unit, "/s"))
         && (*end == '_' || g_strrstr_len (metric->name, end - metric->name, "requests") != NULL)
         && plumb_name_find_ending (metric->name, "_bucket") == NULL
         && plumb_name_find_ending (metric->name, "_sum") == NULL;
}

/* Such as "503" or "5xx". */
static gboolean
is_http_status (const char *text)
{
  return text != NULL && strlen (text) == 3 && text[0] >= '1' && text[0] <= '5'
         && strspn (text + 1, "0123456789xX") == 2;
}

static void
file_answer (GHashTable *by_name, GPtrArray *all, const char *name, guint metric)
{
  for (const char *const *label = status_labels; *label != NULL; label++)
    {
      g_autofree char *status =
          strstr (name, *label) != NULL ? plumb_labels_get_group (name, *label) : NULL;
      g_autofree char *shared_name = NULL;
      Answers *answers;

      if (!is_http_status (status))
        continue;

      shared_name = plumb_name_drop_label (name, *label);
      answers = g_hash_table_lookup (by_name, shared_name);
      if (answers == NULL)
        {
          answers = answers_new (g_steal_pointer (&shared_name));
          g_hash_table_insert (by_name, answers->name, answers);
          g_ptr_array_add (all, answers);
        }
      g_array_append_val (*status == '5' ? answers->errors : answers->others, metric);
      return;
    }
}

/* Rates cannot be added to running totals. A series that stays at zero looks like either. */
static gboolean
are_of_one_kind (const PlumbTable *table, const GArray *metrics)
{
  gboolean has_kind[PLUMB_KIND_COUNTER + 1] = { FALSE };

  for (guint i = 0; i < metrics->len; i++)
    {
      const PlumbMetric *metric = &table->metrics[g_array_index (metrics, guint, i)];

      has_kind[metric->kind] |= metric->max > 0;
    }

  return !(has_kind[PLUMB_KIND_GAUGE] && has_kind[PLUMB_KIND_COUNTER]);
}

/* Takes back the share that was added last, if it would mix kinds. */
static void
check_kinds (PlumbDeriveSearch *search, const PlumbDerivation *share)
{
  if (!are_of_one_kind (search->table, share->sources))
    g_array_set_size (search->found, search->found->len - 1);
}

/* A share is derived even without a series of errors, since later data may have the first. */
void
plumb_derive_shares_by_status (PlumbDeriveSearch *search)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func ((GDestroyNotify) answers_free);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = search->first; i < search->end; i++)
    if (strchr (search->table->metrics[i].name, '{') != NULL
        && counts_events (&search->table->metrics[i]))
      file_answer (by_name, all, search->table->metrics[i].name, i);

  for (guint i = 0; i < all->len; i++)
    {
      const Answers *answers = all->pdata[i];
      PlumbDerivation *share;

      if (answers->others->len == 0)
        continue;

      share = plumb_derive_search_add (search, compute_share_of_answers,
                                       name_share (answers->name, "_error_percent"), "%",
                                       N_ ("The share of the answers that have a status of 5xx"));
      share->n_errors = answers->errors->len;
      g_array_append_vals (share->sources, answers->errors->data, answers->errors->len);
      g_array_append_vals (share->sources, answers->others->data, answers->others->len);
      check_kinds (search, share);
    }
}

/* Where the word for errors begins, if the stem of @name ends in one. */
static const char *
find_error_word (const char *name)
{
  const char *end = find_end_of_stem (name);

  for (const char *const *word = error_words; *word != NULL; word++)
    {
      const gsize length = strlen (*word), stem_length = end - name;

      if (stem_length >= length && strncmp (end - length, *word, length) == 0
          && (stem_length == length || !g_ascii_isalnum (name[stem_length - length - 1])))
        return end - length;
    }

  return NULL;
}

/* What the requests may be called whose errors @name counts: "web_requests" for "web_errors", and
 * "calls" for "calls_failed" or "call_errors". */
static GStrv
guess_request_names (const char *name, const char *word)
{
  const char *end = find_end_of_stem (name);
  char **names = g_new0 (char *, 4);

  names[0] = plumb_name_splice (name, word, end - word, "requests");
  if (word > name && word[-1] == '_')
    {
      names[1] = plumb_name_splice (name, word - 1, end - word + 1, "s");
      if (word - 1 > name && word[-2] == 's')
        names[2] = plumb_name_splice (name, word - 1, end - word + 1, "");
    }

  return names;
}

static void
add_under (GHashTable *index, char *name, guint metric)
{
  GArray *metrics = g_hash_table_lookup (index, name);

  if (metrics == NULL)
    g_hash_table_insert (index, g_strdup (name),
                         metrics = g_array_new (FALSE, FALSE, sizeof (guint)));
  g_array_append_val (metrics, metric);
  g_free (name);
}

/* Requests are often split by a label that their errors lack, such as the method. This files each
 * series of requests under its name without such labels. @errors_by_family has, for each family
 * that requests may be in, the name of one series of their errors. */
static GHashTable *
index_requests (const PlumbDeriveSearch *search, GHashTable *errors_by_family)
{
  GHashTable *index =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);

  for (guint metric = search->first; metric < search->end; metric++)
    {
      const char *name = search->table->metrics[metric].name;
      g_autofree char *family = plumb_labels_get_family (name);
      const char *errors = family != NULL ? g_hash_table_lookup (errors_by_family, family) : NULL;

      if (errors != NULL)
        add_under (index, plumb_name_keep_labels_of (name, errors), metric);
    }

  return index;
}

static void
add_share_of_requests (PlumbDeriveSearch *search, guint errors, GHashTable *split_requests)
{
  const char *name = search->table->metrics[errors].name;
  g_auto (GStrv) guesses = guess_request_names (name, find_error_word (name));

  for (char **guess = guesses; *guess != NULL; guess++)
    {
      guint whole = plumb_table_find (search->table, *guess);
      const GArray *parts = g_hash_table_lookup (split_requests, *guess);
      PlumbDerivation *share;

      if (whole == PLUMB_NO_METRIC && parts == NULL)
        continue;

      share =
          plumb_derive_search_add (search, compute_share_of_requests, name_share (name, "_percent"),
                                   "%", N_ ("The errors as a share of the requests"));
      plumb_derivation_add_source (share, errors);
      if (whole != PLUMB_NO_METRIC)
        plumb_derivation_add_source (share, whole);
      else
        g_array_append_vals (share->sources, parts->data, parts->len);
      check_kinds (search, share);
      return;
    }
}

void
plumb_derive_shares_by_name (PlumbDeriveSearch *search)
{
  g_autoptr (GArray) errors = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GHashTable) errors_by_family =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) split_requests = NULL;

  for (guint metric = search->first; metric < search->end; metric++)
    {
      char *name = search->table->metrics[metric].name;
      const char *word = find_error_word (name);
      g_auto (GStrv) guesses = NULL;

      if (word == NULL)
        continue;

      g_array_append_val (errors, metric);
      guesses = guess_request_names (name, word);
      for (char **guess = guesses; *guess != NULL; guess++)
        g_hash_table_insert (errors_by_family, g_strndup (*guess, strcspn (*guess, "{")), name);
    }

  if (errors->len == 0)
    return;

  split_requests = index_requests (search, errors_by_family);
  for (guint i = 0; i < errors->len; i++)
    add_share_of_requests (search, g_array_index (errors, guint, i), split_requests);
}
