#include "learn/lessons/fft/tw-fft-controls.h"
#include "learn/lessons/gpu/tw-gpu-figure.h"
#include "learn/tw-exercise.h"

#include <glib/gi18n.h>

typedef struct {
  TwFftState graph;
  double time, block_size, colors_blocks, removes, removed;
} State;

static const TwName block_sizes[] = {{"2", "2"},   {"4", "4"},   {"8", "8"},
                                     {"16", "16"}, {"32", "32"}, {0}};
static const TwName colorings[] = {{"thread", N_("Thread")}, {"block", N_("Block")}, {0}};

static int count_stages(const TwSceneContext *context) {
  const TwGpuModel *model = context->model;
  return model ? model->graph.n_stages : 1;
}

static void adapt_time(const TwSceneContext *context, TwControl *control) {
  control->max = count_stages(context);
}

static void adapt_removes(const TwSceneContext *context, TwControl *control) {
  control->is_hidden = count_stages(context) < 2;
}

static void adapt_removed(const TwSceneContext *context, TwControl *control) {
  control->max = MAX(count_stages(context) - 1, 1);
  control->is_hidden = !((const State *)context->state)->removes || control->max == 1;
}

static const TwControl clock_time = {TW_CONTROL("time", N_("Time, in stages"), time),
                                     .step = 0.25,
                                     .digits = 2,
                                     .speed = 0.3,
                                     .animates_steps = TRUE,
                                     .stays_at_max = TRUE,
                                     .only_redraws = TRUE,
                                     .adapt = adapt_time};
static const TwControl block_size = {TW_CONTROL("block-size", N_("Threads a block"), block_size),
                                     .kind = TW_CONTROL_CHOICE, .choices = block_sizes};
static const TwControl coloring = {TW_CONTROL("colour", N_("Colour by"), colors_blocks),
                                   .kind = TW_CONTROL_CHOICE, .choices = colorings,
                                   .only_redraws = TRUE};
static const TwControl removes = {TW_CONTROL("remove", N_("Remove a barrier"), removes),
                                  .kind = TW_CONTROL_SWITCH, .adapt = adapt_removes};
static const TwControl removed = {TW_CONTROL("barrier", N_("The one after stage"), removed),
                                  .min = 1, .step = 1, .adapt = adapt_removed};

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  const State *state = context->state;
  TwGpuModel *model = g_new(TwGpuModel, 1);
  tw_gpu_model_init(model, context->signal, tw_fft_state_get_radix(&state->graph),
                    2 << (int)state->block_size,
                    state->removes ? state->removed : TW_GPU_NONE_REMOVED);
  return model;
}

static TwGpuFigure figure_of(const TwSceneContext *context) {
  const State *state = context->state;
  return (TwGpuFigure){.idea = context->idea,
                       .hides_answers = context->hides_answers,
                       .model = context->model,
                       .time = state->time,
                       .colors_blocks = state->colors_blocks};
}

TW_DEFINE_FIGURE(gpu, figure_of)

static void tabulate_gpu(const TwSceneContext *context, TwTable *table) {
  const TwGpuModel *model = context->model;
  tw_fft_tabulate(model->values, model->graph.n_stages, model->graph.size, table);
}

static gboolean handle_pointer(const TwSceneContext *context, const TwTheme *theme, TwRect bounds,
                               const TwPointer *pointer) {
  State *state = context->state;
  TwGpuFigure figure = figure_of(context);
  int picked = tw_gpu_figure_pick(theme, bounds, &figure, pointer);
  if (pointer->has_moved || picked == TW_GPU_NONE_REMOVED)
    return FALSE;
  state->removes = picked != figure.model->removed;
  state->removed = picked;
  return TRUE;
}

static TwProblem pose_threads(int variant) {
  int threads = 2 << variant;
  return (TwProblem){.numbers = {threads, 2 * threads},
                     .given = {{"size", 4}, {"block-size", variant}},
                     .answer = variant + 2,
                     .mistake = variant + 1};
}

static double measure_threads(const TwSceneContext *context, const TwProblem *problem) {
  return tw_gpu_model_count_local_stages(context->model);
}

static const TwExercise threads_exercise = {
    .question = N_("N is 64, the radix is 2, and a block has $1 threads. How many stages can run "
                   "before the first new launch?"),
    .hint = N_("Each thread holds two values."),
    .solution = N_("A block holds $2 values, which is enough for log₂ $2 = $0 stages."),
    .n_variants = 4,
    .pose = pose_threads,
    .measure = measure_threads,
    .tolerance = 0.01,
};

static const TwScene scene = {
    .name = "threads",
    .title = N_("Threads and Barriers"),
    TW_SCENE_IDEAS(
        N_("A GPU gives each {butterfly} of a stage to its own {thread}: T0, T1 and so on. Press "
           "Play: they do not keep step. The threads here are simulated."),
        N_("Threads come in {blocks|block}. Each block has a small, fast memory, which OpenCL "
           "calls local and CUDA calls shared. All blocks share the slow global memory."),
        N_("After a stage, a {barrier} holds the threads until their whole block has written. It "
           "cannot reach across blocks: that takes a new launch of the GPU’s program, the "
           "{kernel}."),
        N_("Click a barrier to remove it, and play again. A cross is a value that a quick thread "
           "read before a slow one had written it, and a ring is a wrong output.")),
    TW_SCENE_CUES({4, {"time", INFINITY}}),
    .exercise = &threads_exercise,
    TW_SCENE_STATE(.graph.size = 2, .block_size = 1, .removed = 1),
    TW_SCENE_CONTROLS(&clock_time, &removes, &removed, &tw_fft_size_control, &tw_fft_radix_control,
                      &block_size, &coloring),
    .prepare_signal = tw_fft_prepare_signal,
    TW_SCENE_FIGURE(gpu, compute, g_free),
    .handle_pointer = handle_pointer,
};

const TwLesson tw_gpu_lesson = {
    .title = N_("On a GPU"),
    TW_LESSON_SCENES(&scene),
};
