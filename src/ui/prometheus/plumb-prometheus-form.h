/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "project/prometheus/plumb-prometheus-job.h"

/* The rows that describe a fetch. Signal: submit, when the user presses Enter in one. */
#define PLUMB_TYPE_PROMETHEUS_FORM (plumb_prometheus_form_get_type ())
G_DECLARE_FINAL_TYPE (PlumbPrometheusForm, plumb_prometheus_form, PLUMB, PROMETHEUS_FORM, AdwBin)

/* Starts from the query that @project remembers. */
void plumb_prometheus_form_fill (PlumbPrometheusForm *self,
                                 PlumbProject *project,
                                 PlumbPrometheusPurpose purpose);

PlumbPrometheusJob *plumb_prometheus_form_make_job (PlumbPrometheusForm *self,
                                                    PlumbProject *project,
                                                    GError **error);

void plumb_prometheus_form_focus_secret (PlumbPrometheusForm *self);

/* Marks and focuses the row of the option that @error carries. @error may be NULL. */
void plumb_prometheus_form_point_at (PlumbPrometheusForm *self, const GError *error);
