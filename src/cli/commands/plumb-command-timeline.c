/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "cli/plumb-commands.h"
#include "cli/plumb-fault-arguments.h"
#include "cli/plumb-network-picture.h"
#include "cli/plumb-output-arguments.h"
#include "present/chart/plumb-fault-charts.h"
#include "present/drawing/plumb-export.h"

#define NOT_GIVEN G_MININT

typedef struct
{
  PlumbOutputArguments output;
  PlumbImageFormat format;
  int incident, suspect;
  gboolean wants_baseline, wants_network;
} Request;

static void
request_clear (Request *self)
{
  plumb_output_arguments_clear (&self->output);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static gboolean
check_request (const Request *self, const PlumbFaultArguments *input, GError **error)
{
  const char *problem = NULL;

  if (self->incident == NOT_GIVEN && (self->suspect != NOT_GIVEN || self->wants_network))
    problem = _ ("--suspect and --network go with --incident");
  else if (self->suspect != NOT_GIVEN && self->wants_network)
    problem = _ ("Give either --suspect or --network");
  else if (self->wants_baseline && input->files[0] != NULL)
    problem = _ ("--baseline takes no files");

  if (problem != NULL)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, problem);

  return problem == NULL;
}

static gboolean
export_chart (const Request *self, const PlumbChart *chart, GError **error)
{
  const PlumbDrawing drawing = { PLUMB_CHART_EXPORT_WIDTH, PLUMB_CHART_EXPORT_HEIGHT,
                                 plumb_chart_draw, chart };

  return plumb_drawing_export (&drawing, self->format, self->output.path,
                               plumb_command_get_monitor (), error);
}

static gboolean
draw_timeline (const Request *self,
               const PlumbState *state,
               const PlumbDetection *detection,
               GError **error)
{
  g_autoptr (PlumbChart) chart = self->wants_baseline
                                     ? plumb_chart_new_for_review (detection, state)
                                     : plumb_chart_new_for_detection (detection);

  return export_chart (self, chart, error);
}

static gboolean
draw_evidence (const Request *self,
               const PlumbState *state,
               const PlumbDetection *detection,
               const PlumbIncident *incident,
               GError **error)
{
  const int rank = self->suspect != NOT_GIVEN ? self->suspect : 1;
  const guint n_suspects = incident->suspects->len;
  g_autoptr (PlumbChart) chart = NULL;

  if (rank < 1 || (guint) rank > n_suspects)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   ngettext ("--suspect: incident %u has %u suspect",
                             "--suspect: incident %u has %u suspects", n_suspects),
                   incident->number, n_suspects);
      return FALSE;
    }

  chart = plumb_chart_new_for_suspect (detection, incident, rank - 1,
                                       plumb_state_get (state, &plumb_part_notes), NULL);

  return export_chart (self, chart, error);
}

static gboolean
draw_incident (const Request *self,
               const PlumbState *state,
               const PlumbDetection *detection,
               GError **error)
{
  const PlumbIncident *incident =
      plumb_fault_arguments_find_incident (detection, self->incident, error);
  g_autoptr (GArray) broken = NULL;

  if (incident == NULL)
    return FALSE;

  if (!self->wants_network)
    return draw_evidence (self, state, detection, incident, error);

  broken = plumb_incident_list_broken (incident, detection->watch, incident->start_seconds,
                                       incident->end_seconds);

  return plumb_network_picture_export (
      state, (PlumbNetworkRequest){ .look = plumb_state_get (state, &plumb_part_network_look) },
      broken, self->format, self->output.path, error);
}

static const PlumbDetection *
detect (Request *self, PlumbFaultArguments *input, GError **error)
{
  if (!plumb_fault_arguments_check_files (input, error))
    return NULL;

  self->wants_baseline |= plumb_state_get (input->state, &plumb_part_checked_samples) == NULL;

  return plumb_fault_arguments_settle (
      input, self->wants_baseline ? &plumb_part_baseline_review : &plumb_part_detection, error);
}

PlumbExit
plumb_command_timeline (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (Request) request = { .incident = NOT_GIVEN, .suspect = NOT_GIVEN };
  const GOptionEntry entries[] = {
    { "incident", 0, 0, G_OPTION_ARG_INT, &request.incident,
      N_ ("Draw this incident’s evidence instead of the score"), "N" },
    { "suspect", 0, 0, G_OPTION_ARG_INT, &request.suspect,
      N_ ("Which of its suspects, the likeliest being 1"), "N" },
    { "network", 0, 0, G_OPTION_ARG_NONE, &request.wants_network,
      N_ ("Draw what it broke in the network") },
    { "baseline", 0, 0, G_OPTION_ARG_NONE, &request.wants_baseline,
      N_ ("Check the data that the project was learnt from") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (PlumbFaultArguments) input = NULL;
  const PlumbDetection *detection;

  plumb_output_arguments_add (&request.output, context, N_ ("The picture: .svg, .png or .pdf"),
                              N_ ("FILE"));
  input = plumb_fault_arguments_new (context, entries, arguments, FALSE, error);
  if (input == NULL || !check_request (&request, input, error)
      || !plumb_output_arguments_check (&request.output, PLUMB_OUTPUT_EXPORT,
                                        (const char *const *) *arguments, error)
      || !plumb_image_format_from_path (request.output.path, &request.format, error)
      || !plumb_fault_arguments_load (input, error))
    return PLUMB_EXIT_FAILED;

  detection = detect (&request, input, error);
  if (detection == NULL
      || !(request.incident != NOT_GIVEN ? draw_incident : draw_timeline) (&request, input->state,
                                                                           detection, error))
    return PLUMB_EXIT_FAILED;

  return PLUMB_EXIT_DONE;
}
