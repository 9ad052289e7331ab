#include "learn/tw-exercise.h"
#include "learn/tw-pen-text.h"
#include "learn/tw-sketch.h"

#include <glib/gi18n.h>

enum {
  SIZE = 4096,
  STAGES = 12,
  MEGABYTES = 32
};

/* Round figures for a GPU and its link to the host, in megabytes a millisecond. */
#define MEMORY_SPEED 1000.0
#define LINK_SPEED 25.0

typedef struct {
  double stages, batches;
} State;

static const TwControl stages = {TW_CONTROL("stages", N_("Stages a launch"), stages), .min = 1,
                                 .max = STAGES, .step = 1, .speed = 1.5};
static const TwControl batches = {TW_CONTROL("uses", N_("Transforms a transfer"), batches),
                                  .min = 1, .max = 20, .step = 1};

static void prepare_signal(const TwSceneContext *context, TwSignalSpec *spec) {
  spec->size = SIZE;
}

/* Each launch reads all the data and writes it back. */
static double count_megabytes(int stages_a_launch) {
  return 2 * MEGABYTES * ceil((double)STAGES / stages_a_launch);
}

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  const State *state = context->state;
  TwSketch *sketch = g_new0(TwSketch, 1);
  int together = state->stages;
  TwAxis x = {.min = 0.4, .max = STAGES + 0.6, .style = TW_TICKS_WHOLE, .title = _("Stage")};
  TwPanel *path = tw_sketch_add_panel(sketch, .x = x, .y = {.max = 1.2, .style = TW_TICKS_NONE});
  TwSeries *shared = tw_panel_add_series(path, .mark = TW_MARK_LINES, .hue = TW_SIGNAL_HUE,
                                         .label = N_("Stages of one launch")),
           *trips = tw_panel_add_series(path, .mark = TW_MARK_ARROWS, .hue = TW_WRONG_HUE,
                                        .label = N_("to and from global memory"));
  for (int first = 1; first <= STAGES; first += together) {
    double left = first - 0.3, right = MIN(first + together - 1, STAGES) + 0.3;
    tw_series_join(trips, left, left + I);
    tw_series_join(shared, left + I, right + I);
    tw_series_join(trips, right + I, right);
    sketch->reading += 2 * MEGABYTES;
  }

  x.title = _("Stages a launch");
  double transfers = 2 * MEGABYTES / LINK_SPEED / state->batches;
  TwPanel *cost = tw_sketch_add_panel(
      sketch, .x = x,
      .y = {.max = 1.1 * (count_megabytes(1) / MEMORY_SPEED + transfers), .title = "ms"}, .idea = 2,
      .dragged = &stages);
  TwSeries *whole =
               tw_panel_add_series(cost, .mark = TW_MARK_BARS, .hue = TW_WRONG_HUE,
                                   .label = N_("With the transfers"), .idea = 3, .is_faint = TRUE),
           *kernels = tw_panel_add_series(cost, .mark = TW_MARK_BARS, .hue = TW_RESULT_HUE,
                                          .label = N_("Kernels"));
  for (int each = 1; each <= STAGES; each++) {
    tw_series_add(kernels, each, count_megabytes(each) / MEMORY_SPEED);
    tw_series_add(whole, each, count_megabytes(each) / MEMORY_SPEED + transfers);
  }
  tw_series_add(tw_panel_add_series(cost, .mark = TW_MARK_MARKER, .is_grey = TRUE), together, 0);
  sketch->summary = tw_text_format(
      _("In this model the kernels move %.0f MB in %.2f ms, and the transfers add %.2f ms."),
      sketch->reading, sketch->reading / MEMORY_SPEED, transfers);
  return sketch;
}

static TwProblem pose_traffic(int variant) {
  static const int choices[] = {2, 4, 6};
  double launches = (double)STAGES / choices[variant];
  return (TwProblem){.numbers = {choices[variant], launches},
                     .given = {{"stages", choices[variant]}},
                     .answer = 64 * launches,
                     .mistake = 32 * launches};
}

static const TwExercise traffic_exercise = {
    .question = N_("The data is 32 MB, and the FFT has 12 stages. Each launch does $1 of them. How "
                   "many megabytes go to and from global memory?"),
    .hint = N_("Each launch both reads the data and writes it."),
    .solution = N_("$2 launches × 2 × 32 MB = $0 MB."),
    .n_variants = 3,
    .pose = pose_traffic,
    .measure = tw_exercise_read_sketch,
    .tolerance = 0.5,
};

const TwScene tw_traffic_scene = {
    .name = "traffic",
    .title = N_("Trips to Memory"),
    TW_SCENE_IDEAS(
        N_("An {FFT} of 4096 points has 12 stages. With a launch for each, all the data goes to "
           "global memory and back 12 times."),
        N_("Stages that stay in shared memory save those trips: step forward to put more in each "
           "launch. The times are for 32 MB of frames, if memory moves 1000 GB a second and "
           "nothing else counts."),
        N_("The data must also reach the GPU and come back, here at 25 GB a second. That outweighs "
           "the {kernels|kernel}, unless one transfer serves many transforms. Race every algorithm "
           "on Compare, from the plain DFT up, to see what each step gains on your own machine.")),
    TW_SCENE_CUES({2, {"stages", 3}}),
    .exercise = &traffic_exercise,
    TW_SCENE_STATE(.stages = 1, .batches = 1),
    TW_SCENE_CONTROLS(&stages, &batches),
    TW_SCENE_SKETCH(compute),
    .ignores_choice = TRUE,
    .prepare_signal = prepare_signal,
    .races = TRUE,
    .shows_ladder = TRUE,
};
