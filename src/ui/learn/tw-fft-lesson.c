#include "learn/tw-butterflies-figure.h"
#include "ui/learn/tw-graph-controls.h"

#include <glib/gi18n.h>

typedef struct {
  TwGraphState graph;
  double progress, lights_paths, output;
} State;

static void adapt_progress(const TwSceneContext *context, TwControl *control) {
  const TwButterflies *graph = context->model;
  control->max = graph ? graph->n_stages + 1 : 1;
}

static void adapt_output(const TwSceneContext *context, TwControl *control) {
  control->max = context->signal ? context->signal->size - 1 : 1;
  control->is_hidden = !((const State *)context->state)->lights_paths;
}

static const TwControl progress = {
    "progress",        N_("Steps done"),     offsetof(State, progress),
    .step = 1,         .speed = 0.5,         .glides = TRUE,
    .holds_end = TRUE, .only_redraws = TRUE, .adapt = adapt_progress};
static const TwControl paths = {"paths", N_("Light an output’s paths"),
                                offsetof(State, lights_paths), TW_CONTROL_SWITCH,
                                .only_redraws = TRUE};
static const TwControl output = {"output",  N_("Output k"),       offsetof(State, output),
                                 .step = 1, .only_redraws = TRUE, .adapt = adapt_output};

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  TwButterflies *graph = g_new(TwButterflies, 1);
  tw_butterflies_init(graph, context->signal, tw_graph_state_get_radix(context->state));
  return graph;
}

static TwButterfliesFigure figure_of(const TwSceneContext *context) {
  const State *state = context->state;
  const TwButterflies *graph = context->model;
  return (TwButterfliesFigure){graph, MIN(state->progress, graph->n_stages + 1),
                               state->lights_paths ? MIN(state->output, graph->size - 1)
                                                   : TW_NO_OUTPUT};
}

TW_DEFINE_FIGURE(butterflies, figure_of)

static gboolean point(const TwSceneContext *context, const TwTheme *theme, TwRect bounds,
                      const TwPointer *pointer) {
  State *state = context->state;
  TwButterfliesFigure figure = figure_of(context);
  int picked = tw_butterflies_figure_pick(theme, bounds, &figure, pointer);
  if (picked == TW_NO_OUTPUT || (pointer->has_moved && picked == state->output))
    return FALSE;
  state->lights_paths = picked != figure.output;
  state->output = picked;
  return TRUE;
}

static const TwScene scene = {
    "butterflies",
    N_("Butterflies"),
    N_("The direct DFT works out the same partial sums again and again; the FFT shares them. It "
       "sorts the samples by their reversed digits, and then each stage joins short DFTs into "
       "longer ones. A butterfly turns its inputs by twiddles, which are points on the unit "
       "circle, and then adds and subtracts them. About N·log₂ N operations do the work of N²."),
    N_("Step through to the end, then click an output. How many paths lead to it from each "
       "sample? Compare the counts at N = 64."),
    TW_SCENE_STATE(.graph.size = 1, .output = 3),
    TW_SCENE_CONTROLS(&progress, &tw_graph_size_control, &tw_graph_radix_control, &paths, &output),
    tw_graph_prepare,
    compute,
    g_free,
    draw_butterflies,
    describe_butterflies,
    .point = point,
    .race_size = 4096,
};

const TwLesson tw_fft_lesson = {N_("From DFT to FFT"), TW_LESSON_SCENES(&scene)};
