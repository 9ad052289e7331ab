#include "learn/lessons/filter/tw-low-pass.h"
#include "learn/tw-exercise.h"
#include "learn/tw-lesson-sound.h"
#include "learn/tw-pen-text.h"
#include "learn/tw-sketch.h"

#include <glib/gi18n.h>

enum {
  SIZE = 4096,
  OWN_RATE = 16000,
  TONE_HZ = 440,
  WHISTLE_HZ = 3000,
  POINTS = 512
};

#define SOUND_SECONDS 1.5

typedef struct {
  double cutoff, width, attenuation;
} State;

static double rate_of(const TwSceneContext *context) {
  return tw_scene_get_rate(context, OWN_RATE);
}

/* A narrower transition would take more taps than a frame has samples. */
static void adapt_width(const TwSceneContext *context, TwControl *control) {
  control->min = ceil(rate_of(context) / 400);
  control->max = MAX(floor(rate_of(context) / 16), control->min);
}

static void adapt_cutoff(const TwSceneContext *context, TwControl *control) {
  control->min = MIN(100, floor(rate_of(context) / 16));
  control->max = floor(0.45 * rate_of(context));
}

static const TwControl cutoff = {TW_CONTROL("cutoff", N_("Cutoff, in Hz"), cutoff), .step = 100,
                                 .speed = 500, .adapt = adapt_cutoff};
static const TwControl width = {TW_CONTROL("width", N_("Transition, in Hz"), width), .step = 50,
                                .adapt = adapt_width};
static const TwControl attenuation = {
    TW_CONTROL("attenuation", N_("Stopband, in dB down"), attenuation), .min = 30, .max = 100,
    .step = 5};

static void prepare_signal(const TwSceneContext *context, TwSignalSpec *spec) {
  if (context->is_preset)
    *spec = (TwSignalSpec){.waves = {tw_cosine((double)TONE_HZ * SIZE / OWN_RATE, 0.5),
                                     tw_cosine((double)WHISTLE_HZ * SIZE / OWN_RATE, 0.25),
                                     {.shape = TW_WAVE_NOISE, .amplitude = 0.05}}};
  spec->size = SIZE;
  spec->window_length = 0;
  spec->extra_frames = 1;
}

static TwLowPass *design(const TwSceneContext *context) {
  return tw_low_pass_new(tw_control_get_in(&cutoff, context) / rate_of(context),
                         tw_control_get_in(&width, context) / rate_of(context),
                         tw_control_get_in(&attenuation, context));
}

/* The second frame's spectrum, after the filter unless that is NULL. Each point is the strongest of
 * its bins. */
static gboolean add_spectrum(TwSeries *series, const TwSceneContext *context,
                             const TwLowPass *filter, GError **error) {
  TwWindow window = {.kind = TW_WINDOW_KAISER, .beta = 16};
  g_autofree float *weights = g_new(float, SIZE);
  g_autofree float complex *frame = g_new(float complex, SIZE);
  tw_window_fill(&window, SIZE, weights);
  double window_sum = 0;
  for (int n = 0; n < SIZE; n++) {
    const float complex *sample = &context->signal->samples[SIZE + n];
    frame[n] = weights[n] * (filter ? tw_low_pass_apply(filter, sample) : *sample);
    window_sum += weights[n];
  }
  g_autofree float complex *bins = tw_lesson_transform(frame, SIZE, SIZE, FALSE, NULL, error);
  int group = SIZE / 2 / POINTS;
  for (int first = 1; bins && first + group <= SIZE / 2; first += group) {
    int top = first;
    for (int k = first; k < first + group; k++)
      top = cabsf(bins[k]) > cabsf(bins[top]) ? k : top;
    tw_series_add(series, top * rate_of(context) / SIZE,
                  tw_amplitude_level(2 * cabsf(bins[top]) / window_sum));
  }
  return bins != NULL;
}

/* The sidelobes nearest to the transition are the highest. */
static double measure_stopband(const TwLowPass *filter, double edge) {
  double highest = tw_amplitude_level(0);
  for (int i = 0; i < POINTS / 4; i++)
    highest =
        fmax(highest, tw_low_pass_get_level(filter, MIN(edge + i / (16.0 * filter->n_taps), 0.5)));
  return highest;
}

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  g_autoptr(TwSketch) sketch = g_new0(TwSketch, 1);
  g_autofree TwLowPass *filter = design(context);
  double rate = rate_of(context), middle = tw_control_get_in(&cutoff, context),
         transition = tw_control_get_in(&width, context), edge = middle + transition / 2;
  TwAxis hertz = {.max = rate / 2, .style = TW_TICKS_SI, .title = _("Frequency, in Hz")};
  TwPanel *sound = tw_sketch_add_panel(
      sketch, .x = hertz, .y = {.min = -130, .max = 0, .title = "dBFS"}, .dragged = &cutoff);
  if (!add_spectrum(tw_panel_add_series(sound, .mark = TW_MARK_CURVE, .hue = TW_SIGNAL_HUE,
                                        .label = N_("Signal"), .is_faint = TRUE),
                    context, NULL, error) ||
      !add_spectrum(tw_panel_add_series(sound, .mark = TW_MARK_CURVE, .hue = TW_RESULT_HUE,
                                        .label = N_("Filtered"), .idea = 4),
                    context, filter, error))
    return NULL;
  tw_series_add(tw_panel_add_series(sound, .mark = TW_MARK_MARKER, .hue = TW_WEIGHT_HUE), middle,
                0);

  TwAxis numbers = tw_axis_of_samples(filter->n_taps);
  numbers.title = _("Tap m");
  TwPanel *shape = tw_sketch_add_panel(
      sketch, .x = numbers,
      .y = tw_axis_around_zero(1.15 * filter->taps[filter->n_taps / 2], TW_TICKS_PLAIN), .idea = 2);
  TwSeries *taps =
      tw_panel_add_series(shape, .mark = TW_MARK_STEMS, .hue = TW_WEIGHT_HUE, .label = N_("Taps"));
  for (size_t m = 0; m < filter->n_taps; m++)
    tw_series_add(taps, m, filter->taps[m]);
  TwPanel *response =
      tw_sketch_add_panel(sketch, .x = hertz, .y = {.min = -130, .max = 10, .title = "dB"},
                          .idea = 3, .dragged = &cutoff);
  TwSeries *gain = tw_panel_add_series(response, .mark = TW_MARK_CURVE, .hue = TW_WEIGHT_HUE,
                                       .label = N_("Gain of the taps"));
  for (int i = 0; i <= POINTS; i++)
    tw_series_add(gain, rate / 2 * i / POINTS, tw_low_pass_get_level(filter, 0.5 * i / POINTS));

  TwSeries *edges = tw_panel_add_series(response, .mark = TW_MARK_MARKER, .is_grey = TRUE,
                                        .label = N_("┊ transition ┊"));
  tw_series_add(edges, edge - transition, 0);
  tw_series_add(edges, edge, 0);

  sketch->reading = tw_low_pass_get_level(filter, WHISTLE_HZ / rate);
  sketch->summary =
      tw_text_format(_("Kaiser’s formulas give β = %.2f and %zu taps. From %.0f Hz up, the gain is "
                       "%.1f dB at most."),
                     filter->beta, filter->n_taps, edge, measure_stopband(filter, edge / rate));
  return g_steal_pointer(&sketch);
}

static TwSource *make_sound(const TwSceneContext *context, GError **error) {
  TwSignalSpec spec = context->signal->spec;
  spec.extra_frames = ceil(SOUND_SECONDS * rate_of(context) / SIZE);
  g_autoptr(TwLessonSignal) longer = tw_lesson_signal_new(&spec, NULL, error);
  if (!longer)
    return NULL;
  g_autofree TwLowPass *filter = design(context);
  size_t count = longer->length - SIZE;
  g_autofree float *runs = g_new(float, 2 * count);
  for (size_t n = 0; n < count; n++) {
    runs[n] = crealf(longer->samples[SIZE + n]);
    runs[count + n] = tw_low_pass_apply(filter, &longer->samples[SIZE + n]);
  }
  return tw_sound_new_from_runs(runs, 2, count, rate_of(context));
}

static TwProblem pose_lowpass(int variant) {
  int hertz = 400 + 200 * variant;
  return (TwProblem){.numbers = {hertz},
                     .given = {{"width", hertz}, {"attenuation", 60}},
                     .answer = WHISTLE_HZ - hertz / 2.0,
                     .mistake = WHISTLE_HZ};
}

static gboolean is_met_lowpass(const TwSceneContext *context, const TwProblem *problem) {
  const State *state = context->state;
  return tw_exercise_read_sketch(context, problem) < -55 &&
         state->cutoff >= WHISTLE_HZ - state->width / 2 - 100;
}

static const TwExercise lowpass_exercise = {
    .question =
        N_("Set the transition to $1 Hz and the stopband to 60 dB. How high can the cutoff go, "
           "with the whistle at 3000 Hz still in the stopband? Move it there, to within 100 Hz."),
    .hint = N_("The cutoff is the middle of the transition, where a tone is only halved."),
    .solution =
        N_("The stopband begins half a transition above the cutoff: 3000 − $1 / 2 = $0 Hz."),
    .n_variants = 4,
    .pose = pose_lowpass,
    .control = "cutoff",
    .is_met = is_met_lowpass,
};

const TwScene tw_lowpass_scene = {
    .name = "lowpass",
    .title = N_("Design a Filter"),
    TW_SCENE_IDEAS(
        N_("Here is the {spectrum} of a sound, in {dBFS}. The lesson’s own is a tone, a "
           "whistle and some hiss. We want to keep what lies below the dashed line, the "
           "{cutoff}, and remove the rest."),
        N_("The ideal filter for that has endless {taps|tap}, shaped like sin(x)/x. A "
           "Kaiser {window} fades them out to a usable length."),
        N_("Its {gain} then falls gradually, over a {transition}, and stays low in the {stopband} "
           "beyond. A deeper stopband takes more β, and a narrower transition takes more taps."),
        N_("Listen to the result. To filter your own sound, open a recording and choose "
           "“The open audio” as the signal.")),
    .exercise = &lowpass_exercise,
    TW_SCENE_STATE(.cutoff = 1500, .width = 600, .attenuation = 60),
    TW_SCENE_CONTROLS(&cutoff, &width, &attenuation),
    TW_SCENE_SKETCH(compute),
    .needs_recording = TRUE,
    .prepare_signal = prepare_signal,
    .make_sound = make_sound,
    .sound_label = N_("Hear It Before and After"),
};
