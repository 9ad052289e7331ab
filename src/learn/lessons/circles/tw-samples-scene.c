#include "learn/tw-exercise.h"
#include "learn/tw-lesson-sound.h"
#include "learn/tw-pen-text.h"
#include "learn/tw-sketch.h"

#include <glib/gi18n.h>

enum {
  SIZE = 16,
  STEPS = 16
};

typedef struct {
  double frequency, amplitude, phase;
} State;

static const TwControl frequency = {TW_CONTROL("frequency", N_("Frequency k"), frequency),
                                    .max = 7,
                                    .step = 0.25,
                                    .digits = 2,
                                    .speed = 0.5,
                                    .animates_steps = TRUE};
static const TwControl amplitude = {TW_CONTROL("amplitude", N_("Amplitude"), amplitude), .min = 0.1,
                                    .max = 1, .step = 0.1, .digits = 1};
static const TwControl phase = {TW_PHASE_CONTROL};

static double complex phasor_at(const State *state, double n) {
  return state->amplitude * tw_turn(state->frequency * n / SIZE + state->phase / 360);
}

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  const State *state = context->state;
  TwSketch *sketch = g_new0(TwSketch, 1);
  TwAxis time_axis = tw_axis_of_samples(SIZE + 1);
  time_axis.title = _("Time n");
  TwPanel *chart =
      tw_sketch_add_panel(sketch, .x = time_axis, .y = tw_axis_around_zero(1.2, TW_TICKS_PLAIN));
  TwSeries *wave = tw_panel_add_series(chart, .mark = TW_MARK_CURVE, .hue = TW_COSINE_HUE,
                                       .label = N_("Real part"));
  for (int i = 0; i <= SIZE * STEPS; i++)
    tw_series_add(wave, (double)i / STEPS, creal(phasor_at(state, (double)i / STEPS)));

  TwPanel *plane = tw_sketch_add_panel(sketch, .plane_limit = TW_PLANE_MARGIN, .dragged = &phase,
                                       .stretched = &amplitude);
  TwSeries *stems = tw_panel_add_series(chart, .mark = TW_MARK_STEMS, .hue = TW_SIGNAL_HUE,
                                        .label = N_("● samples"), .idea = 2);
  TwSeries *dots = tw_panel_add_series(plane, .mark = TW_MARK_DOTS, .hue = TW_SIGNAL_HUE,
                                       .label = N_("● samples"), .idea = 2);
  for (int n = 0; n < SIZE; n++) {
    tw_series_add(stems, n, creal(phasor_at(state, n)));
    tw_series_add(dots, creal(phasor_at(state, n)), cimag(phasor_at(state, n)));
  }
  tw_series_join(tw_panel_add_series(plane, .mark = TW_MARK_ARROWS, .hue = TW_SIGNAL_HUE), 0,
                 phasor_at(state, 0));

  sketch->formula = _("x[n] = A·cos(2π·k·n/N + φ)");
  sketch->formula_idea = 3;
  sketch->reading = carg(tw_series_get(dots, 1) / tw_series_get(dots, 0)) * 180 / G_PI;
  sketch->summary = tw_text_format(_("From one sample to the next, the phasor turns by %.1f°."),
                                   tw_rounded(sketch->reading, 1));
  return sketch;
}

static TwSource *make_sound(const TwSceneContext *context, GError **error) {
  const State *state = context->state;
  TwWave tones[1][TW_LESSON_MAX_WAVES] = {
      {tw_cosine(TW_HERTZ_PER_CYCLE * state->frequency, state->frequency ? state->amplitude : 0)}};
  return tw_sound_new_from_waves(tones, 1, 1.5);
}

static TwProblem pose_samples(int variant) {
  int k = 3 + variant;
  return (TwProblem){
      .numbers = {k}, .given = {{"frequency", k}}, .answer = k * 22.5, .mistake = 22.5};
}

static const TwExercise samples_exercise = {
    .question = N_("A frame has 16 samples, and k is $1. By how many degrees does the phasor turn "
                   "from one sample to the next?"),
    .hint = N_("That would be one turn a frame. This phasor makes $1."),
    .solution = N_("$1 × 360° / 16 = $0°."),
    .n_variants = 5,
    .pose = pose_samples,
    .measure = tw_exercise_read_sketch,
    .tolerance = 0.1,
};

const TwScene tw_samples_scene = {
    .name = "samples",
    .title = N_("Waves and Samples"),
    TW_SCENE_IDEAS(
        N_("An arrow that turns steadily is a {phasor}, and its real part is a pure tone. Its "
           "frequency k is how many turns, or cycles, it makes while the wave crosses the picture. "
           "Move the slider under it, and listen."),
        N_("A computer keeps only {samples|sample}: the values x[0], x[1] and so on, at even "
           "steps. The N samples that we look at together are a {frame}. Here N is 16."),
        N_("Two more numbers fix the wave. The {amplitude} A is the arrow’s length, and the "
           "{phase} φ is the angle at which it starts. Drag the arrow to change both.")),
    .exercise = &samples_exercise,
    TW_SCENE_STATE(.frequency = 2, .amplitude = 1),
    TW_SCENE_CONTROLS(&frequency, &amplitude, &phase),
    TW_SCENE_SKETCH(compute),
    .ignores_choice = TRUE,
    .make_sound = make_sound,
};
