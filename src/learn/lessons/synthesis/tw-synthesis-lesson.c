#include "learn/lessons/synthesis/tw-synthesis-figure.h"
#include "learn/tw-exercise.h"
#include "learn/tw-lesson-sound.h"
#include "learn/tw-pen-text.h"

#include <glib/gi18n.h>

/* At the very start of a frame, the phasors of most simple waves lie on top of each other. */
#define RESTING_TIME 0.1

typedef struct {
  double count; /* of components; the fraction is the time in the frame. INFINITY uses all */
  double time, frequency, amplitude, phase;
  TwEdits edits;
  TwSignalSpec edited; /* the signal that was edited; another signal clears the edits */
} State;

static void adapt_count(const TwSceneContext *context, TwControl *control) {
  const TwSynthesisModel *model = context->model;
  control->max = model ? model->n_significant : 1;
}

static void adapt_frequency(const TwSceneContext *context, TwControl *control) {
  int size = context->signal ? (int)context->signal->size : TW_SYNTHESIS_MAX_SIZE;
  control->min = context->signal && context->signal->is_complex ? -((size - 1) / 2) : 0;
  control->max = floor(size / 2.0);
}

static void adapt_amplitude(const TwSceneContext *context, TwControl *control) {
  control->max = context->model ? tw_synthesis_figure_max_amplitude(context->model) : 1;
  control->step = control->max / 50;
  control->digits = tw_decimals_for(control->max / 10);
}

static const TwControl count = {TW_CONTROL("count", N_("Components"), count), .min = 1, .step = 1,
                                .speed = 0.3, .adapt = adapt_count};
static const TwControl clock_time = {TW_CONTROL("time", N_("Time, in frames"), time),
                                     .max = 1,
                                     .step = 1.0 / 64,
                                     .digits = 2,
                                     .speed = 0.15,
                                     .loops = TRUE,
                                     .only_redraws = TRUE};
static const TwControl frequency = {TW_CONTROL("frequency", N_("Frequency k"), frequency),
                                    .step = 1, .only_redraws = TRUE, .adapt = adapt_frequency};
static const TwControl amplitude = {TW_CONTROL("amplitude", N_("Amplitude"), amplitude),
                                    .adapt = adapt_amplitude};
static const TwControl phase = {TW_CONTROL("phase", N_("Phase, in degrees"), phase), .min = -180,
                                .max = 180, .step = 5};

static void prepare_signal(const TwSceneContext *context, TwSignalSpec *spec) {
  /* A drawn square wave, because the generator's is band-limited and so has ripples. */
  if (context->is_preset) {
    *spec = (TwSignalSpec){.kind = TW_SIGNAL_FROM_DRAWING, .size = TW_DRAWING_POINTS};
    for (int n = 1; n < TW_DRAWING_POINTS / 2; n++) {
      spec->drawing[n] = 1;
      spec->drawing[TW_DRAWING_POINTS - n] = -1;
    }
  }
  spec->size = MIN(spec->size, TW_SYNTHESIS_MAX_SIZE);
}

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  const State *state = context->state;
  return tw_synthesis_model_new(
      context->signal, isfinite(state->count) ? (size_t)state->count : TW_SYNTHESIS_ALL,
      tw_signal_spec_equal(&state->edited, &context->signal->spec) ? &state->edits : NULL,
      cancellable, error);
}

static TwSource *make_sound(const TwSceneContext *context, GError **error) {
  const TwSynthesisModel *model = context->model;
  return tw_sound_new_from_components(model->signal, model->components, model->n_used, error);
}

static TwSynthesisFigure figure_of(const TwSceneContext *context) {
  const State *state = context->state;
  const TwSynthesisModel *model = context->model;
  gboolean has_all = isinf(state->count);
  return (TwSynthesisFigure){
      .idea = context->idea,
      .hides_answers = context->hides_answers,
      .model = model,
      .time = has_all ? state->time : fmod(state->count + RESTING_TIME, 1),
      .focus = has_all
                   ? tw_synthesis_model_find(model, lround(tw_control_get_in(&frequency, context)))
                   : &model->components[model->n_used - 1]};
}

TW_DEFINE_FIGURE(synthesis, figure_of)

static void tabulate_synthesis(const TwSceneContext *context, TwTable *table) {
  const TwSynthesisModel *model = context->model;
  for (size_t i = 0; i < model->n_used; i++) {
    const TwComponent *component = &model->components[i];
    tw_scene_add_point(table, "amplitude", component->frequency, cabs(component->coefficient));
    tw_scene_add_point(table, "phase_degrees", component->frequency,
                       carg(component->coefficient) * 180 / G_PI);
  }
  for (size_t n = 0; n < model->signal->size; n++) {
    tw_scene_add_point(table, "signal", n, crealf(model->signal->samples[n]));
    tw_scene_add_point(table, "sum", n, creal(tw_synthesis_model_get_sample(model, n)));
  }
}

/* A coefficient of zero has no phase, so the slider keeps the one it had. */
static void show_component(State *state, const TwComponent *component) {
  state->frequency = component->frequency;
  state->amplitude = cabs(component->coefficient);
  if (state->amplitude > 0)
    state->phase = carg(component->coefficient) * 180 / G_PI;
}

static void sync_state(const TwSceneContext *context, const TwControl *changed) {
  State *state = context->state;
  if (!context->model)
    return;
  if (!tw_signal_spec_equal(&state->edited, &context->signal->spec)) {
    state->edited = context->signal->spec;
    state->edits.count = 0;
  }
  TwComponent focus = *figure_of(context).focus;
  if (changed == &amplitude || changed == &phase) {
    focus.coefficient = state->amplitude * tw_turn(state->phase / 360);
    tw_edits_set(&state->edits, focus);
  } else if (changed != &clock_time) {
    tw_edits_apply(&state->edits, &focus);
    show_component(state, &focus);
  }
}

static void list_edits(const TwSceneContext *context, GArray *settings) {
  const TwEdits *edits = &((const State *)context->state)->edits;
  for (const TwComponent *edit = edits->components; edit < edits->components + edits->count;
       edit++) {
    const TwSetting moves[] = {{frequency.name, edit->frequency},
                               {amplitude.name, cabs(edit->coefficient)},
                               {phase.name, carg(edit->coefficient) * 180 / G_PI}};
    g_array_append_vals(settings, moves, G_N_ELEMENTS(moves));
  }
}

static gboolean handle_pointer(const TwSceneContext *context, const TwTheme *theme, TwRect bounds,
                               const TwPointer *pointer) {
  State *state = context->state;
  TwSynthesisFigure figure = figure_of(context);
  size_t n = 0;
  double value = 0;
  if (tw_synthesis_figure_pick_sample(theme, bounds, &figure, pointer, &n, &value)) {
    tw_synthesis_model_move_sample(figure.model, n, value, &state->edits);
    return TRUE;
  }
  TwComponent component;
  if (!tw_synthesis_figure_pick(theme, bounds, &figure, pointer, &component))
    return FALSE;
  if (component.coefficient !=
      tw_synthesis_model_find(figure.model, component.frequency)->coefficient)
    tw_edits_set(&state->edits, component);
  show_component(state, &component);
  return TRUE;
}

static gboolean add_up_to_stem(const TwSceneContext *context, const TwTheme *theme, TwRect bounds,
                               const TwPointer *pointer) {
  TwSynthesisFigure figure = figure_of(context);
  const TwSynthesisModel *model = figure.model;
  TwPointer here = {.start_x = pointer->x, .start_y = pointer->start_y};
  const TwComponent *picked = tw_synthesis_figure_pick_stem(theme, bounds, &figure, &here);
  if (!picked || picked >= model->components + model->n_significant)
    return FALSE;
  ((State *)context->state)->count = picked - model->components + 1;
  return TRUE;
}

static TwProblem pose_build(int variant) {
  static const int counts[] = {1, 2, 4, 5, 6};
  int k = 2 * counts[variant] - 1;
  double magnitude = tw_rounded(2 / tan(G_PI * k / TW_DRAWING_POINTS), 1);
  return (TwProblem){.numbers = {k, magnitude},
                     .given = {{"count", counts[variant]}},
                     .answer = magnitude / 32,
                     .mistake = magnitude / 64};
}

static double measure_build(const TwSceneContext *context, const TwProblem *problem) {
  return cabs(figure_of(context).focus->coefficient);
}

static const TwExercise build_exercise = {
    .question = N_("N is 64, and bin $1 has a magnitude of $2. What is the amplitude of its "
                   "component, to two decimals?"),
    .hint = N_("The mirror image adds as much again."),
    .solution = N_("2 × $2 / 64 = $0."),
    .n_variants = 5,
    .pose = pose_build,
    .measure = measure_build,
    .tolerance = 0.008,
};

static const TwScene build_scene = {
    .name = "build",
    .title = N_("Add Components"),
    TW_SCENE_IDEAS(
        N_("Can the {bins|bin} give the signal back? The dots are its samples, and the curve is "
           "the sum of its strongest tones, or {components|component}. Step forward to add more."),
        N_("Each component is a bin and its mirror image. Its {coefficient}, on the dial, has the "
           "bin’s {phase}, and an {amplitude} of 2/N times the bin’s {magnitude}, or 1/N at k = 0 "
           "and N/2."),
        N_("Put their {phasors|phasor} tip to tail. The real part of the last tip, turned upright, "
           "draws the wave."),
        N_("The remainder is what is still missing, and its {energy} is the sum of its squares. "
           "With every bin, nothing is left. That is the inverse DFT:\n<b>x[n] = 1/N · Σ "
           "Y[k]·e<sup>+2πi·kn/N</sup></b>,\nwith k from 0 to N − 1.")),
    TW_SCENE_CUES({3, {"count", 3}}),
    .exercise = &build_exercise,
    .handle_pointer = add_up_to_stem,
    .sound_label = N_("Hear the Sum"),
    TW_SCENE_STATE(.count = 1),
    TW_SCENE_CONTROLS(&count),
    .prepare_signal = prepare_signal,
    TW_SCENE_FIGURE(synthesis, compute, tw_synthesis_model_free),
    .make_sound = make_sound,
};

static TwProblem pose_edit(int variant) {
  int k = 2 + 2 * (variant % 2), degrees = 60 * (1 + variant % 3);
  double height = 0.2 * (variant + 2);
  return (TwProblem){.numbers = {k, height, degrees},
                     .given = {{"frequency", k}, {"amplitude", height}, {"phase", degrees}},
                     .answer = height * cos(degrees * G_PI / 180),
                     .mistake = height};
}

static double measure_edit(const TwSceneContext *context, const TwProblem *problem) {
  return creal(tw_synthesis_model_get_sample(context->model, 0) - context->signal->samples[0]);
}

static const TwExercise edit_exercise = {
    .question = N_("The component at k = $1 is zero. You give it an amplitude of $2 and a phase of "
                   "$3°. What is added to sample 0?"),
    .hint = N_("A sample gets the real part of the phasor, not its whole length."),
    .solution = N_("At sample 0 the phasor has not turned yet, so it adds $2 × cos $3° = $0."),
    .n_variants = 6,
    .pose = pose_edit,
    .measure = measure_edit,
    .tolerance = 0.01,
};

static const TwScene edit_scene = {
    .name = "edit",
    .title = N_("Change a Coefficient"),
    TW_SCENE_IDEAS(N_("The wave and its {spectrum} are two views of one thing. Drag a dot of the "
                      "wave up or down, and then go on."),
                   N_("One {sample} reaches every component. It works the other way too: drag a "
                      "stem to change an {amplitude}, or the dial to turn a {phase}."),
                   N_("One component changes the wave all along the frame. Turn a phase and "
                      "listen: the shape changes far more than the sound.")),
    .timeline_idea = 3,
    .exercise = &edit_exercise,
    .sound_label = N_("Hear the Sum"),
    TW_SCENE_STATE(.count = INFINITY, .time = RESTING_TIME, .frequency = 3),
    TW_SCENE_CONTROLS(&clock_time, &frequency, &amplitude, &phase),
    .prepare_signal = prepare_signal,
    TW_SCENE_FIGURE(synthesis, compute, tw_synthesis_model_free),
    .handle_pointer = handle_pointer,
    .sync_state = sync_state,
    .list_extra_settings = list_edits,
    .make_sound = make_sound,
    .chosen_signal_exercise =
        N_("Click the tallest stem and drag it down to zero. Listen before and after. "
           "What is left in the remainder?"),
};

const TwLesson tw_synthesis_lesson = {
    .title = N_("Building It Back"),
    TW_LESSON_SCENES(&build_scene, &edit_scene),
};
