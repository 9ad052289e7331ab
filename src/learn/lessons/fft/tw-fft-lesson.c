#include "learn/lessons/fft/tw-fft-controls.h"
#include "learn/lessons/fft/tw-fft-figure.h"
#include "learn/tw-exercise.h"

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

static const TwControl progress = {TW_CONTROL("progress", N_("Steps done"), progress),
                                   .step = 1,
                                   .speed = 0.5,
                                   .animates_steps = TRUE,
                                   .stays_at_max = TRUE,
                                   .only_redraws = TRUE,
                                   .adapt = adapt_progress};
static const TwControl paths = {
    TW_CONTROL("paths", N_("Light an output’s paths"), highlights_paths), .kind = TW_CONTROL_SWITCH,
    .only_redraws = TRUE};
static const TwControl output = {TW_CONTROL("output", N_("Output k"), output), .step = 1,
                                 .only_redraws = TRUE, .adapt = adapt_output};

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  TwFftModel *graph = g_new(TwFftModel, 1);
  tw_fft_model_init(graph, context->signal, tw_fft_state_get_radix(context->state));
  return graph;
}

static TwFftFigure figure_of(const TwSceneContext *context) {
  const State *state = context->state;
  const TwFftModel *graph = context->model;
  return (TwFftFigure){.idea = context->idea,
                       .hides_answers = context->hides_answers,
                       .graph = graph,
                       .progress = MIN(state->progress, graph->n_stages + 1),
                       .output = state->highlights_paths ? MIN(state->output, graph->size - 1)
                                                         : TW_NO_OUTPUT};
}

TW_DEFINE_FIGURE(fft, figure_of)

static void tabulate_fft(const TwSceneContext *context, TwTable *table) {
  const TwFftModel *graph = context->model;
  tw_fft_tabulate(graph->values, graph->n_stages, graph->size, table);
}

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

static TwProblem pose_butterflies(int variant) {
  int stages = 4 + variant, size = 1 << stages;
  return (TwProblem){.numbers = {size, stages, size / 2.0},
                     .given = {{"size", variant + 2}},
                     .answer = stages * size / 2.0,
                     .mistake = stages * size};
}

static double measure_butterflies(const TwSceneContext *context, const TwProblem *problem) {
  const TwFftModel *graph = context->model;
  return tw_fft_model_count(graph, graph->n_stages).multiplications;
}

static const TwExercise butterflies_exercise = {
    .question = N_("How many multiplications does the radix-2 FFT take for N = $1? Count every "
                   "twiddle, even 1."),
    .hint = N_("A butterfly has two outputs, but only one multiplication."),
    .solution = N_("$2 stages of $3 butterflies: $0."),
    .n_variants = 3,
    .pose = pose_butterflies,
    .measure = measure_butterflies,
    .tolerance = 0.01,
};

static const TwScene scene = {
    .name = "butterflies",
    .title = N_("Butterflies"),
    TW_SCENE_IDEAS(
        N_("Split each half again and again, until single samples are left. That sorts the samples "
           "by the binary digits of their index, read backwards. Step forward once to see it. "
           "Samples may be complex, as the lesson’s own eight are."),
        N_("Each stage joins short DFTs into longer ones. A {butterfly} turns one input "
           "by a {twiddle}, and then adds and subtracts. Step on, and follow the ringed row’s "
           "arithmetic on the right."),
        N_("There are log₂ N stages of N/2 butterflies, in place of N² products. Click an output: "
           "one path leads to it from each sample. That is {radix} 2. Radix 4 joins four DFTs at a "
           "time.")),
    TW_SCENE_CUES({2, {"progress", 2}}, {3, {"progress", INFINITY}}),
    .exercise = &butterflies_exercise,
    TW_SCENE_STATE(.graph.size = 1, .output = 3),
    TW_SCENE_CONTROLS(&progress, &tw_fft_size_control, &tw_fft_radix_control, &paths, &output),
    .prepare_signal = tw_fft_prepare_signal,
    TW_SCENE_FIGURE(fft, compute, g_free),
    .handle_pointer = handle_pointer,
    .races = TRUE,
};

const TwLesson tw_fft_lesson = {
    .title = N_("From DFT to FFT"),
    TW_LESSON_SCENES(&scene),
};
