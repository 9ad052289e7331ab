#include "learn/tw-gpu-figure.h"
#include "ui/learn/tw-graph-controls.h"

#include <glib/gi18n.h>

typedef struct {
  TwGraphState graph;
  double time, block_size, colors_blocks, removes, removed;
} State;

static const TwName block_sizes[] = {{"2", "2"},   {"4", "4"},   {"8", "8"},
                                     {"16", "16"}, {"32", "32"}, {0}};
static const TwName colorings[] = {{"thread", N_("Thread")}, {"block", N_("Block")}, {0}};

static int count_stages(const TwSceneContext *context) {
  const TwGpuRun *run = context->model;
  return run ? run->graph.n_stages : 1;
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

static const TwControl clock_time = {"time",
                                     N_("Time, in stages"),
                                     offsetof(State, time),
                                     .step = 0.25,
                                     .digits = 2,
                                     .speed = 0.3,
                                     .glides = TRUE,
                                     .holds_end = TRUE,
                                     .only_redraws = TRUE,
                                     .adapt = adapt_time};
static const TwControl block_size = {"block-size", N_("Threads a block"),
                                     offsetof(State, block_size), TW_CONTROL_CHOICE,
                                     .choices = block_sizes};
static const TwControl coloring = {
    "colour",          N_("Colour by"), offsetof(State, colors_blocks),
    TW_CONTROL_CHOICE, colorings,       .only_redraws = TRUE};
static const TwControl removes = {"remove", N_("Remove a barrier"), offsetof(State, removes),
                                  TW_CONTROL_SWITCH, .adapt = adapt_removes};
static const TwControl removed = {
    "barrier", N_("The one after stage"), offsetof(State, removed), .min = 1,
    .step = 1, .adapt = adapt_removed};

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  const State *state = context->state;
  TwGpuRun *run = g_new(TwGpuRun, 1);
  tw_gpu_run_init(run, context->signal, tw_graph_state_get_radix(&state->graph),
                  2 << (int)state->block_size,
                  state->removes ? state->removed : TW_GPU_NONE_REMOVED);
  return run;
}

static TwGpuFigure figure_of(const TwSceneContext *context) {
  const State *state = context->state;
  return (TwGpuFigure){context->model, state->time, state->colors_blocks};
}

TW_DEFINE_FIGURE(gpu, figure_of)

static gboolean point(const TwSceneContext *context, const TwTheme *theme, TwRect bounds,
                      const TwPointer *pointer) {
  State *state = context->state;
  TwGpuFigure figure = figure_of(context);
  int picked = tw_gpu_figure_pick(theme, bounds, &figure, pointer);
  if (pointer->has_moved || picked == TW_GPU_NONE_REMOVED)
    return FALSE;
  state->removes = picked != figure.run->removed;
  state->removed = picked;
  return TRUE;
}

static const TwScene scene = {
    "threads",
    N_("Threads and Barriers"),
    N_("A GPU gives each butterfly of a stage to its own thread. Threads come in blocks that "
       "share fast local memory, but they do not keep step, so after each stage a barrier holds "
       "them until the whole block has written. A barrier cannot reach across blocks: those stages "
       "need global memory and a new kernel launch. The threads here are simulated."),
    N_("Play it once. Then remove a barrier and play it again. Each cross is a value that a quick "
       "thread read before a slow one had written it."),
    TW_SCENE_STATE(.graph.size = 2, .block_size = 1, .removed = 1),
    TW_SCENE_CONTROLS(&clock_time, &removes, &removed, &tw_graph_size_control,
                      &tw_graph_radix_control, &block_size, &coloring),
    tw_graph_prepare,
    compute,
    g_free,
    draw_gpu,
    describe_gpu,
    .point = point,
};

const TwLesson tw_gpu_lesson = {N_("On a GPU"), TW_LESSON_SCENES(&scene)};
