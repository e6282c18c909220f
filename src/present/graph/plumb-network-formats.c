/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/graph/plumb-network-formats.h"

#include "base/plumb-safe-text.h"
#include "metrics/relations/plumb-formula.h"
#include "present/text/plumb-network-words.h"

#define GRAPHML_HEAD                                                                               \
  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"                                                   \
  "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n"                                    \
  "  <key id=\"kind\" for=\"node\" attr.name=\"kind\" attr.type=\"string\"/>\n"                    \
  "  <key id=\"label\" for=\"node\" attr.name=\"label\" attr.type=\"string\"/>\n"                  \
  "  <key id=\"fitness\" for=\"edge\" attr.name=\"fitness\" attr.type=\"double\"/>\n"

/* A node is named by a letter, m for a metric and o for an overlay invariant, and an index. */
typedef struct
{
  char letter;
  guint index;
} Id;

typedef struct
{
  const char *head;
  void (*add_metric) (GString *text,
                      guint metric,
                      const char *name,
                      guint subnet,
                      gboolean is_representative);
  void (*add_overlay) (GString *text, guint invariant, const char *fitness);
  void (*add_edge) (GString *text,
                    Id from,
                    Id to,
                    const char *fitness,
                    const char *weight,
                    guint lag);
  const char *tail;
} Format;

static char *
escape_for_dot (const char *name)
{
  g_autofree char *safe = plumb_safe_text_dup (name, -1);
  GString *label = g_string_new (safe);

  /* Graphviz reads both backslash escapes and HTML entities in a label. */
  g_string_replace (label, "\\", "\\\\", 0);
  g_string_replace (label, "\"", "\\\"", 0);
  g_string_replace (label, "\n", "\\n", 0);
  g_string_replace (label, "&", "&amp;", 0);

  return g_string_free (label, FALSE);
}

static char *
escape_for_xml (const char *name)
{
  g_autofree char *safe = plumb_safe_text_dup (name, -1);

  return g_markup_escape_text (safe, -1);
}

static void
add_dot_metric (GString *text,
                guint metric,
                const char *name,
                guint subnet,
                gboolean is_representative)
{
  g_autofree char *label = escape_for_dot (name);

  g_string_append_printf (text, "  m%u [label=\"%s\", subnet=%u%s];\n", metric, label, subnet,
                          is_representative ? ", peripheries=2" : "");
}

static void
add_dot_overlay (GString *text, guint invariant, const char *fitness)
{
  g_string_append_printf (
      text, "  o%u [label=\"\", shape=diamond, width=0.2, height=0.2, fitness=\"%s\"];\n",
      invariant, fitness);
}

static void
add_dot_edge (GString *text, Id from, Id to, const char *fitness, const char *weight, guint lag)
{
  g_string_append_printf (text, "  %c%u -> %c%u [fitness=\"%s\"", from.letter, from.index,
                          to.letter, to.index, fitness);
  if (weight != NULL)
    g_string_append_printf (text, ", coefficient=\"%s\", lag=%u", weight, lag);
  g_string_append (text, "];\n");
}

static void
add_graphml_metric (GString *text,
                    guint metric,
                    const char *name,
                    guint subnet,
                    gboolean is_representative)
{
  g_autofree char *label = escape_for_xml (name);

  g_string_append_printf (
      text,
      "    <node id=\"m%u\"><data key=\"kind\">metric</data><data key=\"label\">%s</data>"
      "<data key=\"subnet\">%u</data><data key=\"representative\">%s</data></node>\n",
      metric, label, subnet, is_representative ? "true" : "false");
}

static void
add_graphml_overlay (GString *text, guint invariant, const char *fitness)
{
  g_string_append_printf (text, "    <node id=\"o%u\"><data key=\"kind\">overlay</data></node>\n",
                          invariant);
}

static void
add_graphml_edge (GString *text, Id from, Id to, const char *fitness, const char *weight, guint lag)
{
  g_string_append_printf (
      text, "    <edge source=\"%c%u\" target=\"%c%u\"><data key=\"fitness\">%s</data>",
      from.letter, from.index, to.letter, to.index, fitness);
  if (weight != NULL)
    g_string_append_printf (text, "<data key=\"coefficient\">%s</data><data key=\"lag\">%u</data>",
                            weight, lag);
  g_string_append (text, "</edge>\n");
}

static const Format dot = {
  "digraph invariants {\n  graph [layout=neato, overlap=scale];\n"
  "  node [shape=box, style=rounded];\n",
  add_dot_metric,
  add_dot_overlay,
  add_dot_edge,
  "}\n",
};

static const Format graphml = {
  GRAPHML_HEAD
  "  <key id=\"subnet\" for=\"node\" attr.name=\"subnet\" attr.type=\"int\"/>\n"
  "  <key id=\"representative\" for=\"node\" attr.name=\"representative\" attr.type=\"boolean\"/>\n"
  "  <key id=\"coefficient\" for=\"edge\" attr.name=\"coefficient\" attr.type=\"double\"/>\n"
  "  <key id=\"lag\" for=\"edge\" attr.name=\"lag\" attr.type=\"int\"/>\n"
  "  <graph id=\"invariants\" edgedefault=\"directed\">\n",
  add_graphml_metric,
  add_graphml_overlay,
  add_graphml_edge,
  "  </graph>\n</graphml>\n",
};

static void
add_invariant (GString *text, const Format *format, const PlumbNetwork *network, guint index)
{
  const PlumbRelation *invariant = network->invariants[index];
  const PlumbFormula formula = plumb_relation_get_formula (invariant, network->table);
  char fitness[G_ASCII_DTOSTR_BUF_SIZE], weight[G_ASCII_DTOSTR_BUF_SIZE];
  Id head = { 'm', plumb_relation_get_response (invariant) };

  g_ascii_formatd (fitness, sizeof fitness, "%.6g", plumb_relation_get_fitness (invariant));
  if (plumb_relation_get_kind (invariant) == PLUMB_RELATION_OVERLAY)
    {
      format->add_overlay (text, index, fitness);
      format->add_edge (text, (Id){ 'o', index }, head, fitness, NULL, 0);
      head = (Id){ 'o', index };
    }

  for (guint i = 0; i < formula.n_terms; i++)
    {
      const PlumbFormulaTerm *term = &formula.terms[i];

      if (term->metric != PLUMB_NO_METRIC && term->kind != PLUMB_FORMULA_KNEE)
        format->add_edge (text, (Id){ 'm', term->metric }, head, fitness,
                          g_ascii_formatd (weight, sizeof weight, "%.10g", term->coefficient),
                          term->lag);
    }
}

static char *
write_network (const PlumbNetwork *network, const Format *format)
{
  GString *text = g_string_new (format->head);

  for (guint s = 0; s < network->n_subnets; s++)
    for (guint i = 0; i < network->subnets[s].n_members; i++)
      {
        const PlumbSubnet *subnet = &network->subnets[s];
        guint metric = subnet->members[i];

        format->add_metric (text, metric, network->table->metrics[metric].name, s,
                            subnet->n_members > 1 && metric == subnet->representative);
      }
  for (guint i = 0; i < network->n_invariants; i++)
    add_invariant (text, format, network, i);

  return g_string_free (g_string_append (text, format->tail), FALSE);
}

char *
plumb_network_to_dot (const PlumbNetwork *network)
{
  return write_network (network, &dot);
}

char *
plumb_network_to_graphml (const PlumbNetwork *network)
{
  return write_network (network, &graphml);
}

char *
plumb_service_links_to_dot (const PlumbServiceLinks *links)
{
  GString *text = g_string_new ("graph services {\n  graph [layout=neato, overlap=scale];\n"
                                "  node [shape=box, style=rounded];\n");
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < links->n_services; i++)
    if (links->n_metrics[i] > 0)
      {
        g_autofree char *label = escape_for_dot (plumb_name_owner (links->network->table, i));

        g_string_append_printf (text, "  s%u [label=\"%s\"];\n", i, label);
      }

  for (guint i = 0; i < links->links->len; i++)
    {
      const PlumbServiceLink *link = plumb_service_links_get (links, i);

      g_string_append_printf (text, "  s%u -- s%u [fitness=\"%s\", invariants=%u%s];\n",
                              link->services[0], link->services[1],
                              g_ascii_formatd (buffer, sizeof buffer, "%.6g", link->best.fitness),
                              link->n_invariants, link->is_main ? "" : ", style=dotted");
    }

  return g_string_free (g_string_append (text, dot.tail), FALSE);
}

char *
plumb_service_links_to_graphml (const PlumbServiceLinks *links)
{
  GString *text = g_string_new (
      GRAPHML_HEAD
      "  <key id=\"invariants\" for=\"edge\" attr.name=\"invariants\" attr.type=\"int\"/>\n"
      "  <key id=\"main\" for=\"edge\" attr.name=\"main\" attr.type=\"boolean\"/>\n"
      "  <graph id=\"services\" edgedefault=\"undirected\">\n");
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < links->n_services; i++)
    if (links->n_metrics[i] > 0)
      {
        g_autofree char *label = escape_for_xml (plumb_name_owner (links->network->table, i));

        g_string_append_printf (
            text,
            "    <node id=\"s%u\"><data key=\"kind\">service</data><data key=\"label\">%s</data></node>\n",
            i, label);
      }

  for (guint i = 0; i < links->links->len; i++)
    {
      const PlumbServiceLink *link = plumb_service_links_get (links, i);

      g_string_append_printf (
          text,
          "    <edge source=\"s%u\" target=\"s%u\"><data key=\"fitness\">%s</data>"
          "<data key=\"invariants\">%u</data><data key=\"main\">%s</data></edge>\n",
          link->services[0], link->services[1],
          g_ascii_formatd (buffer, sizeof buffer, "%.6g", link->best.fitness), link->n_invariants,
          link->is_main ? "true" : "false");
    }

  return g_string_free (g_string_append (text, graphml.tail), FALSE);
}
