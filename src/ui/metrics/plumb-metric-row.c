/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A GtkListView keeps two hundred rows at hand and refills them all at each key of a search. The
 * row therefore has no child widgets, and lays out its text only when it comes into sight. */

#include "config.h"

#include "ui/metrics/plumb-metric-row.h"

#include "io/plumb-format.h"
#include "present/text/plumb-fitness.h"
#include "present/text/plumb-plan-words.h"
#include "present/text/plumb-service-words.h"
#include "present/text/plumb-short-names.h"
#include "ui/metrics/plumb-sparkline.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-accessibility.h"
#include "ui/widgets/plumb-row-text.h"

#include <glib/gi18n.h>

#define SPARKLINE_WIDTH 44
#define GAP 10
#define INDENT 16

struct _PlumbMetricRow
{
  GtkWidget parent_instance;

  PlumbOutline *outline;
  guint node;
  gboolean is_open;
  char *heading; /* If NULL, that part of the metric's name is shown, abridged to fit. */
  char *detail;  /* Likewise. */
  char *badge;
};

G_DEFINE_FINAL_TYPE (PlumbMetricRow, plumb_metric_row, GTK_TYPE_WIDGET)

static const PlumbOutlineNode *
get_node (const PlumbMetricRow *self)
{
  return plumb_outline_get (self->outline, self->node);
}

static gboolean
is_fold (const PlumbMetricRow *self)
{
  return plumb_outline_is_fold (self->outline, self->node);
}

/* How many folds hold the row. A service's further metrics line up with its leading ones. */
static int
get_depth (const PlumbMetricRow *self)
{
  int depth = 0;

  for (guint node = get_node (self)->parent; node != PLUMB_NO_NODE;
       node = plumb_outline_get (self->outline, node)->parent)
    depth += plumb_outline_get (self->outline, node)->kind != PLUMB_OUTLINE_MORE;

  return depth;
}

static int
get_text_start (const PlumbMetricRow *self)
{
  return (get_depth (self) + is_fold (self)) * INDENT;
}

static char *
create_metric_badge (const PlumbMetricSet *metrics, guint metric)
{
  static const char *const status_words[] = {
    [PLUMB_METRIC_CONSTANT] = N_ ("Constant"), [PLUMB_METRIC_DUPLICATE] = N_ ("Duplicate"),
    [PLUMB_METRIC_SPARSE] = N_ ("Sparse"),     [PLUMB_METRIC_PASSING] = N_ ("Passing"),
    [PLUMB_METRIC_INGREDIENT] = N_ ("Bucket"),
  };
  PlumbMetricStatus status = metrics->table->metrics[metric].status;
  guint n_invariants;
  const guint *indices = plumb_metric_set_get_invariants (metrics, metric, &n_invariants);

  if (status != PLUMB_METRIC_ACTIVE)
    return g_strdup (_ (status_words[status]));

  return n_invariants > 0 ? plumb_format_fitness (
             plumb_relation_get_fitness (metrics->network->invariants[indices[0]]))
                          : g_strdup ("");
}

/* Says what the sparkline above it shows. The mean of one part, such as one type of request, would
 * be mistaken for that of the whole. */
static char *
create_service_badge (const PlumbOutline *outline, const PlumbOutlineNode *node)
{
  g_autofree char *qualifier = NULL, *mean = NULL;
  const PlumbMetric *metric;

  if (node->kind != PLUMB_OUTLINE_SERVICE || node->role == PLUMB_METRIC_ROLE_OTHER)
    return g_strdup ("");

  metric = &outline->table->metrics[node->metric];
  qualifier = plumb_word_qualifier (outline, node->metric);
  if (*qualifier == '\0' && node->service != PLUMB_NO_SERVICE)
    mean = plumb_format_value (metric->mean, plumb_word_unit (metric));

  return g_strjoin (" ", plumb_word_role (node->role), mean, NULL);
}

static char *
create_metric_detail (const PlumbOutline *outline, const PlumbOutlineNode *node)
{
  const char *role = plumb_word_role (node->role);
  g_autofree char *qualifier = NULL;

  if (node->parent == PLUMB_NO_NODE)
    return NULL;

  qualifier = plumb_word_qualifier (outline, node->metric);
  if (role == NULL)
    return g_steal_pointer (&qualifier);

  return g_strconcat (role, *qualifier != '\0' ? PLUMB_SHORT_NAME_SEPARATOR : NULL, qualifier,
                      NULL);
}

static void
draw_arrow (PlumbMetricRow *self, GtkSnapshot *snapshot, const graphene_rect_t *bounds)
{
  const PlumbTheme *theme = plumb_shell_get_theme ();
  g_autoptr (cairo_t) cr = gtk_snapshot_append_cairo (snapshot, bounds);

  cairo_translate (cr, bounds->origin.x + 5, bounds->origin.y + bounds->size.height / 2);
  cairo_rotate (cr, self->is_open ? G_PI_2 : 0);
  cairo_move_to (cr, -2, -4);
  cairo_line_to (cr, 2, 0);
  cairo_line_to (cr, -2, 4);
  plumb_theme_use (theme, cr, PLUMB_INK_DIM_TEXT, 1);
  cairo_set_line_width (cr, 1.7);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke (cr);
}

static PangoLayout *
create_line (PlumbMetricRow *self, PlumbNamePart part, int width)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const char *text = part == PLUMB_NAME_MEASURE ? self->heading : self->detail;
  PangoLayout *line;

  if (text == NULL)
    return plumb_row_text_new_for_name (widget, self->outline->names, get_node (self)->metric, part,
                                        width);

  line =
      plumb_row_text_new (widget, text, part == PLUMB_NAME_MEASURE ? 1 : PANGO_SCALE_SMALL, width);
  if (part == PLUMB_NAME_MEASURE && get_node (self)->kind == PLUMB_OUTLINE_SERVICE)
    {
      g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

      pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
      pango_layout_set_attributes (line, attributes);
    }

  return line;
}

static void
plumb_metric_row_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlumbMetricRow *self = PLUMB_METRIC_ROW (widget);
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  int start = get_text_start (self);
  g_autoptr (PangoLayout) badge =
      plumb_row_text_new (widget, self->badge, PANGO_SCALE_SMALL, width / 2);
  g_autoptr (PangoLayout) heading =
      create_line (self, PLUMB_NAME_MEASURE, width - start - SPARKLINE_WIDTH - GAP);
  g_autoptr (PangoLayout) detail = NULL;
  int badge_width, small_height, heading_height;

  pango_layout_get_pixel_size (badge, &badge_width, &small_height);
  pango_layout_get_pixel_size (heading, NULL, &heading_height);
  detail = create_line (self, PLUMB_NAME_OWNER, width - start - badge_width - GAP);

  plumb_row_text_draw (
      widget, snapshot, heading, start,
      pango_layout_get_character_count (detail) > 0 ? 0 : (height - heading_height) / 2, FALSE);
  plumb_row_text_draw (widget, snapshot, detail, start, height - small_height, TRUE);
  plumb_row_text_draw (widget, snapshot, badge, width - badge_width, height - small_height, TRUE);

  if (is_fold (self))
    draw_arrow (self, snapshot, &GRAPHENE_RECT_INIT (start - INDENT, 0, INDENT, heading_height));
  if (get_node (self)->metric != PLUMB_NO_METRIC)
    plumb_sparkline_draw (
        snapshot, &self->outline->table->metrics[get_node (self)->metric],
        &GRAPHENE_RECT_INIT (width - SPARKLINE_WIDTH, 0, SPARKLINE_WIDTH, height - small_height));
}

static gboolean
plumb_metric_row_query_tooltip (GtkWidget *widget,
                                int x,
                                int y,
                                gboolean by_keyboard,
                                GtkTooltip *tooltip)
{
  PlumbMetricRow *self = PLUMB_METRIC_ROW (widget);

  gtk_tooltip_set_text (tooltip, is_fold (self)
                                     ? self->heading
                                     : self->outline->table->metrics[get_node (self)->metric].name);

  return get_node (self)->kind != PLUMB_OUTLINE_MORE
         && get_node (self)->kind != PLUMB_OUTLINE_REPLICAS;
}

static void
clear_row (PlumbMetricRow *self)
{
  g_clear_pointer (&self->outline, plumb_outline_unref);
  g_clear_pointer (&self->heading, g_free);
  g_clear_pointer (&self->detail, g_free);
  g_free (self->badge);
}

static void
plumb_metric_row_finalize (GObject *object)
{
  clear_row (PLUMB_METRIC_ROW (object));

  G_OBJECT_CLASS (plumb_metric_row_parent_class)->finalize (object);
}

static void
plumb_metric_row_class_init (PlumbMetricRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_metric_row_finalize;
  widget_class->snapshot = plumb_metric_row_snapshot;
  widget_class->query_tooltip = plumb_metric_row_query_tooltip;

  gtk_widget_class_set_css_name (widget_class, "metric");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_CELL);
}

static void
plumb_metric_row_init (PlumbMetricRow *self)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  plumb_shell_follow_theme (GTK_WIDGET (self));
}

static void
show_metric (PlumbMetricRow *self, const PlumbMetricSet *metrics)
{
  const PlumbOutlineNode *node = get_node (self);
  const char *name = metrics->table->metrics[node->metric].name;

  self->badge = create_metric_badge (metrics, node->metric);
  if (plumb_notes_get_title (metrics->notes, name) != NULL)
    plumb_split_name (name, metrics->notes, &self->heading, &self->detail);
  else
    self->detail = create_metric_detail (self->outline, node);

  plumb_accessibility_name_row (GTK_WIDGET (self),
                                plumb_metric_set_get_name (metrics, node->metric), self->badge);
}

static void
show_owner (PlumbMetricRow *self)
{
  self->heading = g_strdup (plumb_word_node_title (self->outline, self->node));
  self->detail = plumb_word_node_summary (self->outline, self->node);
  self->badge = create_service_badge (self->outline, get_node (self));

  plumb_accessibility_name_row (GTK_WIDGET (self), self->heading, self->detail);
}

static void
announce_place (PlumbMetricRow *self, GtkAccessible *row)
{
  gtk_accessible_update_property (row, GTK_ACCESSIBLE_PROPERTY_LEVEL, get_depth (self) + 1, -1);
  if (is_fold (self))
    gtk_accessible_update_state (row, GTK_ACCESSIBLE_STATE_EXPANDED, self->is_open, -1);
  else
    gtk_accessible_reset_state (row, GTK_ACCESSIBLE_STATE_EXPANDED);
}

void
plumb_metric_row_set_node (PlumbMetricRow *self,
                           const PlumbMetricSet *metrics,
                           guint node,
                           gboolean is_open)
{
  GtkWidget *parent = gtk_widget_get_parent (GTK_WIDGET (self));

  clear_row (self);
  self->outline = plumb_outline_ref (metrics->outline);
  self->node = node;
  self->is_open = is_open;
  if (get_node (self)->kind == PLUMB_OUTLINE_METRIC)
    show_metric (self, metrics);
  else
    show_owner (self);

  announce_place (self, parent != NULL ? GTK_ACCESSIBLE (parent) : GTK_ACCESSIBLE (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

guint
plumb_metric_row_get_node (PlumbMetricRow *self)
{
  return self->node;
}

gboolean
plumb_metric_row_is_on_arrow (PlumbMetricRow *self, double x)
{
  return is_fold (self) && x < get_text_start (self) + GAP;
}
