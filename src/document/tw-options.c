/* Each option's row, and what a change of it makes stale. */
#include "document/tw-options.h"

#include "document/tw-option.h"

#include <glib/gi18n.h>

#define LOWEST_HZ 0.001
#define HIGHEST_HZ 1e9
#define LARGEST_CALIBRATION_DB 250.0
#define LONGEST_DELAY_S 3600.0

#define FIELD(member) .offset = offsetof(TwSettings, member)

/* All that comes from transforming the user's frames. */
#define FRAMES (TW_RESULT_SPECTRUM | TW_RESULT_SPECTROGRAM | TW_RESULT_RESPONSE)
/* All that comes from the selection. */
#define SELECTION (FRAMES | TW_RESULT_MEASUREMENTS)
/* All that holds levels of the user's own unit. Peaks are kept in dBFS and scaled where shown. */
#define SCALED                                                                                     \
  (TW_RESULT_CURVE | TW_RESULT_SPECTROGRAM | TW_RESULT_LEVELS | TW_RESULT_BANDS |                  \
   TW_RESULT_DISTORTION)
#define BAND_LIMITED (TW_RESULT_PEAKS | TW_RESULT_LEVELS | TW_RESULT_BANDS | TW_RESULT_DISTORTION)

static const TwOption options[] = {
    {.name = "size",
     .short_name = 'N',
     .label = N_("Size N"),
     .placeholder = "N",
     .help = N_("Samples in a frame, 1 to 16777216, or whole (4096)"),
     .affects = FRAMES | TW_RESULT_WINDOW,
     .kind = TW_OPTION_SIZE},
    {.name = "algorithm",
     .short_name = 'a',
     .label = N_("Algorithm"),
     .placeholder = N_("NAME"),
     .help = N_("dft, radix2, radix4 or tuned (tuned)"),
     .affects = FRAMES,
     .kind = TW_OPTION_CHOICE,
     FIELD(algorithm),
     .choices = tw_algorithm_names},
    {.name = "backend",
     .short_name = 'b',
     .label = N_("Backend"),
     .placeholder = N_("NAME"),
     .help = N_("auto, cpu, cuda, opencl, or a device such as cuda:1 (auto)"),
     .affects = SELECTION | TW_RESULT_WINDOW,
     .kind = TW_OPTION_BACKEND},
    {.name = "window",
     .label = N_("Window"),
     .placeholder = N_("NAME"),
     .help = N_("kaiser, rectangular, hann, hamming, blackman-harris or flat-top (kaiser)"),
     .affects = FRAMES | TW_RESULT_WINDOW,
     .kind = TW_OPTION_CHOICE,
     FIELD(window.kind),
     .choices = tw_window_names},
    {.name = "beta",
     .label = N_("Beta"),
     .placeholder = N_("BETA"),
     .help = N_("The Kaiser window’s shape, 0 to 100 (12)"),
     .affects = FRAMES | TW_RESULT_WINDOW,
     .kind = TW_OPTION_REAL,
     FIELD(window.beta),
     .max = TW_MAX_BETA},
    {.name = "overlap",
     .label = N_("Overlap"),
     .placeholder = N_("PERCENT"),
     .unit = TW_UNIT_PERCENT,
     .help = N_("How far frames overlap, 0 to 99.99 (75)"),
     .affects = FRAMES,
     .kind = TW_OPTION_REAL,
     FIELD(overlap),
     .max = TW_MAX_OVERLAP},
    {.name = "start",
     .label = N_("Start"),
     .placeholder = N_("TIME"),
     .unit = TW_UNIT_SECONDS,
     .help = N_("Where the selection starts, in seconds or h:mm:ss (0)"),
     .affects = SELECTION,
     .kind = TW_OPTION_TIME,
     FIELD(start)},
    {.name = "duration",
     .label = N_("Duration"),
     .placeholder = N_("TIME"),
     .unit = TW_UNIT_SECONDS,
     .help = N_("How long the selection is (to the end)"),
     .affects = SELECTION,
     .kind = TW_OPTION_DURATION,
     FIELD(duration)},
    {.name = "channel",
     .label = N_("Channel"),
     .placeholder = N_("CHANNEL"),
     .help = N_("1, 2, …, mid, side or all (all)"),
     .affects = SELECTION | TW_RESULT_WAVEFORM,
     .kind = TW_OPTION_CHANNEL},
    {.name = "average",
     .label = N_("Average"),
     .placeholder = N_("NAME"),
     .help = N_("mean or max of the frames, or quiet to favour the pauses (mean)"),
     .affects = TW_RESULT_SPECTRUM,
     .kind = TW_OPTION_CHOICE,
     FIELD(average),
     .choices = tw_average_names},
    {.name = "scale",
     .label = N_("Scale"),
     .placeholder = N_("NAME"),
     .help = N_("dbfs for tones or dbfs/hz for noise (dbfs)"),
     .affects = TW_RESULT_CURVE | TW_RESULT_SPECTROGRAM,
     .kind = TW_OPTION_CHOICE,
     FIELD(scaling.scale),
     .choices = tw_scale_names},
    {.name = "smoothing",
     .label = N_("Smoothing"),
     .placeholder = N_("OCTAVES"),
     .help = N_("none, 1/3, 1/6 or 1/12 (none)"),
     .affects = TW_RESULT_CURVE | TW_RESULT_RESPONSE,
     .kind = TW_OPTION_CHOICE,
     FIELD(smoothing),
     .choices = tw_smoothing_names},
    {.name = "threads",
     .label = N_("Threads"),
     .placeholder = N_("COUNT"),
     .help = N_("CPU threads (one a core)"),
     .affects = SELECTION,
     .kind = TW_OPTION_THREADS},
    {.name = "weighting",
     .label = N_("Weighting"),
     .placeholder = N_("NAME"),
     .help = N_("z for none, a or c (z)"),
     .affects = SCALED & ~TW_RESULT_LEVELS,
     .kind = TW_OPTION_CHOICE,
     FIELD(scaling.weighting),
     .choices = tw_weighting_names},
    {.name = "calibration",
     .label = N_("Calibration"),
     .placeholder = N_("DB"),
     .unit = TW_UNIT_DECIBELS,
     .help = N_("The level that a full-scale sine stands for"),
     .affects = SCALED,
     .kind = TW_OPTION_CALIBRATION,
     .min = -LARGEST_CALIBRATION_DB,
     .max = LARGEST_CALIBRATION_DB},
    {.name = "unit",
     .label = N_("Unit"),
     .placeholder = N_("TEXT"),
     .help = N_("The name of calibrated levels, such as “dB SPL”"),
     .affects = SCALED,
     .kind = TW_OPTION_UNIT},
    {.name = "microphone",
     .label = N_("Microphone"),
     .placeholder = N_("FILE"),
     .help = N_("A microphone’s response to subtract: lines of Hz and dB"),
     .affects = SCALED | TW_RESULT_RESPONSE,
     .kind = TW_OPTION_MICROPHONE},
    {.name = "low",
     .label = N_("Lower limit"),
     .placeholder = N_("HZ"),
     .unit = TW_UNIT_HERTZ,
     .help = N_("The lowest frequency to measure"),
     .affects = BAND_LIMITED,
     .kind = TW_OPTION_OPEN_REAL,
     FIELD(band.low),
     .max = HIGHEST_HZ},
    {.name = "high",
     .label = N_("Upper limit"),
     .placeholder = N_("HZ"),
     .unit = TW_UNIT_HERTZ,
     .help = N_("The highest frequency to measure"),
     .affects = BAND_LIMITED,
     .kind = TW_OPTION_OPEN_REAL,
     FIELD(band.high),
     .min = LOWEST_HZ,
     .max = HIGHEST_HZ},
    {.name = "fraction",
     .label = N_("Band width"),
     .placeholder = N_("COUNT"),
     .help = N_("Bands to an octave: 1, 3, 6, 12 or 24 (3)"),
     .affects = TW_RESULT_BANDS,
     .kind = TW_OPTION_CHOICE,
     FIELD(fraction),
     .choices = tw_fraction_names},
    {.name = "fundamental",
     .label = N_("Fundamental"),
     .placeholder = N_("HZ"),
     .unit = TW_UNIT_HERTZ,
     .help = N_("The tone whose distortion to measure (the strongest)"),
     .affects = TW_RESULT_DISTORTION,
     .kind = TW_OPTION_OPEN_REAL,
     FIELD(fundamental),
     .min = LOWEST_HZ,
     .max = HIGHEST_HZ},
    {.name = "delay",
     .label = N_("Delay"),
     .placeholder = N_("SECONDS"),
     .unit = TW_UNIT_SECONDS,
     .help = N_("How far a response lags its reference (found)"),
     .affects = TW_RESULT_RESPONSE,
     .kind = TW_OPTION_OPEN_REAL,
     FIELD(delay),
     .min = -LONGEST_DELAY_S,
     .max = LONGEST_DELAY_S},
    {.name = "frequency-axis",
     .label = N_("Frequency axis"),
     .placeholder = N_("NAME"),
     .help = N_("linear or log, in pictures (linear)"),
     .affects = TW_RESULT_PICTURE | TW_RESULT_SPECTROGRAM,
     .kind = TW_OPTION_CHOICE,
     FIELD(view.spacing),
     .choices = tw_spacing_names},
    {.name = "min-frequency",
     .label = N_("Lowest frequency"),
     .placeholder = N_("HZ"),
     .unit = TW_UNIT_HERTZ,
     .help = N_("The lowest frequency in pictures"),
     .affects = TW_RESULT_PICTURE | TW_RESULT_SPECTROGRAM,
     .kind = TW_OPTION_REAL,
     FIELD(view.min_frequency),
     .max = HIGHEST_HZ},
    {.name = "max-frequency",
     .label = N_("Highest frequency"),
     .placeholder = N_("HZ"),
     .unit = TW_UNIT_HERTZ,
     .help = N_("The highest frequency in pictures"),
     .affects = TW_RESULT_PICTURE | TW_RESULT_SPECTROGRAM,
     .kind = TW_OPTION_REAL,
     FIELD(view.max_frequency),
     .max = HIGHEST_HZ},
    {.name = "min-level",
     .label = N_("Lowest level"),
     .placeholder = N_("DB"),
     .unit = TW_UNIT_DECIBELS,
     .help = N_("The lowest level in pictures, or auto to fit the data (-140; auto in the window)"),
     .affects = TW_RESULT_PICTURE,
     .kind = TW_OPTION_LEVEL,
     FIELD(view.min_level),
     .min = TW_SILENCE_DB,
     .max = -TW_SILENCE_DB},
    {.name = "max-level",
     .label = N_("Highest level"),
     .placeholder = N_("DB"),
     .unit = TW_UNIT_DECIBELS,
     .help = N_("The highest level in pictures, or auto to fit the data (0; auto in the window)"),
     .affects = TW_RESULT_PICTURE,
     .kind = TW_OPTION_LEVEL,
     FIELD(view.max_level),
     .min = TW_SILENCE_DB,
     .max = -TW_SILENCE_DB},
    {.name = "method",
     .label = N_("Method"),
     .placeholder = N_("NAME"),
     .help = N_("plain, or reassigned for thinner lines (plain)"),
     .affects = TW_RESULT_SPECTROGRAM,
     .kind = TW_OPTION_CHOICE,
     FIELD(method),
     .choices = tw_method_names},
    {.name = "colours",
     .label = N_("Colours"),
     .placeholder = N_("NAME"),
     .help = N_("ember, ocean, ice, grey or ink (ember)"),
     .affects = TW_RESULT_COLOURS,
     .kind = TW_OPTION_CHOICE,
     FIELD(view.colours),
     .choices = tw_colours_names},
};

const TwOption *tw_option_find(const char *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
    if (g_str_equal(name, options[i].name) || (name[0] == options[i].short_name && !name[1]))
      return &options[i];
  return NULL;
}

const char **tw_options_list(TwResults results) {
  const char **names = g_new0(const char *, G_N_ELEMENTS(options) + 1);
  for (size_t i = 0, count = 0; i < G_N_ELEMENTS(options); i++)
    if (options[i].affects & results)
      names[count++] = options[i].name;
  return names;
}

gboolean tw_options_is_used(const TwSettings *settings, const char *name, TwResults results) {
  if (g_str_equal(name, "beta") && settings->window.kind != TW_WINDOW_KAISER)
    return FALSE;
  if (g_str_equal(name, "unit") && !settings->scaling.is_calibrated)
    return FALSE;
  return (tw_option_find(name)->affects & results) != 0;
}

TwResults tw_options_compare(const TwSettings *a, const TwSettings *b) {
  /* A microphone file may have been read again after an edit. */
  TwResults stale =
      a->scaling.microphone != b->scaling.microphone ? tw_option_find("microphone")->affects : 0;
  for (const TwOption *option = options; option < options + G_N_ELEMENTS(options); option++) {
    g_autofree char *before = tw_options_get(a, option->name);
    g_autofree char *after = tw_options_get(b, option->name);
    if (!g_str_equal(before, after) && tw_options_is_used(b, option->name, TW_RESULT_ALL))
      stale |= option->affects;
  }
  return stale;
}

const TwName *tw_options_get_choices(const char *name) {
  return tw_option_find(name)->choices;
}

TwResults tw_options_get_affected(const char *name) {
  return tw_option_find(name)->affects;
}
