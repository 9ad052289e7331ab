#include "learn/tw-exercise.h"
#include "learn/tw-lesson-sound.h"
#include "learn/tw-pen-text.h"
#include "learn/tw-sketch.h"

#include <glib/gi18n.h>

enum {
  SIZE = 32,
  TONE = 3,
  STEPS = 8
};

typedef struct {
  double frequency, phase;
} State;

static const TwControl frequency = {TW_CONTROL("frequency", N_("Probe’s frequency"), frequency),
                                    .min = 1, .max = 8, .step = 1, .speed = 0.7};
static const TwControl phase = {TW_PHASE_CONTROL};

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  const State *state = context->state;
  TwSketch *sketch = g_new0(TwSketch, 1);
  TwAxis time_axis = tw_axis_of_samples(SIZE), bare = time_axis;
  bare.title = NULL;
  double k = floor(state->frequency);
  TwPanel *waves =
      tw_sketch_add_panel(sketch, .x = bare, .y = tw_axis_around_zero(1.2, TW_TICKS_PLAIN));
  TwSeries *cosine = tw_panel_add_series(waves, .mark = TW_MARK_CURVE, .hue = TW_COSINE_HUE,
                                         .label = N_("Probe: cos")),
           *sine = tw_panel_add_series(waves, .mark = TW_MARK_CURVE, .hue = TW_SINE_HUE,
                                       .label = N_("−sin"), .idea = 3, .is_faint = TRUE);
  for (int i = 0; i <= (SIZE - 1) * STEPS; i++) {
    double complex probe = tw_turn(-k * i / (SIZE * STEPS));
    tw_series_add(cosine, (double)i / STEPS, creal(probe));
    tw_series_add(sine, (double)i / STEPS, cimag(probe));
  }

  TwPanel *upper = tw_sketch_add_panel(sketch, .x = bare, .y = waves->y, .idea = 2),
          *lower = tw_sketch_add_panel(sketch, .x = time_axis, .y = waves->y, .idea = 3);
  TwSeries *samples = tw_panel_add_series(waves, .mark = TW_MARK_STEMS, .hue = TW_SIGNAL_HUE,
                                          .label = N_("Signal"));
  TwSeries *with_cosine = tw_panel_add_series(upper, .mark = TW_MARK_STEMS, .hue = TW_COSINE_HUE,
                                              .label = N_("Signal × cos"));
  TwSeries *with_sine = tw_panel_add_series(lower, .mark = TW_MARK_STEMS, .hue = TW_SINE_HUE,
                                            .label = N_("Signal × −sin"), .is_hollow = TRUE);
  double complex sum = 0;
  for (int n = 0; n < SIZE; n++) {
    double sample = creal(tw_turn((double)TONE * n / SIZE + state->phase / 360));
    double complex product = sample * tw_turn(-k * n / SIZE);
    tw_series_add(samples, n, sample);
    tw_series_add(with_cosine, n, creal(product));
    tw_series_add(with_sine, n, cimag(product));
    sum += product;
  }

  upper->result = tw_text_format(_("Sum: %.2f"), tw_rounded(creal(sum), 2));
  lower->result = tw_text_format(_("Sum: %.2f"), tw_rounded(cimag(sum), 2));

  TwPanel *plane = tw_sketch_add_panel(sketch, .plane_limit = TW_PLANE_MARGIN * SIZE / 2, .idea = 4,
                                       .dragged = &phase);
  tw_series_join(tw_panel_add_series(plane, .mark = TW_MARK_LINES, .hue = TW_COSINE_HUE), 0,
                 creal(sum));
  tw_series_join(tw_panel_add_series(plane, .mark = TW_MARK_LINES, .hue = TW_SINE_HUE), creal(sum),
                 sum);
  tw_series_join(tw_panel_add_series(plane, .mark = TW_MARK_ARROWS, .hue = TW_RESULT_HUE,
                                     .label = N_("Both sums")),
                 0, sum);
  sketch->reading = creal(sum);
  sketch->summary = tw_text_format(_("The cosine’s products add up to %.2f, and the sine’s to "
                                     "%.2f. Together they have a magnitude of %.2f."),
                                   tw_rounded(creal(sum), 2), tw_rounded(cimag(sum), 2), cabs(sum));
  return sketch;
}

static TwSource *make_sound(const TwSceneContext *context, GError **error) {
  const State *state = context->state;
  TwWave tones[2][TW_LESSON_MAX_WAVES] = {
      {tw_cosine(TW_HERTZ_PER_CYCLE * TONE, 1)},
      {tw_cosine(TW_HERTZ_PER_CYCLE * floor(state->frequency), 1)}};
  return tw_sound_new_from_waves(tones, 2, 1);
}

static TwProblem pose_correlation(int variant) {
  static const int phases[] = {60, 90, 120, 180, -60};
  return (TwProblem){.numbers = {phases[variant]},
                     .given = {{"phase", phases[variant]}},
                     .answer = 16 * cos(phases[variant] * G_PI / 180),
                     .mistake = 16};
}

static const TwExercise correlation_exercise = {
    .question = N_("The probe has the tone’s frequency, and at a phase of 0° the cosine’s products "
                   "add up to 16. What do they add up to at $1°?"),
    .hint = N_("The magnitude stays 16, but the cosine gets only the real part of it."),
    .solution = N_("16 × cos $1° = $0."),
    .n_variants = 5,
    .pose = pose_correlation,
    .measure = tw_exercise_read_sketch,
    .tolerance = 0.05,
};

static const TwScene scene = {
    .name = "correlation",
    .title = N_("Multiply and Add"),
    TW_SCENE_IDEAS(
        N_("These samples hold a tone. To find its frequency, lay a known wave over them, a "
           "{probe}, and see whether the two keep step."),
        N_("Multiply them sample by sample, and add up: that is their {correlation}. At 3 cycles "
           "no product is negative. Step to another frequency, and they cancel."),
        N_("Now the tone starts a quarter of a turn later. Its products cancel even at 3 cycles, "
           "so a cosine alone would miss it. A second probe, a sine, finds it. By custom the sine "
           "has a minus sign."),
        N_("Take the two sums as the real and {imaginary} parts of one arrow, and drag it to "
           "change the tone’s {phase}. Its length, the {magnitude}, stays the same.")),
    TW_SCENE_CUES({2, {"frequency", TONE}}, {2, {"phase", 0}}, {3, {"frequency", TONE}},
                  {3, {"phase", -90}}, {4, {"frequency", TONE}}, {4, {"phase", -30}}),
    .exercise = &correlation_exercise,
    TW_SCENE_STATE(.frequency = 3),
    TW_SCENE_CONTROLS(&frequency, &phase),
    TW_SCENE_SKETCH(compute),
    .ignores_choice = TRUE,
    .make_sound = make_sound,
    .sound_label = N_("Hear the Tone, Then the Probe"),
};

const TwLesson tw_correlation_lesson = {
    .title = N_("Correlation"),
    TW_LESSON_SCENES(&scene),
};
