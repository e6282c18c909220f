/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Description lengths, after Mulder, Jacobs and van Someren, “Collaborative DFA Learning applied to
 * Grid Administration”, section 2.2.
 *
 * With n states, k symbols and e edges, the model takes the shortest of three codes: a full table,
 * lists of edges, or a bitmap with targets. To that come n bits for the accepting states, less
 * lg (n - 1)! since the states' order is free.
 *
 * The paper codes the data as a choice of S distinct sentences among the N accepted ones that are
 * no longer than the longest: lg C(N, S). The frequency score codes what each visit to a state does
 * next with the Krichevsky–Trofimov estimator, over the ways out that the model gives that state.
 */

#include "config.h"

#include "jobs/automata/plumb-code-length.h"

#include <math.h>

#include "jobs/automata/plumb-sentences.h"

/* Above this, the difference of two log-gammas loses its digits. */
#define LG_SMALL_SET 24
#define N_TABLED_HALVES 1024
#define LN_SQRT_TAU 0.91893853320467274178
#define LG_GAMMA_OF_HALF (0.57236494292470008707 / G_LN2)

const char *const plumb_model_score_names[] = { "frequency", "paper", NULL };

static double
compute_lg_gamma (double x)
{
  int sign;

  return lgamma_r (x, &sign) / G_LN2;
}

/* Most counts in a prefix tree are small whole numbers. For large ones, two terms of Stirling's
 * series give all digits. */
static inline double
lg_gamma (double x)
{
  static double table[N_TABLED_HALVES];
  static gsize is_filled;
  double halves = 2 * x;

  if (halves >= N_TABLED_HALVES)
    return ((x - 0.5) * log (x) - x + LN_SQRT_TAU + (1 - 1 / (30 * x * x)) / (12 * x)) / G_LN2;
  if (isnan (x) || halves != (int) halves)
    return compute_lg_gamma (x);

  if (g_once_init_enter (&is_filled))
    {
      for (int i = 1; i < N_TABLED_HALVES; i++)
        table[i] = compute_lg_gamma (i / 2.0);
      g_once_init_leave (&is_filled, 1);
    }

  return table[(int) halves];
}

double
plumb_code_model (guint32 n_states, guint32 n_symbols, guint32 n_edges)
{
  double n = n_states;
  double k = n_symbols;
  double table = n * k * log2 (n + 1);
  double lists = n * log2 (k + 1) + n_edges * (log2 (MAX (k, 1)) + log2 (n));
  double bitmap = n * k + n_edges * log2 (n);

  return MIN (table, MIN (lists, bitmap)) + n - lg_gamma (n);
}

double
plumb_code_state_term (double total, guint32 n_choices)
{
  return n_choices == 0 ? 0 : lg_gamma (total + n_choices / 2.0) - lg_gamma (n_choices / 2.0);
}

double
plumb_code_choice_term (double count)
{
  return lg_gamma (count + 0.5) - LG_GAMMA_OF_HALF;
}

double
plumb_code_subset (double lg_all, double lg_chosen)
{
  double share;
  double chosen;

  if (isnan (lg_all) || isnan (lg_chosen))
    return NAN;
  if (lg_chosen >= lg_all)
    return 0;

  /* C(N, S) equals C(N, N - S), and the smaller of the two keeps the series below accurate. */
  share = exp2 (lg_chosen - lg_all);
  if (share > 0.5)
    {
      share = 1 - share;
      lg_chosen = lg_all + log2 (share);
    }
  chosen = exp2 (lg_chosen);

  if (lg_all < LG_SMALL_SET)
    return lg_gamma (exp2 (lg_all) + 1) - lg_gamma (exp2 (lg_all) - chosen + 1)
           - lg_gamma (chosen + 1);

  /* Stirling's series for N! / (N - S)!, in terms of S / N, which may be too small for a double. */
  share = MAX (share, G_MINDOUBLE);
  return chosen * lg_all - lg_gamma (chosen + 1)
         - (chosen * ((1 - share) * (log1p (-share) / share) + 1) + log1p (-share) / 2) / G_LN2;
}

static double
code_frequencies (const PlumbDfa *dfa)
{
  double bits = 0;

  for (guint32 state = 0; state < dfa->n_states; state++)
    {
      guint32 n_choices = plumb_dfa_get_degree (dfa, state) + (dfa->ends[state] > 0);

      if (n_choices < 2)
        continue;

      bits += plumb_code_state_term (plumb_dfa_get_visits (dfa, state), n_choices)
              - plumb_code_choice_term (dfa->ends[state]);
      for (guint32 i = dfa->first_edge[state]; i < dfa->first_edge[state + 1]; i++)
        bits -= plumb_code_choice_term (dfa->edges[i].count);
    }

  return bits;
}

double
plumb_code_length (const PlumbDfa *dfa,
                   guint32 n_symbols,
                   PlumbModelScore score,
                   PlumbSampleSize sample)
{
  double data =
      score == PLUMB_MODEL_SCORE_FREQUENCY
          ? code_frequencies (dfa)
          : plumb_code_subset (plumb_sentences_count (dfa, sample.max_length), sample.lg_sentences);

  return isfinite (data) ? plumb_code_model (dfa->n_states, n_symbols, dfa->n_edges) + data : NAN;
}
