#include "learn/tw-exercise.h"
#include "learn/tw-pen-text.h"
#include "learn/tw-sketch.h"

#include <glib/gi18n.h>

enum {
  THREADS = 32,
  PIECE = 4, /* complex floats in 32 bytes */
  MAX_STRIDE = 6
};

typedef struct {
  double stride;
} State;

static const TwControl stride = {TW_CONTROL("stride", N_("Stride"), stride), .min = 1,
                                 .max = MAX_STRIDE, .step = 1, .speed = 0.7};

static int count_pieces(int apart) {
  int count = 1;
  for (int thread = 1; thread < THREADS; thread++)
    count += thread * apart / PIECE != (thread - 1) * apart / PIECE;
  return count;
}

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  const State *state = context->state;
  TwSketch *sketch = g_new0(TwSketch, 1);
  int apart = state->stride, span = THREADS * MAX(apart, 2);
  TwPanel *memory = tw_sketch_add_panel(
      sketch, .x = {.min = -1, .max = span, .style = TW_TICKS_WHOLE, .title = _("Place in memory")},
      .y = {.min = -0.4, .max = 4.4, .style = TW_TICKS_NONE});
  TwSeries *reads = tw_panel_add_series(memory, .mark = TW_MARK_LINES, .is_grey = TRUE,
                                        .is_faint = TRUE),
           *threads = tw_panel_add_series(memory, .mark = TW_MARK_DOTS, .is_grey = TRUE,
                                          .label = N_("● threads"));
  TwSeries *used = tw_panel_add_series(memory, .mark = TW_MARK_BARS, .hue = TW_SIGNAL_HUE,
                                       .label = N_("wanted")),
           *wasted = tw_panel_add_series(memory, .mark = TW_MARK_BARS, .hue = TW_WRONG_HUE,
                                         .label = N_("fetched in vain"), .idea = 2);
  for (int thread = 0; thread < THREADS; thread++) {
    double x = (thread + 0.5) * span / THREADS - 0.5;
    tw_series_add(threads, x, 4);
    tw_series_join(reads, x + 4 * I, thread * apart + I);
    tw_series_add(used, thread * apart, 1);
  }
  for (int place = 0; place < THREADS * apart; place++) {
    int first = place / PIECE * PIECE, next_wanted = (first + apart - 1) / apart * apart;
    if (place % apart && next_wanted < MIN(first + PIECE, THREADS * apart))
      tw_series_add(wasted, place, 1);
  }

  TwSeries *borders =
      tw_panel_add_series(memory, .mark = TW_MARK_LINES, .is_grey = TRUE, .idea = 2);
  for (int first = 0; first < span; first += PIECE)
    tw_series_join(borders, first - 0.35 - 0.2 * I, first + PIECE - 0.65 - 0.2 * I);

  TwPanel *cost = tw_sketch_add_panel(
      sketch,
      .x = {.min = 0.4, .max = MAX_STRIDE + 0.6, .style = TW_TICKS_WHOLE, .title = _("Stride")},
      .y = {.max = 1.1 * THREADS}, .idea = 3, .dragged = &stride);
  TwSeries *all = tw_panel_add_series(cost, .mark = TW_MARK_BARS, .hue = TW_RESULT_HUE,
                                      .is_faint = TRUE, .label = N_("Pieces fetched"));
  for (int each = 1; each <= MAX_STRIDE; each++)
    tw_series_add(all, each, count_pieces(each));
  tw_series_add(tw_panel_add_series(cost, .mark = TW_MARK_BARS, .hue = TW_RESULT_HUE), apart,
                count_pieces(apart));
  sketch->reading = (double)(used->points->len + wasted->points->len) / PIECE;
  sketch->summary =
      tw_text_format(_("The threads fetch %.0f pieces, and use %.0f%% of what they fetch."),
                     sketch->reading, 100 * THREADS / (PIECE * sketch->reading));
  return sketch;
}

static TwProblem pose_coalescing(int variant) {
  static const int strides[] = {3, 5, 6};
  int apart = strides[variant];
  return (TwProblem){.numbers = {apart, 8 * apart},
                     .given = {{"stride", apart}},
                     .answer = MIN(8 * apart, 32),
                     .mistake = apart < 4 ? 32 : 8 * apart};
}

static const TwExercise coalescing_exercise = {
    .question = N_("32 threads each read one value, with a stride of $1. A piece holds 4 values. "
                   "How many pieces are fetched?"),
    .hint =
        N_("Threads that read from the same piece share it, and no thread needs more than one."),
    .solution =
        N_("The values lie within 32 × $1 / 4 = $2 pieces, and 32 threads need 32 at most: $0."),
    .n_variants = 3,
    .pose = pose_coalescing,
    .measure = tw_exercise_read_sketch,
    .tolerance = 0.01,
};

const TwScene tw_coalescing_scene = {
    .name = "coalescing",
    .title = N_("Reading Together"),
    TW_SCENE_IDEAS(
        N_("A fast {kernel} is careful with memory. Here 32 {threads|thread} each read one value "
           "at the same moment. The {stride} is the distance between their values."),
        N_("Memory comes only in whole pieces, here of 4 values, each underlined. With a stride of "
           "2, half of what is fetched is not wanted. Step forward to widen it."),
        N_("When neighbouring threads read neighbouring values, the reads are coalesced and "
           "nothing is wasted. So a good kernel reads in order, and reorders in shared memory.")),
    TW_SCENE_CUES({2, {"stride", 2}}),
    .exercise = &coalescing_exercise,
    TW_SCENE_STATE(.stride = 1),
    TW_SCENE_CONTROLS(&stride),
    TW_SCENE_SKETCH(compute),
    .ignores_choice = TRUE,
};
