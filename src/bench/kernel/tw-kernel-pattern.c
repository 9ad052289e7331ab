#include "bench/kernel/tw-kernel-pattern.h"

#include "bench/runner/tw-reference.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

#define GOOD_FIT 0.02 /* of the output, left unexplained */

/* The digits of an index are reversed. With a bit left over, it is the lowest or highest digit. */
typedef struct {
  guint digit_bits; /* 0 for the natural order */
  gboolean short_digit_is_lowest;
} Order;

static const Order orders[] = {{0, FALSE}, {1, FALSE}, {2, FALSE}, {2, TRUE},
                               {3, FALSE}, {3, TRUE},  {4, FALSE}, {4, TRUE}};

/* The output is `scale` times the right bins, changed in these ways. */
typedef struct {
  Order order;
  gboolean reorders_input; /* and not the output */
  gboolean is_mirrored;    /* bin N − k for k, as the opposite sign in the exponent gives */
  gboolean is_conjugate;
  double complex scale;
  double residual;
} Pattern;

static size_t reorder(size_t index, size_t size, Order order) {
  if (!order.digit_bits)
    return index;
  guint left = g_bit_storage(size) - 1;
  guint bits = order.short_digit_is_lowest ? left % order.digit_bits : 0;
  size_t reversed = 0;
  for (; left > 0; bits = MIN(left, order.digit_bits)) {
    reversed = reversed << bits | (index & (((size_t)1 << bits) - 1));
    index >>= bits;
    left -= bits;
  }
  return reversed;
}

/* Finds the scale by least squares. */
static gboolean fits(Pattern *pattern, size_t size, const double complex *bins,
                     const TwComplex *output) {
  double complex product = 0;
  double bins_energy = 0, output_energy = 0;
  for (size_t k = 0; k < size; k++) {
    size_t from = pattern->reorders_input ? k : reorder(k, size, pattern->order);
    double complex bin = bins[pattern->is_mirrored ? (size - from) % size : from];
    product += tw_kernel_widen(output[k]) * (pattern->is_conjugate ? bin : conj(bin));
    bins_energy += tw_kernel_power(bin);
    output_energy += tw_kernel_power(tw_kernel_widen(output[k]));
  }
  pattern->scale = product / bins_energy;
  pattern->residual = sqrt(fabs(1 - tw_kernel_power(product) / (bins_energy * output_energy)));
  return pattern->residual < GOOD_FIT;
}

static gboolean fits_with_a_sign(Pattern *pattern, size_t size, const double complex *bins,
                                 const TwComplex *output) {
  for (int signs = 0; signs < 4; signs++) {
    pattern->is_mirrored = signs % 2;
    pattern->is_conjugate = signs / 2;
    if (fits(pattern, size, bins, output))
      return TRUE;
  }
  return FALSE;
}

static gboolean find_pattern(size_t size, const TwComplex *input, const double complex *expected,
                             const TwComplex *output, Pattern *pattern) {
  size_t n_orders = tw_is_power_of_two(size) ? G_N_ELEMENTS(orders) : 1;
  for (size_t i = 0; i < n_orders; i++) {
    *pattern = (Pattern){.order = orders[i]};
    if (fits_with_a_sign(pattern, size, expected, output))
      return TRUE;
  }
  g_autoptr(TwReference) reference = tw_reference_new(size, NULL, NULL);
  g_autofree double complex *bins = g_new(double complex, size);
  for (size_t i = 1; reference && i < n_orders; i++) {
    for (size_t j = 0; j < size; j++)
      bins[j] = tw_kernel_widen(input[reorder(j, size, orders[i])]);
    tw_reference_transform(reference, bins, NULL);
    *pattern = (Pattern){.order = orders[i], .reorders_input = TRUE};
    if (fits_with_a_sign(pattern, size, bins, output))
      return TRUE;
  }
  return FALSE;
}

static void explain_order(const Pattern *pattern, TwKernelResult *result) {
  guint bits = pattern->order.digit_bits;
  if (bits == 1 && pattern->reorders_input)
    tw_kernel_result_say(result, _("This is the DFT of the input in bit-reversed order. These "
                                   "butterflies need the points reordered first: load point j into "
                                   "the place whose bits are j’s backwards."));
  else if (bits == 1)
    tw_kernel_result_say(result, _("The bins are in bit-reversed order. Store each in the place "
                                   "whose bits are its own backwards."));
  else if (bits && pattern->reorders_input)
    tw_kernel_result_say(result,
                         _("This is the DFT of the input with the base-%u digits of each index "
                           "reversed. Reorder the points first."),
                         1U << bits);
  else if (bits)
    tw_kernel_result_say(result,
                         _("The bins are in digit-reversed order. Store each in the place whose "
                           "base-%u digits are its own backwards."),
                         1U << bits);
}

static void explain_scale(double complex scale, size_t size, TwKernelResult *result) {
  const struct {
    double value;
    const char *name;
  } known[] = {{1.0 / size, "1/N"}, {1 / sqrt(size), "1/√N"}, {2.0 / size, "2/N"}, {size, "N"}};
  g_autofree char *factor = fabs(cimag(scale)) < 1e-3 * cabs(scale)
                                ? g_strdup_printf("%.6g", creal(scale))
                                : g_strdup_printf("%.4f%+.4fi", creal(scale), cimag(scale));
  const char *name = factor;
  for (size_t i = G_N_ELEMENTS(known); i-- > 0;)
    if (cabs(scale / known[i].value - 1) < 1e-3)
      name = known[i].name;
  tw_kernel_result_say(
      result, _("Every bin is multiplied by %s. The forward DFT is a plain sum, with no factor."),
      name);
}

static gboolean explain_fit(const Pattern *pattern, size_t size, TwKernelResult *result) {
  gboolean is_scaled =
      cabs(pattern->scale - 1) > MAX(10 * pattern->residual, tw_kernel_tolerance(size) / 2);
  gboolean is_conjugated = pattern->is_mirrored || pattern->is_conjugate;
  guint bits = pattern->order.digit_bits;
  if (!bits && !is_conjugated && !is_scaled)
    return FALSE;
  tw_kernel_result_judge(result, TW_VERDICT_WRONG,
                         bits == 1       ? TW_DIAGNOSIS_BIT_REVERSED
                         : bits          ? TW_DIAGNOSIS_DIGIT_REVERSED
                         : is_conjugated ? TW_DIAGNOSIS_CONJUGATED
                                         : TW_DIAGNOSIS_SCALED);
  explain_order(pattern, result);
  if (pattern->is_mirrored)
    tw_kernel_result_say(result, _("Bins k and N − k have changed places, as in the inverse "
                                   "transform: the twiddle factors turn the wrong way. They are "
                                   "exp(−2πik/N), with a minus."));
  if (pattern->is_conjugate)
    tw_kernel_result_say(result, _("The imaginary parts have the wrong sign."));
  if (is_scaled)
    explain_scale(pattern->scale, size, result);
  return TRUE;
}

static gboolean explain_permutation(size_t size, const gint32 *holds, TwKernelResult *result) {
  g_autofree gboolean *is_held = g_new0(gboolean, size);
  size_t first_moved = size;
  for (size_t k = size; k-- > 0;) {
    if (holds[k] < 0 || is_held[holds[k]])
      return FALSE;
    is_held[holds[k]] = TRUE;
    first_moved = (size_t)holds[k] == k ? first_moved : k;
  }
  if (first_moved == size)
    return FALSE;
  tw_kernel_result_judge(result, TW_VERDICT_WRONG, TW_DIAGNOSIS_PERMUTED);
  tw_kernel_result_say(result,
                       _("The values are right and their order is not: output %zu holds bin %d. "
                         "Check the index at which each is stored."),
                       first_moved, holds[first_moved]);
  return TRUE;
}

gboolean tw_kernel_explain_pattern(size_t size, const TwComplex *input,
                                   const double complex *expected, const TwComplex *output,
                                   const gint32 *holds, TwKernelResult *result) {
  Pattern pattern;
  return find_pattern(size, input, expected, output, &pattern)
             ? explain_fit(&pattern, size, result)
             : explain_permutation(size, holds, result);
}

static int compare_real_parts(gconstpointer a, gconstpointer b, gpointer bins) {
  double first = creal(((const double complex *)bins)[*(const gint32 *)a]);
  double second = creal(((const double complex *)bins)[*(const gint32 *)b]);
  return (first > second) - (first < second);
}

gint32 *tw_kernel_match_bins(size_t size, const double complex *expected, const TwComplex *output,
                             double slack) {
  gint32 *holds = g_new(gint32, size);
  g_autofree gint32 *sorted = g_new(gint32, size);
  for (size_t k = 0; k < size; k++)
    sorted[k] = (gint32)k;
  qsort_r(sorted, size, sizeof *sorted, compare_real_parts, (gpointer)expected);

  for (size_t k = 0; k < size; k++) {
    size_t low = 0;
    for (size_t high = size; low < high;) {
      size_t middle = (low + high) / 2;
      if (creal(expected[sorted[middle]]) < output[k].re - slack)
        low = middle + 1;
      else
        high = middle;
    }
    holds[k] = -1;
    double nearest = slack * slack;
    for (; low < size && creal(expected[sorted[low]]) <= output[k].re + slack; low++) {
      double distance = tw_kernel_power(expected[sorted[low]] - tw_kernel_widen(output[k]));
      if (distance <= nearest) {
        nearest = distance;
        holds[k] = sorted[low];
      }
    }
  }
  return holds;
}
