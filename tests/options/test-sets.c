/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-error.h"
#include "jobs/agents/plumb-site-config.h"
#include "jobs/logs/plumb-path-options.h"
#include "metrics/faults/alerts/plumb-alert-options.h"
#include "metrics/faults/plumb-detect-options.h"
#include "metrics/faults/scoring/plumb-watch-options.h"
#include "metrics/import/prometheus/plumb-prometheus-feed.h"
#include "metrics/import/reading/plumb-import-options.h"
#include "metrics/prepare/plumb-prepare-options.h"
#include "metrics/relations/search/plumb-learn-options.h"
#include "options/plumb-option-json.h"
#include "options/plumb-option-types.h"
#include "project/sites/plumb-site-parts.h"
#include "support/plumb-test-cli.h"

typedef struct
{
  const char *name;
  const PlumbOptionSet *set;
  const char *const *command; /* Two words that start a command which has these options. */
  gboolean is_stored;
} Family;

static const Family families[] = {
  { "learn", &plumb_learn_option_set, PLUMB_STRINGS ("learn", "-"), TRUE },
  { "prepare", &plumb_prepare_option_set, PLUMB_STRINGS ("table", "-"), TRUE },
  { "import", &plumb_import_option_set, PLUMB_STRINGS ("table", "-") },
  { "watch", &plumb_watch_option_set, PLUMB_STRINGS ("baseline", "-"), TRUE },
  { "detect", &plumb_detect_option_set, PLUMB_STRINGS ("detect", "-") },
  { "alert", &plumb_alert_option_set, PLUMB_STRINGS ("detect", "-") },
  { "log", &plumb_log_option_set, PLUMB_STRINGS ("jobs", "-"), TRUE },
  { "path", &plumb_path_option_set, PLUMB_STRINGS ("jobs", "-"), TRUE },
  { "model", &plumb_model_option_set, PLUMB_STRINGS ("dfa", "learn"), TRUE },
  { "share", &plumb_share_option_set, PLUMB_STRINGS ("dfa", "share") },
  { "prometheus", &plumb_prometheus_option_set, PLUMB_STRINGS ("fetch", "-"), TRUE },
  { "polling", &plumb_prometheus_polling_set, PLUMB_STRINGS ("fetch", "-") },
  { "site-source", &plumb_site_source_set, NULL, TRUE },
  { "site", &plumb_site_option_set },
  { "server", &plumb_server_option_set },
};

/* For the options whose descriptions do not say which texts they take: a good one and a bad one. */
static const char *const examples[][3] = {
  { "address", "http://metrics.invalid", "metrics" },
  { "alert-label", "team=shop", "two words=x" },
  { "alertmanager", "http://alerts.invalid", "alerts" },
  { "fields", "user,queue", "colour" },
  { "filter", "queue!=long", "queue" },
  { "name", "north", "../north" },
  { "public-fields", "queue", "colour" },
  { "replica-labels", "id,name", "id) (up" },
  { "tenant", "shop", "two words" },
  { "unit", "a=b=KiB", "KiB" },
};

static const char *
find_example (const PlumbOption *option, gboolean is_good)
{
  if (option->type == &plumb_option_type_zone)
    return is_good ? "Europe/Berlin" : "Atlantis";

  for (gsize i = 0; i < G_N_ELEMENTS (examples); i++)
    if (g_str_equal (examples[i][0], option->key))
      return examples[i][is_good ? 1 : 2];

  return NULL;
}

static gboolean
is_numeric (const PlumbOption *option)
{
  return option->type->stored_as == PLUMB_STORED_AS_NUMBER
         || option->type->stored_as == PLUMB_STORED_AS_INTEGER;
}

static gboolean
has_fixed_choices (const PlumbOption *option)
{
  return option->type == &plumb_option_type_choice || option->type == &plumb_option_type_separator;
}

static void
add_number (GStrvBuilder *texts, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_strv_builder_add (texts, g_ascii_dtostr (text, sizeof text, number));
}

static GStrv
list_good_texts (const PlumbOption *option)
{
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();

  for (guint i = 0; option->choices != NULL && option->choices[i] != NULL; i++)
    if (*option->choices[i] != '\0')
      g_strv_builder_add (texts, option->choices[i]);

  if (find_example (option, TRUE) != NULL)
    g_strv_builder_add (texts, find_example (option, TRUE));
  else if (option->type == &plumb_option_type_flag)
    g_strv_builder_add_many (texts, "false", "true", NULL);
  else if (option->min < option->max)
    {
      add_number (texts, option->min);
      add_number (texts, option->max);
    }
  else if (is_numeric (option))
    add_number (texts, option->type == &plumb_option_type_count ? 7 : 1772704800.1);
  else if (!has_fixed_choices (option))
    g_strv_builder_add (texts, "<größe> & \\d");

  return g_strv_builder_end (texts);
}

static GStrv
list_bad_texts (const PlumbOption *option)
{
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();

  if (find_example (option, FALSE) != NULL)
    g_strv_builder_add (texts, find_example (option, FALSE));
  if (is_numeric (option) || has_fixed_choices (option) || option->type == &plumb_option_type_flag)
    g_strv_builder_add_many (texts, "", "soon", "nan", "inf", "1e999", NULL);
  if (option->type == &plumb_option_type_count)
    g_strv_builder_add (texts, "1.5");
  if (option->min < option->max)
    {
      add_number (texts, option->min - 1.5);
      add_number (texts, option->max + 1);
    }

  return g_strv_builder_end (texts);
}

/* The set without its rules among options, so that each option can be tried alone. */
static PlumbOptionSet
get_lone_set (const Family *family)
{
  return (PlumbOptionSet){ family->set->options, family->set->size };
}

static gpointer
new_values (const PlumbOptionSet *set, gconstpointer original)
{
  gpointer values = g_malloc (set->size);

  plumb_options_init (set, values, original);

  return values;
}

static void
free_values (const PlumbOptionSet *set, gpointer values)
{
  plumb_options_clear (set, values);
  g_free (values);
}

static gboolean
load (const PlumbOptionSet *set, gpointer values, const char *text, GError **error)
{
  g_autoptr (JsonObject) object = plumb_json_parse (text, strlen (text), NULL);

  return plumb_options_load (set, values, object, NULL, error);
}

static void
assert_survives_saving (const PlumbOptionSet *set, gconstpointer values)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();
  g_autoptr (GError) error = NULL;
  gpointer loaded = new_values (set, NULL);

  plumb_json_begin_object (json, NULL);
  plumb_options_save (set, values, json);
  plumb_json_end_object (json);

  load (set, loaded, plumb_json_writer_get_text (json, NULL), &error);
  g_assert_no_error (error);
  g_assert_true (plumb_options_equal (set, values, loaded));
  free_values (set, loaded);
}

static void
test_descriptions (gconstpointer data)
{
  const PlumbOptionSet set = get_lone_set (data);
  gpointer values = new_values (&set, NULL);

  for (const PlumbOption *option = set.options; option->key != NULL; option++)
    {
      g_test_message ("%s", option->key);
      g_assert_true (g_regex_match_simple ("^[a-z]+(-[a-z]+)*$", option->key, 0, 0));
      g_assert_true (plumb_option_set_find (&set, option->key) == option);
      g_assert_true (plumb_option_parse (option, values, NULL, NULL, NULL));

      /* A list starts empty, because what is typed or loaded is added to it. */
      g_assert_false (option->type->is_repeatable && option->initial != NULL);

      for (const PlumbOption *other = set.options; other < option; other++)
        g_assert_cmpuint (other->offset, !=, option->offset);
      if (option->label != NULL && has_fixed_choices (option))
        g_assert_cmpuint (g_strv_length ((GStrv) option->choices), ==,
                          g_strv_length ((GStrv) option->choice_labels));
    }

  g_assert_true (plumb_options_check (&set, values, NULL));
  free_values (&set, values);
}

static void
test_round_trip (gconstpointer data)
{
  const Family *family = data;
  const PlumbOptionSet set = get_lone_set (family);
  gpointer defaults = new_values (&set, NULL);

  for (const PlumbOption *option = set.options; option->key != NULL; option++)
    {
      g_auto (GStrv) texts = list_good_texts (option);
      gboolean has_changed = FALSE;

      for (char **text = texts; *text != NULL; text++)
        {
          gpointer values = new_values (&set, NULL), retyped = new_values (&set, NULL), copy;
          g_autofree char *formatted = NULL;

          g_test_message ("%s=%s", option->key, *text);
          g_assert_true (plumb_option_parse (option, values, *text, NULL, NULL));
          copy = new_values (&set, values);
          free_values (&set, values);

          formatted = plumb_option_format (option, copy);
          g_assert_true (plumb_option_parse (option, retyped, formatted, NULL, NULL));
          g_assert_true (plumb_options_equal (&set, copy, retyped));
          if (family->is_stored)
            assert_survives_saving (&set, copy);

          has_changed |= !plumb_options_equal (&set, copy, defaults);
          free_values (&set, copy);
          free_values (&set, retyped);
        }

      g_assert_true (has_changed);
    }

  free_values (&set, defaults);
}

static void
test_refusals (gconstpointer data)
{
  const PlumbOptionSet set = get_lone_set (data);
  gpointer values = new_values (&set, NULL), defaults = new_values (&set, NULL);

  for (const PlumbOption *option = set.options; option->key != NULL; option++)
    {
      g_auto (GStrv) texts = list_bad_texts (option);

      for (char **text = texts; *text != NULL; text++)
        {
          g_autoptr (GError) error = NULL;

          g_test_message ("%s=%s", option->key, *text);
          g_assert_false (plumb_option_parse (option, values, *text, NULL, &error));
          g_assert_cmpstr (plumb_error_get_option (error, 0)->key, ==, option->key);
          g_assert_null (strstr (error->message, "--"));
        }
    }

  g_assert_true (plumb_options_equal (&set, values, defaults));
  free_values (&set, values);
  free_values (&set, defaults);
}

static void
test_stored (gconstpointer data)
{
  const PlumbOptionSet set = get_lone_set (data);
  gpointer values = new_values (&set, NULL), defaults = new_values (&set, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_true (load (&set, values, "{}", NULL));
  g_assert_true (plumb_options_equal (&set, values, defaults));

  for (const PlumbOption *option = set.options; option->key != NULL; option++)
    {
      g_autofree char *text = g_strdup_printf ("{\"%s\": {}}", option->key);

      g_assert_false (load (&set, values, text, &error));
      g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID);
      g_assert_nonnull (strstr (error->message, option->key));
      g_clear_error (&error);
    }

  g_assert_false (load (&set, values, "{\"from-the-future\": 1}", &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_NEWER_VERSION);
  free_values (&set, values);
  free_values (&set, defaults);
}

static void
test_help (gconstpointer data)
{
  const Family *family = data;
  g_autoptr (PlumbTestRun) run =
      plumb_test_cli (family->command[0], family->command[1], "--help-all", NULL);

  for (const PlumbOption *option = family->set->options; option->key != NULL; option++)
    {
      g_autofree char *line = g_strdup_printf ("^  (-., )?--%s[= ]", option->key);

      g_test_message ("%s", option->key);
      g_assert_true (g_regex_match_simple (line, run->output, G_REGEX_MULTILINE, 0)
                     == (option->help != NULL));
    }
}

static void
assert_says (const char *command, const char *content, const char *option, const char *expected)
{
  g_autofree char *path = plumb_test_file ("input.csv", content);
  g_autoptr (PlumbTestRun) run = plumb_test_cli (command, path, option, NULL);

  g_test_message ("%s", run->errors);
  g_assert_cmpint (run->status, ==, 2);
  g_assert_nonnull (strstr (run->errors, expected));
}

static void
test_advice (void)
{
  assert_says ("table", "time,a\n03/04/2026 12:00,5\n", NULL, "\nUse --date-order=dmy|mdy|ymd.\n");
  assert_says ("table", "time,a\n0,7\n15,8\n90,9\n", NULL, "\nOr use --time-column=none.\n");
  assert_says ("jobs", "case,activity,time\n1,a,03/04/2026 12:00\n", NULL, "\nUse --date-order=");
  assert_says ("learn", "", "--runs=0", "--runs: It must be between 1 and 100");
}

/* Errors are copied between threads, and get the file's name on their way up. */
static void
test_error_keeps_options (void)
{
  g_autoptr (GError) error = g_error_new_literal (PLUMB_ERROR, PLUMB_ERROR_AMBIGUOUS, "Unclear");
  g_autoptr (GError) copy = NULL;

  plumb_error_add_option (&error, "epoch", NULL);
  plumb_error_add_option (&error, "time-column", "none");
  g_propagate_prefixed_error (&copy, g_error_copy (error), "a.csv: ");

  g_assert_cmpstr (plumb_error_get_option (copy, 0)->key, ==, "epoch");
  g_assert_cmpstr (plumb_error_get_option (copy, 1)->value, ==, "none");
  g_assert_null (plumb_error_get_option (copy, 2));
}

static void
add_test (const Family *family, const char *name, GTestDataFunc func)
{
  g_autofree char *path = g_strdup_printf ("/options/%s/%s", family->name, name);

  g_test_add_data_func (path, family, func);
}

static void
test_reversed_range_opens (void)
{
  g_autoptr (PlumbPathOptions) paths = plumb_path_options_copy (NULL);

  g_assert_true (load (&plumb_path_option_set, paths, "{\"from\":20,\"to\":10}", NULL));
  g_assert_cmpfloat (paths->from_seconds, ==, 20);
  g_assert_cmpfloat (paths->to_seconds, ==, 10);
  g_assert_false (plumb_options_check (&plumb_path_option_set, paths, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (const Family *family = families; family < families + G_N_ELEMENTS (families); family++)
    {
      add_test (family, "descriptions", test_descriptions);
      add_test (family, "round-trip", test_round_trip);
      add_test (family, "refusals", test_refusals);
      if (family->is_stored)
        add_test (family, "stored", test_stored);
      if (family->command != NULL)
        add_test (family, "help", test_help);
    }
  g_test_add_func ("/options/advice", test_advice);
  g_test_add_func ("/options/error", test_error_keeps_options);

  g_test_add_func ("/options/reversed-range-opens", test_reversed_range_opens);

  return g_test_run ();
}
