/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/chart/plumb-chart.h"

typedef enum
{
  PLUMB_LAYER_BAND,
  PLUMB_LAYER_LINE,
  PLUMB_LAYER_LIMIT,
} PlumbLayerKind;

typedef struct
{
  PlumbLayerKind kind;
  char *label;
  PlumbInk ink;
  PlumbStroke stroke;
  PlumbCurve *values; /* A band's lower edge. NULL for a limit. */
  PlumbCurve *highs;  /* Only for a band. */
  double level;       /* Only for a limit. */
} PlumbLayer;

typedef struct
{
  char *label;
  PlumbInk ink;
  PlumbRange range;
  gboolean is_movable;
} PlumbChartPeriod;

struct _PlumbPanel
{
  PlumbChart *chart;
  char *title;
  char *unit;
  double weight;
  PlumbRange included;
  GArray *layers; /* PlumbLayer */
};

struct _PlumbChart
{
  PlumbAxisKind x_kind;
  char *x_title;
  char *heading;
  PlumbRange extent;
  PlumbRange focus; /* All zeros for the whole extent. */
  gboolean has_dots;
  GPtrArray *panels;
  GArray *periods; /* PlumbChartPeriod */
};

static inline const PlumbLayer *
plumb_panel_get_layer (const PlumbPanel *self, guint index)
{
  return &g_array_index (self->layers, PlumbLayer, index);
}
