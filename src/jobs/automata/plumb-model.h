/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-code-length.h"
#include "jobs/logs/plumb-traces.h"

/* A merged model names at most this many sources. */
#define PLUMB_MODEL_MAX_SOURCES 4096

/* Any program reads these exactly from JSON. */
#define PLUMB_MODEL_MAX_REVISION (G_GINT64_CONSTANT (1) << 53)

/* The jobs of one learner, usually a site. */
typedef struct
{
  char *id;        /* Its name or, if it has none, a hash of its content. */
  gint64 revision; /* In a merge, a higher one replaces a lower one of the same id. */
  gboolean is_named;
  gboolean is_shareable; /* It was learnt from allowed fields and common paths only. */
  double n_jobs;
  guint32 max_length;
  double lg_density;    /* log2 of its distinct paths per accepted path, or NaN. */
  PlumbTraces *traces;  /* The private part, or NULL. Only its examples were learnt. */
  double n_cut_off;     /* Those of its jobs that the logs cut off. */
  gboolean is_screened; /* Private names were withheld too, which the first release did not do. */
} PlumbSource;

/* How often the jobs of one source crossed one edge after a certain wait, or ended or were cut off
 * in one state. */
typedef struct
{
  guint32 slot; /* Of the automaton. */
  guint16 source;
  guint8 wait; /* A bucket of plumb-waits.h. */
  double count;
} PlumbTally;

#define PLUMB_MODEL_MAX_COORDINATE 1e7

/* What the user has said of a state. */
typedef struct
{
  char *name; /* May be NULL. */
  gboolean is_placed;
  double x;
  double y;
} PlumbStateLabel;

/* A step at which a complementary merge found nothing to join. */
typedef struct
{
  char *symbol;
  gboolean is_start; /* The later model starts with it; otherwise the earlier one ends with it. */
  double n_jobs;
} PlumbOpenEnd;

/* An automaton of job paths with all that is known of it. Immutable once handed on. */
typedef struct
{
  PlumbDfa *dfa;
  GStrv symbols; /* Sorted by strcmp(). plumb-symbol.h tells their fields and roles. */
  guint32 n_symbols;
  GArray *sources;         /* PlumbSource, sorted by id. */
  GArray *tallies;         /* PlumbTally, sorted by slot, source and wait. */
  PlumbStateLabel *labels; /* One for each state. */
  GArray *open_ends;       /* PlumbOpenEnd */
  PlumbModelScore score;
  PlumbSampleSize sample;  /* Estimated, for a merged model. */
  double bits;             /* The description length under @score, or NaN. */
  double prefix_tree_bits; /* That before any states were joined, or NaN. */
  double removed_bits;     /* The part of @bits that spells out the steps of removed edges. */
} PlumbModel;

PlumbModel *plumb_model_ref (const PlumbModel *self);
void plumb_model_unref (PlumbModel *self);

/* The symbol's number, or PLUMB_DFA_NONE. */
guint32 plumb_model_find_symbol (const PlumbModel *self, const char *text);

/* The edges that have the symbol, as rising guint32. */
GArray *plumb_model_find_edges (const PlumbModel *self, const char *symbol);

/* The state that the NULL-terminated @path leads to, or PLUMB_DFA_NONE. */
guint32 plumb_model_follow (const PlumbModel *self, const char *const *path);

/* The symbols of a shortest path to @state. */
GStrv plumb_model_dup_path (const PlumbModel *self, guint32 state);

double plumb_model_get_n_jobs (const PlumbModel *self);
double plumb_model_get_n_cut_off (const PlumbModel *self);

/* Whether every source has its private part. */
gboolean plumb_model_has_all_traces (const PlumbModel *self);

/* The tallies of one slot. */
const PlumbTally *plumb_model_get_tallies (const PlumbModel *self, guint32 slot, guint *n_tallies);

/* For each source, how often its jobs crossed any of @edges. */
double *plumb_model_count_by_source (const PlumbModel *self, const guint32 *edges, guint n_edges);

/* The median of the seconds from the step before to one of @edges; negative if that is unknown. */
double plumb_model_get_typical_wait (const PlumbModel *self, const guint32 *edges, guint n_edges);

static inline const PlumbSource *
plumb_model_get_source (const PlumbModel *self, guint index)
{
  return &g_array_index (self->sources, PlumbSource, index);
}

/* The sum of the counts of @edges, which holds guint32. */
double plumb_model_count_edges (const PlumbModel *self, const GArray *edges);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbModel, plumb_model_unref)
