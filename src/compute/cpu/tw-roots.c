#include "compute/cpu/tw-roots.h"

#include "base/tw-memory.h"
#include "compute/cpu/tw-ranges.h"

#include <math.h>

/* Whole quarter turns are taken out in integers, so that they are exact. */
static TwRoot compute_root(size_t power, size_t n) {
  double angle = G_PI_2 * (double)(4 * power % n) / (double)n;
  TwRoot root = {cos(angle), -sin(angle)};
  for (size_t quarters = 4 * power / n; quarters > 0; quarters--)
    root = (TwRoot){root.im, -root.re};
  return root;
}

TwRoots *tw_roots_new(size_t n, GError **error) {
  unsigned fine_bits = g_bit_storage(n) / 2;
  size_t n_fine = (size_t)1 << fine_bits, n_coarse = tw_divide_up(n, n_fine);
  TwRoots *roots = tw_alloc(1, sizeof *roots + (n_fine + n_coarse) * sizeof(TwRoot), error);
  if (!roots)
    return NULL;
  TwRoot *coarse = roots->fine + n_fine;
  for (size_t i = 0; i < n_fine; i++)
    roots->fine[i] = compute_root(i, n);
  for (size_t i = 0; i < n_coarse; i++)
    coarse[i] = compute_root(i * n_fine, n);
  roots->fine_bits = fine_bits;
  roots->coarse = coarse;
  return roots;
}

typedef struct {
  const TwRoots *roots;
  gboolean inverse;
  TwComplex *table;
} Tabulation;

static void tabulate(TwRange range, gpointer data) {
  const Tabulation *job = data;
  for (size_t power = range.first; power < range.end; power++) {
    TwComplex root = tw_roots_get(job->roots, power);
    job->table[power] = (TwComplex){root.re, job->inverse ? -root.im : root.im};
  }
}

TwComplex *tw_roots_tabulate(const TwPlanSpec *spec, size_t count, const TwRun *run,
                             GError **error) {
  g_autofree TwRoots *roots = tw_roots_new(spec->size, error);
  TwComplex *table = roots ? tw_new(TwComplex, count, error) : NULL;
  if (table)
    tw_for_each_range(run, count, TW_RANGE_STEPS, tabulate,
                      &(Tabulation){.roots = roots, .inverse = spec->inverse, .table = table});
  return table;
}
