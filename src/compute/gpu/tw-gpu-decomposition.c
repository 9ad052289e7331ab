#include "compute/gpu/tw-gpu-decomposition.h"

#include <math.h>

enum {
  MAX_RADIX = 32,
  MAX_POINTS = 40,       /* more than a radix only where nothing else fits */
  MAX_HALVED_STAGES = 3, /* with more, two light passes are faster */
  MAX_FOLDS = 6,         /* likewise */
  MAX_LARGE_FOLDS = 8,   /* where a block has LARGE_LOCAL_BYTES */
  LARGE_LOCAL_BYTES = 128 << 10,
  FOLD_COST = 4,     /* of loading a point once more */
  EXCHANGE_COST = 6, /* of a stage, where one level of butterflies costs 1 */

  /* What a compute unit has, on most GPUs of the last ten years. */
  UNIT_REGISTERS = 65536,
  UNIT_ITEMS = 1024,
  UNIT_BLOCKS = 16,
  UNIT_WARPS = 4,
  WARP_ITEMS = 32,
  BANKS = 16,        /* points that local memory serves at once */
  LINE_POINTS = 16,  /* in a line of the cache */
  SECTOR_POINTS = 4, /* in the least that memory delivers */

  LEAST_SPARE_REGISTERS = 16, /* for a work-item, besides its points */
  GOOD_SPARE_REGISTERS = 32,
  GOOD_BLOCK_ITEMS = 64,
  SMALL_BLOCK_ITEMS = 128, /* a unit holds several such blocks even if they use many registers */
  GOOD_TILE_POINTS = 8192, /* two such blocks share a unit, so one computes while the other loads */
};

typedef struct {
  const TwGpuLimits *limits;
  TwInput input;
  size_t n_ffts; /* FFTs in a block; 0 if the pass is a whole transform, and may choose */
  TwGpuPass best;
  double best_cost;
} Search;

size_t tw_gpu_inner_factor(size_t radix) {
  static const size_t factors[] = {1, 2, 3, 4, 5, 7, 8, 11, 13};
  for (size_t inner = 0; inner < G_N_ELEMENTS(factors); inner++)
    for (size_t outer = 0; outer <= inner; outer++)
      if (factors[inner] * factors[outer] == radix)
        return factors[inner];
  return 0;
}

static size_t points_in_stage(const TwGpuPass *pass, size_t radix) {
  return tw_divide_up(pass->length / radix, pass->items) * radix;
}

/* Pads the tile so that neighbouring work-items use different banks of local memory. They take
 * neighbouring FFTs if `is_across`, and otherwise neighbouring points of one. */
static void lay_out_tile(TwGpuPass *pass, gboolean is_across, size_t gap) {
  size_t stagger = is_across ? MAX(BANKS / pass->n_ffts, 1) : MIN(pass->items, BANKS) % BANKS;
  pass->gap = gap;
  pass->pitch = pass->length + gap * (pass->length / pass->radices[0]);
  while (pass->n_ffts > 1 && pass->pitch % BANKS != stagger)
    pass->pitch++;
}

static size_t round_up(size_t n, size_t step) {
  return tw_divide_up(n, step) * step;
}

/* How many blocks a compute unit has the registers and work-items for. */
static size_t count_resident(const Search *search, const TwGpuPass *pass) {
  size_t point_registers = 2 + (search->input == TW_INPUT_REAL_FRAMES) + pass->keeps_window;
  size_t registers = point_registers * pass->points + GOOD_SPARE_REGISTERS;
  size_t n_items = MIN(UNIT_REGISTERS / registers, UNIT_ITEMS);
  size_t n_blocks = n_items / round_up(pass->items * pass->n_ffts, WARP_ITEMS);
  return CLAMP(n_blocks, 1, UNIT_BLOCKS);
}

/* Completes a pass whose radices and items are set. Returns whether the device can run it. */
static gboolean fit(const Search *search, TwGpuPass *pass) {
  const TwGpuLimits *limits = search->limits;
  pass->points = 0;
  for (size_t s = 0; s < pass->n_stages; s++)
    pass->points = MAX(pass->points, points_in_stage(pass, pass->radices[s]));
  size_t good_ffts = MIN(GOOD_BLOCK_ITEMS, limits->block_items) / pass->items;
  size_t ffts_that_fit = limits->local_bytes / sizeof(TwComplex) / (2 * pass->length + BANKS);
  pass->n_ffts = search->n_ffts ?: MAX(MIN(good_ffts, ffts_that_fit), 1);

  lay_out_tile(pass, search->n_ffts > 0, pass->radices[0] % 2 == 0);
  if (tw_gpu_pass_local_bytes(pass) > limits->local_bytes && pass->n_ffts == 1)
    lay_out_tile(pass, FALSE, 0);
  size_t block_items = pass->items * pass->n_ffts;
  pass->keeps_window = search->input == TW_INPUT_REAL_FRAMES && block_items <= SMALL_BLOCK_ITEMS;
  pass->resident = count_resident(search, pass);

  size_t registers = 2 * pass->points + LEAST_SPARE_REGISTERS;
  return pass->points <= MAX_POINTS && block_items <= limits->block_items &&
         round_up(block_items, UNIT_WARPS * WARP_ITEMS) * registers <= UNIT_REGISTERS &&
         tw_gpu_pass_local_bytes(pass) <= limits->local_bytes;
}

/* Idle work-items cost as much as busy ones. The exponent breaks ties in favour of radices of
 * similar size. The last factor then prefers few points for each work-item, which measured faster,
 * except for real frames at a large power of two. */
static double cost_of(const Search *search, const TwGpuPass *pass) {
  double cost = 0;
  for (size_t s = 0; s < pass->n_stages; s++)
    cost += pass->items * points_in_stage(pass, pass->radices[s]) *
            (EXCHANGE_COST + pow(log2(pass->radices[s]), 1.05));
  if (pass->points > MAX_RADIX)
    return 1.25 * cost;
  gboolean likes_many = search->input == TW_INPUT_REAL_FRAMES && tw_is_power_of_two(pass->length) &&
                        pass->length >= MAX_RADIX * WARP_ITEMS;
  return cost * (1 + (likes_many ? -0.002 : 0.005) * pass->points);
}

/* Tries each number of work-items that gives one of them a whole number of some stage's
 * butterflies. */
static void try_items(Search *search, TwGpuPass pass) {
  for (size_t s = 0; s < pass.n_stages; s++)
    for (size_t each = 1; each * pass.radices[s] <= MAX_POINTS; each++) {
      pass.items = tw_divide_up(pass.length / pass.radices[s], each);
      if (fit(search, &pass) && cost_of(search, &pass) < search->best_cost) {
        search->best = pass;
        search->best_cost = cost_of(search, &pass);
      }
    }
}

/* Tries every way to make up `rest` from radices, in falling order. */
static void try_radices(Search *search, TwGpuPass pass, size_t rest, size_t largest) {
  if (rest == 1 && pass.n_stages > 0) {
    try_items(search, pass);
    return;
  }
  size_t stage = pass.n_stages++, smallest = rest > 1 ? 2 : 1;
  for (size_t radix = largest; stage < TW_GPU_MAX_STAGES && radix >= smallest; radix--)
    if (rest % radix == 0 && tw_gpu_inner_factor(radix)) {
      pass.radices[stage] = radix;
      try_radices(search, pass, rest / radix, radix);
    }
}

/* Returns the pass's cost, which is infinite if no block holds it. */
static double choose_pass(const TwGpuLimits *limits, TwInput input, size_t length, size_t n_ffts,
                          TwGpuPass *pass) {
  Search search = {.limits = limits, .input = input, .n_ffts = n_ffts, .best_cost = INFINITY};
  /* Even a short transform gets several work-items, so that neighbours read neighbouring points. */
  size_t largest = n_ffts ? MAX_RADIX : length <= 13 ? length : CLAMP(length / 4, 13, MAX_RADIX);
  if (length * MAX(n_ffts, 1) * sizeof(TwComplex) <= limits->local_bytes)
    try_radices(&search, (TwGpuPass){.length = length}, length, largest);
  *pass = search.best;
  return search.best_cost;
}

/* A pass over columns. A block takes enough of them to read a whole cache line from each row if
 * that fits, and at least a sector. If the columns are short, it takes more. */
static gboolean choose_column_pass(const TwGpuLimits *limits, size_t length, TwGpuPass *pass) {
  size_t n_ffts = 2 * LINE_POINTS;
  while (n_ffts > LINE_POINTS / 2 && n_ffts * length > GOOD_TILE_POINTS)
    n_ffts /= 2;
  for (; n_ffts >= SECTOR_POINTS; n_ffts /= 2)
    if (isfinite(choose_pass(limits, TW_INPUT_COMPLEX, length, n_ffts, pass)))
      return TRUE;
  return FALSE;
}

/* Splits `length` into passes of similar length. Later passes write contiguous pieces as long as
 * the first pass, so its length is a whole number of cache lines if it can be. */
static gboolean split(const TwGpuLimits *limits, size_t length, size_t n_passes,
                      TwGpuPass *passes) {
  if (n_passes == 1)
    return choose_column_pass(limits, length, passes);
  double even = pow(length, 1.0 / n_passes);
  for (size_t step = LINE_POINTS; step >= 1; step /= 2) {
    size_t longest = MIN(length / 2.0, (step > 1 ? 2 : MAX_RADIX) * even);
    for (size_t first = round_up(ceil(0.9 * even), step); first <= longest; first += step)
      if (length % first == 0 && choose_column_pass(limits, first, passes) &&
          split(limits, length / first, n_passes - 1, passes + 1))
        return TRUE;
  }
  return FALSE;
}

/* Whether a block has the registers for its totals too. Otherwise they spill to memory. */
static gboolean holds_totals(const TwGpuPass *pass) {
  size_t registers = 3 * pass->points + LEAST_SPARE_REGISTERS;
  return round_up(pass->items, UNIT_WARPS * WARP_ITEMS) * registers <= UNIT_REGISTERS;
}

static gboolean choose_folds(const TwGpuLimits *limits, TwGpuDecomposition *decomposition) {
  double best_cost = INFINITY;
  size_t most = limits->local_bytes >= LARGE_LOCAL_BYTES ? MAX_LARGE_FOLDS : MAX_FOLDS;
  for (size_t n_folds = 2; n_folds <= most; n_folds++) {
    size_t length = decomposition->length / n_folds;
    TwGpuPass pass;
    if (length * n_folds != decomposition->length)
      continue;
    double cost = n_folds * (choose_pass(limits, TW_INPUT_REAL_FRAMES, length, 0, &pass) +
                             (double)FOLD_COST * decomposition->length);
    if (cost < best_cost && pass.n_ffts == 1 && holds_totals(&pass)) {
      best_cost = cost;
      decomposition->n_folds = n_folds;
      decomposition->passes[0] = pass;
    }
  }
  return decomposition->n_folds > 0;
}

static TwGpuDecomposition choose_smooth(const TwGpuLimits *limits, size_t length, TwInput input,
                                        gboolean may_fold) {
  TwGpuDecomposition decomposition = {.length = length, .n_passes = 1};
  if (isfinite(choose_pass(limits, input, length, 0, decomposition.passes)) ||
      (may_fold && choose_folds(limits, &decomposition)))
    return decomposition;
  decomposition.is_halved =
      length % 2 == 0 &&
      isfinite(choose_pass(limits, TW_INPUT_COMPLEX, length / 2, 0, decomposition.passes)) &&
      decomposition.passes[0].n_ffts == 1 && decomposition.passes[0].n_stages <= MAX_HALVED_STAGES;
  if (decomposition.is_halved)
    return decomposition;
  for (decomposition.n_passes = 2; decomposition.n_passes <= TW_GPU_MAX_PASSES;
       decomposition.n_passes++)
    if (split(limits, length, decomposition.n_passes, decomposition.passes))
      return decomposition;
  g_assert_not_reached(); /* the least limits that a device may have allow every size */
}

/* At least 2·size − 1, rounded up coarsely so that many sizes use the same compiled kernels. */
static size_t convolution_length(size_t size) {
  size_t least = 2 * size - 1, step = 1;
  while (8 * step < least)
    step *= 2;
  return round_up(least, step);
}

/* Makes the last radix equal the first, if it can. The first FFT of a convolution then leaves each
 * point in the register where the second needs it, which saves an exchange. */
static void match_ends(TwGpuPass *pass) {
  size_t last = pass->n_stages - 1;
  if (last > 1 && pass->radices[1] == pass->radices[0]) {
    pass->radices[1] = pass->radices[last];
    pass->radices[last] = pass->radices[0];
  }
}

TwGpuDecomposition tw_gpu_decompose(const TwGpuLimits *limits, size_t size, TwInput input) {
  if (tw_is_smooth(size))
    return choose_smooth(limits, size, input, input == TW_INPUT_REAL_FRAMES);
  TwGpuDecomposition decomposition = choose_smooth(limits, convolution_length(size), input, FALSE);
  match_ends(decomposition.passes);
  return decomposition;
}
