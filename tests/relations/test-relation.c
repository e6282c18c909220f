/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-init.h"
#include "metrics/relations/plumb-formula.h"
#include "metrics/relations/plumb-prediction.h"
#include "metrics/relations/plumb-relation-private.h"
#include "metrics/relations/plumb-relation-store.h"

#define N_ROWS 12
#define GAP_ROW 5

enum
{
  CPU,
  READS,
  WRITES,
  CONSTANT,
  N_METRICS
};

/* The response while each input stays at its level. */
static double
predict_steady (const PlumbRelation *self, const double *levels)
{
  double sum = self->intercept;

  for (guint i = 0; i < self->n_inputs; i++)
    sum += self->inputs[i].weight * levels[self->inputs[i].metric];

  return sum;
}

static const char *const names[] = { "cpu", "reads", "writes", "constant" };

static const PlumbRelationDraft sum = {
  PLUMB_RELATION_OVERLAY, CPU, 2, { { READS, 0, 2 }, { WRITES, 0, -0.5 } }, 10, 0.75, 3
};
static const PlumbRelationDraft lagged = {
  PLUMB_RELATION_OVERLAY, CPU, 3, { { WRITES, 2, -4 }, { READS, 0, 1 }, { READS, 1, 3 } }, -1, 1, 0
};

static double
get_value (guint metric, guint row)
{
  const double values[] = { 100.0 + row, row * row, row == GAP_ROW ? NAN : 20.0 - 2 * row, 7 };

  return values[metric];
}

/* A table of the metrics in @order. */
static PlumbTable *
make_table_of (const guint *order, guint n_metrics)
{
  PlumbTable *table = plumb_table_new (n_metrics, N_ROWS, 0, 1);

  for (guint i = 0; i < n_metrics; i++)
    {
      double values[N_ROWS];
      g_autoptr (GBytes) bytes = NULL;

      for (guint row = 0; row < N_ROWS; row++)
        values[row] = get_value (order[i], row);
      bytes = g_bytes_new (values, sizeof values);
      plumb_table_set_metric (table, i, names[order[i]], NULL, PLUMB_KIND_GAUGE, bytes);
    }
  plumb_table_finish (table);

  return table;
}

static PlumbTable *
make_table (void)
{
  return make_table_of ((guint[]){ CPU, READS, WRITES, CONSTANT }, N_METRICS);
}

static void
assert_same_value (double value, double expected)
{
  if (isnan (expected))
    g_assert_true (isnan (value));
  else
    g_assert_cmpfloat (value, ==, expected);
}

static void
assert_reads (const PlumbRelation *relation, const PlumbTable *table, const char *expected)
{
  g_autofree char *text = plumb_relation_to_string (relation, table);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_members (void)
{
  g_autoptr (PlumbTable) table = make_table ();
  g_autoptr (PlumbRelation) relation = plumb_relation_new (&lagged);
  g_auto (GStrv) found = plumb_relation_name_members (relation, table);
  const PlumbMembers members = plumb_relation_get_members (relation);
  const char *const expected[] = { "cpu", "writes", "reads", NULL };
  PlumbMembers others;

  g_assert_cmpstrv (found, expected);
  g_assert_true (
      plumb_members_find (&others, table, (const char *[]){ "reads", "cpu", "writes", NULL }));
  g_assert_true (plumb_members_equal (&members, &others));
  g_assert_cmpuint (plumb_members_hash (&members), ==, plumb_members_hash (&others));

  others.len--;
  g_assert_false (plumb_members_equal (&members, &others));
  g_assert_false (plumb_members_equal (&others, &members));
  g_assert_false (plumb_members_find (&others, table, (const char *[]){ "cpu", "gone", NULL }));
}

static void
test_column (void)
{
  /* −1 − 4 × writes[t−2] + reads + 3 × reads[t−1] */
  static const double expected[N_ROWS] = {
    NAN, NAN, -74, -52, -22, 16, 62, NAN, 178, 248, 326, 412
  };
  g_autoptr (PlumbTable) table = make_table ();
  g_autoptr (PlumbRelation) relation = plumb_relation_new (&lagged);
  double predicted[N_ROWS], residuals[N_ROWS];

  plumb_relation_predict (relation, table, predicted);
  plumb_relation_find_residuals (relation, table, residuals);
  for (guint row = 0; row < N_ROWS; row++)
    {
      assert_same_value (predicted[row], expected[row]);
      assert_same_value (residuals[row], get_value (CPU, row) - expected[row]);
    }
}

/* Row by row, gaps included, the answers are those of the columns. */
static void
test_rows (void)
{
  g_autoptr (PlumbTable) table = make_table ();
  g_autoptr (PlumbRelation) line = plumb_relation_new_line (READS, WRITES, 1, 0.25);
  g_autoptr (PlumbRelation) overlay = plumb_relation_new (&sum);
  g_autoptr (PlumbRelation) delayed = plumb_relation_new (&lagged);
  const PlumbRelation *const relations[] = { overlay, delayed, line };
  g_autoptr (PlumbRowPredictor) predictor = plumb_row_predictor_new (relations, 3);
  double values[N_ROWS][N_METRICS], columns[3][N_ROWS];

  g_assert_cmpuint (plumb_row_predictor_get_max_lag (predictor), ==, 2);
  for (guint i = 0; i < 3; i++)
    plumb_relation_predict (relations[i], table, columns[i]);
  for (guint row = 0; row < N_ROWS; row++)
    for (guint metric = 0; metric < N_METRICS; metric++)
      values[row][metric] = get_value (metric, row);

  for (guint row = 2; row < N_ROWS; row++)
    {
      const double *const rows[] = { values[row], values[row - 1], values[row - 2] };
      double predicted[3];

      plumb_row_predictor_predict (predictor, rows, 0, predicted);
      for (guint i = 0; i < 3; i++)
        assert_same_value (predicted[i], columns[i][row]);
    }
}

static void
test_sensitivity (void)
{
  g_autoptr (PlumbRelation) relation = plumb_relation_new (&lagged);

  g_assert_cmpfloat (plumb_relation_get_sensitivity (relation, READS), ==, 4);
  g_assert_cmpfloat (plumb_relation_get_sensitivity (relation, WRITES), ==, -4);
  g_assert_cmpfloat (plumb_relation_get_sensitivity (relation, CPU), ==, 0);
}

static void
test_solve (void)
{
  g_autoptr (PlumbTable) table = make_table ();
  g_autoptr (PlumbRelation) relation = plumb_relation_new (&sum);
  g_autoptr (PlumbRelation) solved = plumb_relation_solve_for (relation, WRITES);

  assert_reads (solved, table, "writes = −2 × cpu + 4 × reads + 20");
  g_assert_cmpfloat (plumb_relation_get_residual_deviation (solved), ==, 6);
  g_assert_cmpfloat (plumb_relation_get_fitness (solved), ==, 0.75);
  assert_reads (relation, table, "cpu = 2 × reads − 0.5 × writes + 10");
}

/* The response, a metric with a lag or with two terms, and a stranger. */
static void
test_unsolvable (void)
{
  g_autoptr (PlumbRelation) relation = plumb_relation_new (&lagged);
  g_autoptr (PlumbRelation) level = plumb_relation_new_line (CPU, READS, 1, 0);
  g_autoptr (PlumbRelation) still_level = plumb_relation_solve_for (level, READS);

  for (guint metric = 0; metric < N_METRICS; metric++)
    {
      g_autoptr (PlumbRelation) solved = plumb_relation_solve_for (relation, metric);

      g_assert_true (solved == relation);
    }
  g_assert_true (still_level == level);
}

static void
test_solve_inverts_predict (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint trial = 0; trial < 200; trial++)
    {
      PlumbRelationDraft draft = { PLUMB_RELATION_OVERLAY, 0, 1 + trial % PLUMB_MAX_INPUTS,
                                   .intercept = g_rand_double_range (random, -100, 100) };
      g_autoptr (PlumbRelation) relation = NULL;
      double levels[PLUMB_MAX_MEMBERS];

      for (guint i = 0; i < draft.n_inputs; i++)
        {
          double size = g_rand_double_range (random, 0.1, 10);

          draft.inputs[i] = (PlumbTerm){ i + 1, 0, g_rand_boolean (random) ? size : -size };
          levels[i + 1] = g_rand_double_range (random, 0, 1000);
        }
      relation = plumb_relation_new (&draft);
      levels[0] = predict_steady (relation, levels);

      for (guint metric = 1; metric <= draft.n_inputs; metric++)
        {
          g_autoptr (PlumbRelation) solved = plumb_relation_solve_for (relation, metric);

          g_assert_cmpuint (plumb_relation_get_response (solved), ==, metric);
          g_assert_cmpfloat_with_epsilon (predict_steady (solved, levels), levels[metric], 1e-8);
        }
    }
}

static void
test_renumber (void)
{
  g_autoptr (PlumbTable) table = make_table ();
  g_autoptr (PlumbTable) shuffled = make_table_of ((guint[]){ WRITES, CPU, READS }, 3);
  g_autoptr (PlumbTable) no_input = make_table_of ((guint[]){ CPU, READS }, 2);
  g_autoptr (PlumbTable) no_response = make_table_of ((guint[]){ READS, WRITES }, 2);
  g_autoptr (PlumbRelation) relation = plumb_relation_new (&sum);
  g_autoptr (PlumbRelation) moved = plumb_relation_renumber (relation, table, shuffled);

  assert_reads (moved, shuffled, "cpu = 2 × reads − 0.5 × writes + 10");
  g_assert_null (plumb_relation_renumber (relation, table, no_input));
  g_assert_null (plumb_relation_renumber (relation, table, no_response));
}

static void
test_formula (void)
{
  g_autoptr (PlumbTable) table = make_table ();
  g_autoptr (PlumbRelation) relation = plumb_relation_new (&lagged);
  g_autoptr (PlumbRelation) exact = plumb_relation_new_line (CPU, READS, 1e-13, 1234.56);
  const PlumbFormula formula = plumb_relation_get_formula (relation, table);

  assert_reads (relation, table, "cpu = −4 × writes[t−2] + 1 × reads + 3 × reads[t−1] − 1");
  assert_reads (exact, table, "cpu = 1235 × reads");

  g_assert_cmpuint (formula.n_terms, ==, 4);
  g_assert_true (formula.terms[0].kind == PLUMB_FORMULA_INPUT && formula.terms[0].metric == WRITES
                 && formula.terms[0].lag == 2 && formula.terms[0].coefficient == -4);
  g_assert_true (formula.terms[3].kind == PLUMB_FORMULA_CONSTANT
                 && formula.terms[3].metric == PLUMB_NO_METRIC
                 && formula.terms[3].coefficient == -1);
}

/* Format 1 of the project file, spelt out: the relation "sum", then a pair. */
typedef struct
{
  struct
  {
    guint32 response;
    guint16 kind, n_inputs;
    double intercept, fitness, residual_deviation;
  } records[2];
  struct
  {
    guint32 metric, lag;
    double weight;
  } terms[3];
} Stored;

static const Stored stored = {
  { { CPU, 1, 2, 10, 0.75, 3 }, { READS, 0, 1, -2, 0.5, 0.125 } },
  { { READS, 0, 2 }, { WRITES, 0, -0.5 }, { WRITES, PLUMB_MAX_LAG, 8 } },
};

static GPtrArray *
load (const Stored *blocks, gsize records_size, gsize terms_size)
{
  g_autoptr (PlumbTable) table = make_table ();
  g_autoptr (GBytes) records = g_bytes_new (blocks->records, records_size);
  g_autoptr (GBytes) terms = g_bytes_new (blocks->terms, terms_size);

  return plumb_relations_load (&(PlumbStoredRelations){ records, terms }, table);
}

static void
test_round_trip (void)
{
  g_autoptr (PlumbTable) table = make_table ();
  g_autoptr (GPtrArray) relations = load (&stored, sizeof stored.records, sizeof stored.terms);
  g_autoptr (GPtrArray) none = load (&stored, 0, 0);
  g_auto (PlumbStoredRelations) again = { NULL };

  g_assert_cmpuint (none->len, ==, 0);
  g_assert_cmpuint (relations->len, ==, 2);
  assert_reads (relations->pdata[0], table, "cpu = 2 × reads − 0.5 × writes + 10");
  assert_reads (relations->pdata[1], table, "reads = 8 × writes[t−16] − 2");
  g_assert_cmpstr (plumb_relation_get_kind_name (relations->pdata[0]), ==, "overlay");
  g_assert_cmpstr (plumb_relation_get_kind_name (relations->pdata[1]), ==, "pairwise");
  g_assert_cmpfloat (plumb_relation_get_fitness (relations->pdata[1]), ==, 0.5);
  g_assert_cmpfloat (plumb_relation_get_residual_deviation (relations->pdata[1]), ==, 0.125);

  again = plumb_relations_store ((const PlumbRelation *const *) relations->pdata, 2);
  g_assert_cmpmem (g_bytes_get_data (again.records, NULL), g_bytes_get_size (again.records),
                   stored.records, sizeof stored.records);
  g_assert_cmpmem (g_bytes_get_data (again.terms, NULL), g_bytes_get_size (again.terms),
                   stored.terms, sizeof stored.terms);
}

#define assert_refused(field, value)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    Stored damaged = stored;                                                                       \
                                                                                                   \
    damaged.field = value;                                                                         \
    g_assert_null (load (&damaged, sizeof damaged.records, sizeof damaged.terms));                 \
  }                                                                                                \
  G_STMT_END

static void
test_damaged_records (void)
{
  assert_refused (records[1].response, N_METRICS);
  assert_refused (records[1].response, CONSTANT);
  assert_refused (records[1].kind, 2);
  assert_refused (records[0].kind, PLUMB_RELATION_PAIRWISE);
  assert_refused (records[0].n_inputs, 0);
  assert_refused (records[0].n_inputs, 3);
  assert_refused (records[0].n_inputs, G_MAXUINT16);
  assert_refused (records[1].intercept, INFINITY);
  assert_refused (records[1].fitness, 1.5);
  assert_refused (records[1].fitness, NAN);
  assert_refused (records[1].residual_deviation, NAN);
}

static void
test_damaged_terms (void)
{
  assert_refused (terms[2].metric, G_MAXUINT32);
  assert_refused (terms[2].metric, CONSTANT);
  assert_refused (terms[2].metric, READS);
  assert_refused (terms[2].lag, PLUMB_MAX_LAG + 1);
  assert_refused (terms[0].weight, NAN);
}

static void
test_truncated (void)
{
  for (gsize size = 0; size < sizeof stored.records; size++)
    g_assert_null (load (&stored, size, sizeof stored.terms));
  for (gsize size = 0; size < sizeof stored.terms; size++)
    g_assert_null (load (&stored, sizeof stored.records, size));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/relation/members", test_members);
  g_test_add_func ("/relation/predict/column", test_column);
  g_test_add_func ("/relation/predict/rows", test_rows);
  g_test_add_func ("/relation/predict/sensitivity", test_sensitivity);
  g_test_add_func ("/relation/solve/known", test_solve);
  g_test_add_func ("/relation/solve/unsolvable", test_unsolvable);
  g_test_add_func ("/relation/solve/inverts-predict", test_solve_inverts_predict);
  g_test_add_func ("/relation/renumber", test_renumber);
  g_test_add_func ("/relation/formula", test_formula);
  g_test_add_func ("/relation/store/round-trip", test_round_trip);
  g_test_add_func ("/relation/store/damaged-records", test_damaged_records);
  g_test_add_func ("/relation/store/damaged-terms", test_damaged_terms);
  g_test_add_func ("/relation/store/truncated", test_truncated);

  return g_test_run ();
}
