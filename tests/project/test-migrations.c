/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/plumb-migrations.h"

static void
add_three (JsonObject *manifest)
{
  json_object_set_int_member (manifest, "n", json_object_get_int_member (manifest, "n") + 3);
}

static void
multiply_by_ten (JsonObject *manifest)
{
  json_object_set_int_member (manifest, "n", json_object_get_int_member (manifest, "n") * 10);
}

static const PlumbMigration steps[] = { add_three, multiply_by_ten, NULL };

static gint64
migrate_one_from (guint format)
{
  g_autoptr (JsonObject) manifest = json_object_new ();

  json_object_set_int_member (manifest, "n", 1);
  plumb_migrations_apply (steps, format, manifest);

  return json_object_get_int_member (manifest, "n");
}

static void
test_order (void)
{
  g_assert_cmpuint (plumb_migrations_get_format (steps), ==, 3);
  g_assert_cmpint (migrate_one_from (1), ==, 40);
  g_assert_cmpint (migrate_one_from (2), ==, 10);
  g_assert_cmpint (migrate_one_from (3), ==, 1);
}

/* A project with only logs must not gain the options of metrics, say. */
static void
test_absent_parts_stay_absent (void)
{
  g_autoptr (JsonObject) manifest = json_object_new ();

  plumb_migrations_apply (plumb_migrations, 1, manifest);
  g_assert_cmpuint (json_object_get_size (manifest), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/migrations/order", test_order);
  g_test_add_func ("/migrations/absent-parts-stay-absent", test_absent_parts_stay_absent);

  return g_test_run ();
}
