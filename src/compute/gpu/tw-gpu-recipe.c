#include "compute/gpu/tw-gpu-recipe.h"

#include <math.h>

enum {
  MAX_POINTS = 32,
  UNIT_REGISTERS = 65536,
  UNIT_ITEMS = 1024,    /* the fewest that a compute unit holds */
  UNIT_BLOCKS = 16,     /* likewise */
  SPARE_REGISTERS = 32, /* what a work-item needs besides its points */
  GOOD_BLOCK_ITEMS = 128,
  BANKS = 16,       /* points that local memory serves at once */
  LINE_POINTS = 16, /* in a line of the cache */
  EXCHANGE_COST = 6,
};

typedef struct {
  const TwGpuLimits *limits;
  TwOutput output;
  size_t lanes; /* 0 if the pass is a whole transform, and may choose */
  TwGpuPass best;
  double best_cost;
} Search;

size_t tw_gpu_inner_leaf(size_t radix) {
  static const size_t leaves[] = {1, 2, 3, 4, 5, 7, 8, 11, 13};
  for (size_t inner = 0; inner < G_N_ELEMENTS(leaves); inner++)
    for (size_t outer = 0; outer <= inner; outer++)
      if (leaves[inner] * leaves[outer] == radix)
        return leaves[inner];
  return 0;
}

static gboolean is_smooth(size_t n) {
  for (size_t factor = 2; factor <= 13; factor++)
    while (n % factor == 0)
      n /= factor;
  return n == 1;
}

static size_t points_in_stage(const TwGpuPass *pass, size_t radix) {
  return tw_divide_up(pass->length / radix, pass->items) * radix;
}

/* Work-items that run together must fall on different banks, whichever way they are placed. */
static void lay_out_tile(TwGpuPass *pass, gboolean is_across, size_t gap) {
  size_t stagger = is_across ? MAX(BANKS / pass->lanes, 1) : MIN(pass->items, BANKS) % BANKS;
  pass->gap = gap;
  pass->pitch = pass->length + gap * (pass->length / pass->radices[0]);
  while (pass->lanes > 1 && pass->pitch % BANKS != stagger)
    pass->pitch++;
}

/* Completes a pass whose radices and items are set. Returns whether the device can run it. */
static gboolean fit(const Search *search, TwGpuPass *pass) {
  const TwGpuLimits *limits = search->limits;
  pass->points = 0;
  for (size_t s = 0; s < pass->n_stages; s++)
    pass->points = MAX(pass->points, points_in_stage(pass, pass->radices[s]));
  size_t good_items = MIN(GOOD_BLOCK_ITEMS, limits->block_items);
  size_t good_lanes =
      MIN(good_items / pass->items, limits->local_bytes / 16 / (pass->length + BANKS));
  pass->lanes = search->lanes ?: MAX(good_lanes, 1);

  lay_out_tile(pass, search->lanes > 0, pass->radices[0] % 2 == 0);
  if (tw_gpu_pass_local_bytes(pass) > limits->local_bytes && pass->lanes == 1)
    lay_out_tile(pass, FALSE, 0);

  size_t block_items = pass->items * pass->lanes;
  size_t registers = (search->output == TW_OUTPUT_COMPLEX ? 2 : 3) * pass->points + SPARE_REGISTERS;
  size_t resident =
      MIN(UNIT_REGISTERS / registers, UNIT_ITEMS) / (tw_divide_up(block_items, 32) * 32);
  resident = MIN(resident, limits->local_bytes / tw_gpu_pass_local_bytes(pass));
  pass->resident = CLAMP(resident, 1, UNIT_BLOCKS);
  pass->derive_from = 8192;
  return pass->points <= MAX_POINTS && block_items <= limits->block_items &&
         block_items * (2 * pass->points + SPARE_REGISTERS) <= UNIT_REGISTERS &&
         tw_gpu_pass_local_bytes(pass) <= limits->local_bytes;
}

/* Idle work-items cost as much as busy ones. Fewer points each break a tie. */
static double cost_of(const TwGpuPass *pass) {
  double cost = 0;
  for (size_t s = 0; s < pass->n_stages; s++)
    cost += pass->items * points_in_stage(pass, pass->radices[s]) *
            (EXCHANGE_COST + log2(pass->radices[s]));
  return cost * (1 + 0.005 * pass->points);
}

static void try_items(Search *search, TwGpuPass pass) {
  for (size_t s = 0; s < pass.n_stages; s++)
    for (size_t each = 1; each * pass.radices[s] <= MAX_POINTS; each++) {
      pass.items = tw_divide_up(pass.length / pass.radices[s], each);
      if (fit(search, &pass) && cost_of(&pass) < search->best_cost) {
        search->best = pass;
        search->best_cost = cost_of(&pass);
      }
    }
}

/* Tries every way to make up `rest` from radices, in falling order. */
static void try_radices(Search *search, TwGpuPass pass, size_t rest, size_t largest) {
  if (rest == 1 && pass.n_stages > 0) {
    try_items(search, pass);
    return;
  }
  size_t stage = pass.n_stages++;
  for (size_t radix = largest; stage < TW_GPU_MAX_STAGES && radix >= MIN(rest, 2); radix--)
    if (rest % radix == 0 && tw_gpu_inner_leaf(radix)) {
      pass.radices[stage] = radix;
      try_radices(search, pass, rest / radix, radix);
    }
}

/* Returns the pass's cost, which is infinite if no block holds it. */
static double choose_pass(const TwGpuLimits *limits, TwOutput output, size_t length, size_t lanes,
                          TwGpuPass *pass) {
  Search search = {limits, output, lanes, .best_cost = INFINITY};
  /* A short row is still shared among work-items, so that neighbours read neighbouring points. */
  size_t largest = lanes ? MAX_POINTS : length <= 13 ? length : CLAMP(length / 4, 13, MAX_POINTS);
  if (length * MAX(lanes, 1) * sizeof(TwComplex) <= limits->local_bytes)
    try_radices(&search, (TwGpuPass){.length = length}, length, largest);
  *pass = search.best;
  return search.best_cost;
}

/* As many columns as fill a line of the cache, or half as many if they are long. */
static gboolean choose_column_pass(const TwGpuLimits *limits, size_t length, TwGpuPass *pass) {
  for (size_t lanes = length <= 512 ? LINE_POINTS : LINE_POINTS / 2; lanes >= LINE_POINTS / 2;
       lanes /= 2)
    if (isfinite(choose_pass(limits, TW_OUTPUT_COMPLEX, length, lanes, pass)))
      return TRUE;
  return FALSE;
}

/* Splits `length` into passes that are as even as the device allows. */
static gboolean split(const TwGpuLimits *limits, size_t length, size_t n_passes,
                      TwGpuPass *passes) {
  if (n_passes == 1)
    return choose_column_pass(limits, length, passes);
  size_t longest = MIN(length / 2, limits->local_bytes / sizeof(TwComplex) / (LINE_POINTS / 2));
  for (size_t first = ceil(pow(length, 1.0 / n_passes) - 1e-6); first <= longest; first++)
    if (length % first == 0 && choose_column_pass(limits, first, passes) &&
        split(limits, length / first, n_passes - 1, passes + 1))
      return TRUE;
  return FALSE;
}

static TwGpuRecipe choose_smooth(const TwGpuLimits *limits, size_t length, TwOutput output) {
  TwGpuRecipe recipe = {.length = length, .n_passes = 1};
  if (isfinite(choose_pass(limits, output, length, 0, recipe.passes)))
    return recipe;
  for (recipe.n_passes = 2; recipe.n_passes <= TW_GPU_MAX_PASSES; recipe.n_passes++)
    if (split(limits, length, recipe.n_passes, recipe.passes))
      return recipe;
  g_assert_not_reached(); /* the least limits that a device may have allow every size */
}

/* Only a few lengths serve, so that many sizes share their compiled kernels. */
static size_t convolution_length(size_t size) {
  size_t least = 2 * size - 1, step = (size_t)1 << (g_bit_storage(least) - 3);
  return tw_divide_up(least, step) * step;
}

TwGpuRecipe tw_gpu_recipe_choose(const TwGpuLimits *limits, size_t size, TwOutput output) {
  return choose_smooth(limits, is_smooth(size) ? size : convolution_length(size), output);
}
