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
#include "metrics/relations/plumb-restatements.h"
#include "present/text/plumb-network-words.h"

typedef enum
{
  FORMAT_PICTURE,
  FORMAT_DOT,
  FORMAT_GRAPHML,
} Format;

typedef struct
{
  PlumbOutputArguments output;
  Format format;
  PlumbImageFormat image_format;
  char *grouping;
  char *service;
  gboolean hides_lone_pairs;
  gboolean shows_restatements;
} Request;

static void
request_clear (Request *self)
{
  plumb_output_arguments_clear (&self->output);
  g_free (self->grouping);
  g_free (self->service);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static gboolean
refuse (const char *message, GError **error)
{
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message);
  return FALSE;
}

static gboolean
check_request (Request *self, GError **error)
{
  g_autofree char *name = g_ascii_strdown (self->output.path, -1);

  if (g_str_has_suffix (name, ".dot") || g_str_has_suffix (name, ".gv"))
    self->format = FORMAT_DOT;
  else if (g_str_has_suffix (name, ".graphml"))
    self->format = FORMAT_GRAPHML;
  else if (!plumb_image_format_from_path (self->output.path, &self->image_format, NULL))
    return refuse (_ ("The name must end in .svg, .png, .pdf, .dot or .graphml"), error);

  if (self->grouping != NULL && !plumb_network_look_knows_grouping (self->grouping))
    return refuse (_ ("--group-by takes service, subnet, host or label:NAME"), error);
  if (self->service != NULL && (self->grouping != NULL || self->format != FORMAT_PICTURE))
    return refuse (_ ("--open needs a picture, and cannot be used with --group-by"), error);

  return TRUE;
}

static gboolean
check_network (const Request *self, const PlumbNetwork *network, const char *path, GError **error)
{
  gboolean needs_services =
      self->service != NULL || g_strcmp0 (self->grouping, PLUMB_GROUP_BY_SERVICE) == 0;

  if (network == NULL)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE, _ ("%s has no metrics"), path);
  else if (needs_services && !plumb_table_has_services (network->table))
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE, _ ("%s has fewer than two services"),
                 path);
  else if (self->service != NULL
           && plumb_find_owner (network->table, self->service) == PLUMB_NO_SERVICE)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("%s has no service called “%s”"), path,
                 self->service);
  else
    return TRUE;

  return FALSE;
}

static gboolean
write_picture (const Request *self, const PlumbState *state, GError **error)
{
  PlumbNetworkLook look =
      plumb_network_look_or_default (plumb_state_get (state, &plumb_part_network_look));

  look.hides_lone_pairs |= self->hides_lone_pairs;
  look.shows_restatements |= self->shows_restatements;
  if (self->grouping != NULL)
    look.grouping = self->grouping;
  if (self->service != NULL)
    look.grouping = PLUMB_GROUP_BY_SERVICE;

  return plumb_network_picture_export (
      state, (PlumbNetworkRequest){ .look = &look, .service = self->service }, NULL,
      self->image_format, self->output.path, error);
}

static char *
format_text (const Request *self, PlumbNetwork *network)
{
  g_autofree gboolean *is_shown = NULL;
  g_autoptr (PlumbServiceLinks) links = NULL;

  if (g_strcmp0 (self->grouping, PLUMB_GROUP_BY_SERVICE) != 0)
    return (self->format == FORMAT_DOT ? plumb_network_to_dot : plumb_network_to_graphml) (network);

  is_shown = plumb_network_find_restatements (network);
  for (guint i = 0; i < network->n_invariants; i++)
    is_shown[i] = self->shows_restatements || !is_shown[i];
  links = plumb_service_links_new (network, is_shown);

  return (self->format == FORMAT_DOT ? plumb_service_links_to_dot
                                     : plumb_service_links_to_graphml) (links);
}

static gboolean
write_network (const Request *self, const PlumbState *state, GError **error)
{
  g_autofree char *text = NULL;

  if (self->format == FORMAT_PICTURE)
    return write_picture (self, state, error);

  text = format_text (self, plumb_state_get (state, &plumb_part_network));
  return plumb_output_replace (self->output.path, text, strlen (text), error);
}

PlumbExit
plumb_command_network (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_autoptr (PlumbState) state = NULL;
  g_auto (Request) request = { 0 };
  const GOptionEntry entries[] = {
    { "group-by", 0, 0, G_OPTION_ARG_STRING, &request.grouping,
      N_ ("Group the metrics by service, subnet, host or label:NAME"), N_ ("GROUPING") },
    { "open", 0, 0, G_OPTION_ARG_STRING, &request.service, N_ ("Draw the metrics of this service"),
      N_ ("SERVICE") },
    { "restatements", 0, 0, G_OPTION_ARG_NONE, &request.shows_restatements,
      N_ ("Include the invariants that relate a quantity only to itself") },
    { "hide-lone-pairs", 0, 0, G_OPTION_ARG_NONE, &request.hides_lone_pairs,
      N_ ("In a picture, leave out pairs of metrics that are related only to each other") },
    { NULL },
  };

  plumb_output_arguments_add (&request.output, context,
                              N_ ("The SVG, PNG, PDF, DOT or GraphML file to write"), N_ ("FILE"));
  if (!plumb_command_parse (context, entries, arguments, 1, 1, error)
      || !plumb_output_arguments_check (&request.output, PLUMB_OUTPUT_EXPORT,
                                        (const char *const *) *arguments, error)
      || !check_request (&request, error)
      || (state = plumb_state_load ((*arguments)[0], plumb_command_get_monitor (), error)) == NULL
      || !plumb_state_settle (state, &plumb_part_network, plumb_command_get_monitor (), error)
      || !check_network (&request, plumb_state_get (state, &plumb_part_network), (*arguments)[0],
                         error)
      || !write_network (&request, state, error))
    return PLUMB_EXIT_FAILED;

  return PLUMB_EXIT_DONE;
}
