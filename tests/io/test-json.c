/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "base/plumb-init.h"
#include "io/plumb-json-reader.h"
#include "io/plumb-json-writer.h"

static void
test_text (void)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "a\"b", "\\ \n\033 größe \xff");
  plumb_json_begin_array (json, "list");
  plumb_json_add_double (json, NULL, 0.9);
  plumb_json_add_double (json, NULL, -3);
  plumb_json_add_double (json, NULL, NAN);
  plumb_json_add_boolean (json, NULL, TRUE);
  plumb_json_end_array (json);
  plumb_json_add_strings (json, "none", NULL, 0);
  plumb_json_add_samples (json, "samples", (double[]){ -0.25, INFINITY, 1.0 / 3, 1e300 }, 4);
  plumb_json_end_object (json);

  g_assert_cmpstr (
      plumb_json_writer_get_text (json, NULL), ==,
      "{\"a\\\"b\":\"\\\\ \\n\\u001B größe \uFFFD\",\"list\":[0.9,-3,null,true],\"none\":[],"
      "\"samples\":[-0.25,null,0.3333333333333333,1e+300]}");
}

static void
test_numbers_read_back_exactly (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int exponent = -300; exponent <= 300; exponent++)
    {
      const double values[] = { pow (10, exponent),
                                g_rand_double_range (rand, -9, 9) * pow (10, exponent) };
      g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();
      g_autoptr (JsonObject) object = NULL;
      const char *text;

      plumb_json_begin_object (json, NULL);
      plumb_json_add_double (json, "round", values[0]);
      plumb_json_add_double (json, "any", values[1]);
      plumb_json_end_object (json);

      text = plumb_json_writer_get_text (json, NULL);
      object = plumb_json_parse (text, strlen (text), NULL);
      g_assert_cmpfloat (plumb_json_get_double (object, "round", NULL), ==, values[0]);
      g_assert_cmpfloat (plumb_json_get_double (object, "any", NULL), ==, values[1]);
    }
}

static void
test_refusals (void)
{
  static const char *const documents[] = { "",           "[]", "{",    "{\"a\":}", "{'a':1}",
                                           "/* \" */{}", "]]", "{}{}", "1 {}" };
  g_autofree char *deep = g_strnfill (1000000, '[');
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (documents); i++)
    {
      g_assert_null (plumb_json_parse (documents[i], strlen (documents[i]), &error));
      g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID);
      g_clear_error (&error);
    }

  deep[0] = '{';
  g_assert_null (plumb_json_parse (deep, strlen (deep), &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE);
}

static void
test_first_wrong_member_is_reported (void)
{
  const char *text = "{\"count\": 12, \"name\": 5}";
  g_autoptr (JsonObject) object = plumb_json_parse (text, strlen (text), NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (plumb_json_get_int (object, "count", 0, 20, &error), ==, 12);
  g_assert_no_error (error);
  g_assert_cmpint (plumb_json_get_int (object, "count", 1, 10, &error), ==, 1);
  g_assert_cmpstr (plumb_json_get_string (object, "name", &error), ==, "");
  g_assert_null (plumb_json_object_at (plumb_json_get_array (object, "list", &error), 0, &error));
  g_assert_nonnull (strstr (error->message, "count"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/json/text", test_text);
  g_test_add_func ("/json/numbers-read-back-exactly", test_numbers_read_back_exactly);
  g_test_add_func ("/json/refusals", test_refusals);
  g_test_add_func ("/json/first-wrong-member-is-reported", test_first_wrong_member_is_reported);

  return g_test_run ();
}
