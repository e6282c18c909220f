/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-commands.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "present/tables/plumb-listing-writers.h"
#include "present/tables/plumb-review-listing.h"
#include "present/text/plumb-review-words.h"
#include "project/capacity/plumb-review-parts.h"
#include "project/plumb-state-file.h"

static void
print_json (const PlumbReview *review)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_review_write_json (review, json);
  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

static void
print_csv (const PlumbReview *review)
{
  g_autoptr (PlumbListing) listing = plumb_listing_of_review (review, NULL);
  g_autofree char *csv = plumb_listing_to_csv (listing);

  plumb_command_print ("%s", csv);
}

static void
print_text (const PlumbReview *review)
{
  g_autofree char *period = plumb_describe_review_period (review);
  g_autofree char *summary = plumb_describe_review (review, NULL);

  if (review->months == 0)
    {
      plumb_command_print ("%s\n", period);
      return;
    }

  plumb_command_print_listing (plumb_listing_of_review (review, NULL));
  plumb_command_print ("\n%s\n%s\n", period, summary);
}

PlumbExit
plumb_command_review (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_autoptr (PlumbState) state = NULL;
  const PlumbReview *review;
  gboolean as_json = FALSE, as_csv = FALSE;
  const GOptionEntry entries[] = {
    { "csv", 0, 0, G_OPTION_ARG_NONE, &as_csv, N_ ("Print CSV"), NULL },
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
    { NULL },
  };

  if (!plumb_command_parse (context, entries, arguments, 1, 1, error)
      || (state = plumb_state_load ((*arguments)[0], plumb_command_get_monitor (), error)) == NULL
      || !plumb_state_settle (state, &plumb_part_plan_review, plumb_command_get_monitor (), error))
    return PLUMB_EXIT_FAILED;

  review = plumb_state_get (state, &plumb_part_plan_review);
  if (review == NULL)
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                           _ ("The project has no frozen plan. Make one with “freeze”."));
      return PLUMB_EXIT_FAILED;
    }

  if (as_json)
    print_json (review);
  else if (as_csv)
    print_csv (review);
  else
    print_text (review);

  return PLUMB_EXIT_DONE;
}
