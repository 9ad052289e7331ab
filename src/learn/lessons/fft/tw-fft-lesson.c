#include "learn/lessons/fft/tw-fft-controls.h"
#include "learn/lessons/fft/tw-fft-figure.h"

#include <glib/gi18n.h>

typedef struct {
  TwFftState graph;
  double progress, highlights_paths, output;
} State;

static void adapt_progress(const TwSceneContext *context, TwControl *control) {
  const TwFftModel *graph = context->model;
  control->max = graph ? graph->n_stages + 1 : 1;
}

static void adapt_output(const TwSceneContext *context, TwControl *control) {
  control->max = context->signal ? context->signal->size - 1 : 1;
  control->is_hidden = !((const State *)context->state)->highlights_paths;
}

static const TwControl progress = {
    .name = "progress",
    .label = N_("Steps done"),
    .offset = offsetof(State, progress),
    .step = 1,
    .speed = 0.5,
    .animates_steps = TRUE,
    .stays_at_max = TRUE,
    .only_redraws = TRUE,
    .adapt = adapt_progress,
};
static const TwControl paths = {
    .name = "paths",
    .label = N_("Light an output’s paths"),
    .offset = offsetof(State, highlights_paths),
    .kind = TW_CONTROL_SWITCH,
    .only_redraws = TRUE,
};
static const TwControl output = {
    .name = "output",
    .label = N_("Output k"),
    .offset = offsetof(State, output),
    .step = 1,
    .only_redraws = TRUE,
    .adapt = adapt_output,
};

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  TwFftModel *graph = g_new(TwFftModel, 1);
  tw_fft_model_init(graph, context->signal, tw_fft_state_get_radix(context->state));
  return graph;
}

static TwFftFigure figure_of(const TwSceneContext *context) {
  const State *state = context->state;
  const TwFftModel *graph = context->model;
  return (TwFftFigure){.graph = graph,
                       .progress = MIN(state->progress, graph->n_stages + 1),
                       .output = state->highlights_paths ? MIN(state->output, graph->size - 1)
                                                         : TW_NO_OUTPUT};
}

TW_DEFINE_FIGURE(fft, figure_of)

static gboolean handle_pointer(const TwSceneContext *context, const TwTheme *theme, TwRect bounds,
                               const TwPointer *pointer) {
  State *state = context->state;
  TwFftFigure figure = figure_of(context);
  int picked = tw_fft_figure_pick(theme, bounds, &figure, pointer);
  if (picked == TW_NO_OUTPUT || (pointer->has_moved && picked == state->output))
    return FALSE;
  state->highlights_paths = picked != figure.output;
  state->output = picked;
  return TRUE;
}

static const TwScene scene = {
    .name = "butterflies",
    .title = N_("Butterflies"),
    .text = N_(
        "The direct DFT works out the same partial sums again and again; the FFT shares them. It "
        "sorts the samples by their reversed digits, and then each stage joins short DFTs into "
        "longer ones. A butterfly turns its inputs by twiddles, which are points on the unit "
        "circle, and then adds and subtracts them. About N·log₂ N operations do the work of N²."),
    .exercise =
        N_("Step through to the end, then click an output. How many paths lead to it from each "
           "sample? Compare the counts at N = 64."),
    TW_SCENE_STATE(.graph.size = 1, .output = 3),
    TW_SCENE_CONTROLS(&progress, &tw_fft_size_control, &tw_fft_radix_control, &paths, &output),
    .prepare_signal = tw_fft_prepare_signal,
    .compute = compute,
    .free_model = g_free,
    .draw = draw_fft,
    .describe = describe_fft,
    .handle_pointer = handle_pointer,
    .races = TRUE,
};

const TwLesson tw_fft_lesson = {
    .title = N_("From DFT to FFT"),
    TW_LESSON_SCENES(&scene),
};
