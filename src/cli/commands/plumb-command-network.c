/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-commands.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "cli/plumb-network-picture.h"
#include "cli/plumb-output-arguments.h"
#include "io/plumb-output.h"
#include "present/graph/plumb-network-formats.h"
#include "project/plumb-metric-parts.h"
#include "project/plumb-state-file.h"

typedef char *(*TextFunc) (const PlumbNetwork *network);

/* Sets either @to_text or @format. */
static gboolean
choose_format (const char *path, TextFunc *to_text, PlumbImageFormat *format, GError **error)
{
  g_autofree char *name = g_ascii_strdown (path, -1);

  if (g_str_has_suffix (name, ".dot") || g_str_has_suffix (name, ".gv"))
    *to_text = plumb_network_to_dot;
  else if (g_str_has_suffix (name, ".graphml"))
    *to_text = plumb_network_to_graphml;
  else if (!plumb_image_format_from_path (path, format, NULL))
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                           _ ("The name must end in .svg, .png, .pdf, .dot or .graphml"));
      return FALSE;
    }

  return TRUE;
}

PlumbExit
plumb_command_network (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_autoptr (PlumbState) state = NULL;
  g_auto (PlumbOutputArguments) output = { NULL };
  g_autofree char *text = NULL;
  gboolean hides_lone_pairs = FALSE;
  PlumbImageFormat format = PLUMB_IMAGE_SVG;
  TextFunc to_text = NULL;
  const GOptionEntry entries[] = {
    { "hide-lone-pairs", 0, 0, G_OPTION_ARG_NONE, &hides_lone_pairs,
      N_ ("In a picture, leave out pairs of metrics that are related only to each other") },
    { NULL },
  };

  plumb_output_arguments_add (&output, context,
                              N_ ("The SVG, PNG, PDF, DOT or GraphML file to write"), N_ ("FILE"));
  if (!plumb_command_parse (context, entries, arguments, 1, 1, error)
      || !plumb_output_arguments_check (&output, PLUMB_OUTPUT_EXPORT,
                                        (const char *const *) *arguments, error)
      || !choose_format (output.path, &to_text, &format, error)
      || (state = plumb_state_load ((*arguments)[0], plumb_command_get_monitor (), error)) == NULL
      || !plumb_state_settle (state, &plumb_part_network, plumb_command_get_monitor (), error))
    return PLUMB_EXIT_FAILED;

  if (plumb_state_get (state, &plumb_part_network) == NULL)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE, _ ("%s has no metrics"),
                   (*arguments)[0]);
      return PLUMB_EXIT_FAILED;
    }
  if (to_text == NULL)
    return plumb_network_picture_export (state, hides_lone_pairs, NULL, format, output.path, error)
               ? PLUMB_EXIT_DONE
               : PLUMB_EXIT_FAILED;

  text = to_text (plumb_state_get (state, &plumb_part_network));
  return plumb_output_replace (output.path, text, strlen (text), error) ? PLUMB_EXIT_DONE
                                                                        : PLUMB_EXIT_FAILED;
}
