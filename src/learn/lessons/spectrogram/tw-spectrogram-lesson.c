#include "learn/tw-exercise.h"
#include "learn/tw-lesson-sound.h"
#include "learn/tw-pen-text.h"
#include "learn/tw-sketch.h"
#include "plot/tw-colormap.h"

#include <glib/gi18n.h>

enum {
  LENGTH = 4096,
  MAX_SIZE = 1024,
  OWN_RATE = 8000,
  LOWER_HZ = 1000,
  UPPER_HZ = 1250,
  CLICKS = 8,
  COLUMNS = 128,
  DEPTH_DB = 50
};

typedef struct {
  double position, size;
} State;

static double rate_of(const TwSceneContext *context) {
  return tw_scene_get_rate(context, OWN_RATE);
}

static void adapt_position(const TwSceneContext *context, TwControl *control) {
  control->max = 1000 * LENGTH / rate_of(context);
  control->step = control->max / 64;
  control->speed = control->max / 10;
}

static const TwControl position = {TW_CONTROL("time", N_("Time, in ms"), position),
                                   .adapt = adapt_position};
static const TwControl size = {TW_CONTROL("size", N_("Size N"), size), .min = 16, .max = MAX_SIZE,
                               .is_binary = TRUE};

static void prepare_signal(const TwSceneContext *context, TwSignalSpec *spec) {
  if (context->is_preset)
    *spec = (TwSignalSpec){
        .waves = {tw_cosine((double)LOWER_HZ * LENGTH / OWN_RATE, 0.1),
                  tw_cosine((double)UPPER_HZ * LENGTH / OWN_RATE, 0.1),
                  {.shape = TW_WAVE_IMPULSE, .frequency = CLICKS, .amplitude = 1, .phase = G_PI}}};
  spec->size = LENGTH;
  spec->window_length = 0;
}

/* Writes the levels, in dBFS, of the count / 2 + 1 bins of the Hann-windowed frame round `centre`.
 */
static gboolean measure_frame(const TwLessonSignal *signal, const double *window, int count,
                              int centre, double *levels, GError **error) {
  float complex frame[MAX_SIZE] = {0};
  for (int n = 0; n < count; n++) {
    int place = centre - count / 2 + n;
    frame[n] = place >= 0 && place < LENGTH ? window[n] * signal->samples[place] : 0;
  }
  g_autofree float complex *bins = tw_lesson_transform(frame, count, count, FALSE, NULL, error);
  for (int k = 0; bins && k <= count / 2; k++)
    levels[k] = tw_amplitude_level((k == 0 || 2 * k == count ? 2.0 : 4.0) * cabsf(bins[k]) / count);
  return bins != NULL;
}

static gboolean paint(TwPanel *panel, const TwLessonSignal *signal, const double *window, int count,
                      GError **error) {
  size_t rows = count / 2 + 1;
  double *levels = panel->levels = g_new0(double, rows *COLUMNS);
  for (int column = 0; column < COLUMNS; column++)
    if (!measure_frame(signal, window, count, (2 * column + 1) * LENGTH / (2 * COLUMNS),
                       levels + column * rows, error))
      return FALSE;
  double top = -DEPTH_DB * 3;
  for (size_t i = 0; i < COLUMNS * rows; i++)
    top = MAX(top, levels[i]);

  panel->columns = COLUMNS;
  panel->rows = rows;
  panel->pixels = g_new(guint32, COLUMNS * rows);
  for (size_t i = 0; i < COLUMNS * rows; i++) {
    double brightness = MAX(1 + (levels[i] - top) / DEPTH_DB, 0);
    panel->pixels[(rows - 1 - i % rows) * COLUMNS + i / rows] = tw_colormap_get(
        tw_default_settings.view.colours)[lround(brightness * (TW_COLORMAP_SIZE - 1))];
  }
  return TRUE;
}

static gpointer compute(const TwSceneContext *context, GCancellable *cancellable, GError **error) {
  const State *state = context->state;
  g_autoptr(TwSketch) sketch = g_new0(TwSketch, 1);
  const TwLessonSignal *signal = context->signal;
  int count = state->size;
  double rate = rate_of(context), step = 1000 / rate, spacing = rate / count, window[MAX_SIZE],
         levels[MAX_SIZE / 2 + 1];
  int centre = MIN(state->position / step, LENGTH);
  tw_window_fill_double(&(TwWindow){.kind = TW_WINDOW_HANN}, count, window);

  TwAxis time_axis = {.max = LENGTH * step, .title = _("Time, in ms")};
  TwPanel *wave = tw_sketch_add_panel(sketch, .x = time_axis,
                                      .y = tw_axis_around_zero(1.1 * signal->peak, TW_TICKS_PLAIN),
                                      .dragged = &position);
  TwSeries *samples = tw_panel_add_series(wave, .mark = TW_MARK_CURVE, .hue = TW_SIGNAL_HUE,
                                          .label = N_("Signal")),
           *weights = tw_panel_add_series(wave, .mark = TW_MARK_CURVE, .hue = TW_WEIGHT_HUE,
                                          .label = N_("Window"));
  for (int n = 0; n < LENGTH; n++) {
    tw_series_add(samples, n * step, crealf(signal->samples[n]));
    if (n >= centre - count / 2 && n < centre + count / 2)
      tw_series_add(weights, n * step, signal->peak * window[n - centre + count / 2]);
  }

  TwPanel *spectrum =
      tw_sketch_add_panel(sketch, .x = {.max = rate / 2, .title = _("Frequency, in Hz")},
                          .y = {.min = -100, .max = 0, .title = "dBFS"}, .idea = 2);
  TwPanel *image = tw_sketch_add_panel(sketch, .x = time_axis,
                                       .y = {.min = -spacing / 2,
                                             .max = (floor(count / 2.0) + 0.5) * spacing,
                                             .style = TW_TICKS_SI,
                                             .title = "Hz"},
                                       .idea = 3, .dragged = &position, .is_tall = TRUE);
  if (!measure_frame(signal, window, count, centre, levels, error) ||
      !paint(image, signal, window, count, error))
    return NULL;
  TwSeries *bins = tw_panel_add_series(spectrum, .mark = TW_MARK_CURVE, .hue = TW_RESULT_HUE,
                                       .label = N_("This frame"));
  for (int k = 0; k <= count / 2; k++)
    tw_series_add(bins, k * spacing, levels[k]);
  tw_panel_add_series(image, .hue = TW_RESULT_HUE,
                      .label = N_("Every frame: brighter is stronger"));
  tw_series_add(tw_panel_add_series(image, .mark = TW_MARK_MARKER, .hue = TW_WEIGHT_HUE),
                centre * step, 0);

  sketch->reading = creal(tw_series_get(bins, 1));
  sketch->summary =
      tw_text_format(_("A frame of %d samples lasts %.4g ms, and its bins are %.4g Hz apart."),
                     count, count * step, spacing);
  return g_steal_pointer(&sketch);
}

static TwSource *make_sound(const TwSceneContext *context, GError **error) {
  if (context->signal->sample_rate)
    return tw_scene_hear_signal(context, error);
  TwWave waves[1][TW_LESSON_MAX_WAVES];
  for (int i = 0; i < TW_LESSON_MAX_WAVES; i++) {
    waves[0][i] = context->signal->spec.waves[i];
    waves[0][i].frequency *= (double)OWN_RATE / LENGTH;
  }
  return tw_sound_new_from_waves(waves, 1, 1.5);
}

static TwProblem pose_spectrogram(int variant) {
  static const int sizes[] = {16, 32, 64, 256, 512};
  int count = sizes[variant];
  return (TwProblem){.numbers = {1000.0 * count / OWN_RATE},
                     .given = {{"size", count}},
                     .answer = (double)OWN_RATE / count,
                     .mistake = count};
}

static const TwExercise spectrogram_exercise = {
    .question = N_("The sample rate is 8000 Hz, and a frame lasts $1 ms. How far apart are its "
                   "bins, in hertz?"),
    .hint = N_("That is N. Bin 1 makes one cycle in the time of a frame."),
    .solution = N_("One cycle in $1 ms is $0 Hz."),
    .n_variants = 5,
    .pose = pose_spectrogram,
    .measure = tw_exercise_read_sketch,
    .tolerance = 0.3,
};

static const TwScene scene = {
    .name = "spectrogram",
    .title = N_("Time Against Frequency"),
    TW_SCENE_IDEAS(
        N_("A sound changes as it goes on: the lesson’s own is two steady tones and a row of "
           "clicks. To see when things happen, cut out a short {frame} with "
           "a {window}. Press Play to slide it along."),
        N_("Each frame has its own {spectrum}. A tone makes a peak in it, and a click lifts all of "
           "it."),
        N_("Stand those spectra side by side, with level as colour: that is a {spectrogram}. Tones "
           "are horizontal lines, and clicks vertical ones."),
        N_("Now change N. Short frames sharpen the clicks and merge the tones, and long ones do "
           "the opposite. A frame’s duration times its bins’ spacing is always 1.")),
    .exercise = &spectrogram_exercise,
    TW_SCENE_STATE(.position = 200, .size = 128),
    TW_SCENE_CONTROLS(&position, &size),
    TW_SCENE_SKETCH(compute),
    .needs_recording = TRUE,
    .prepare_signal = prepare_signal,
    .make_sound = make_sound,
};

const TwLesson tw_spectrogram_lesson = {
    .title = N_("The Spectrogram"),
    TW_LESSON_SCENES(&scene),
};
