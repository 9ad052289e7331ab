#pragma once

#include "analysis/tw-scaling.h"
#include "analysis/tw-smoothing.h"
#include "audio/tw-source.h"
#include "compute/tw-engine.h"

#define TW_LOWEST_AUDIBLE_HZ 20.0
#define TW_MAX_OVERLAP 99.99
#define TW_MAX_POINTS ((size_t)1 << 26) /* analysed channels × N */

/* Any positive value is that one channel, counted from 1. */
enum {
  TW_CHANNEL_SIDE = -2,
  TW_CHANNEL_MID = -1,
  TW_CHANNEL_ALL = 0,
};

typedef enum {
  TW_AVERAGE_MEAN,
  TW_AVERAGE_MAX,
  TW_AVERAGE_QUIET, /* a mean that favours the quiet frames, to show what sounds in the pauses */
} TwAverage;

/* Of an octave: how wide a band is. */
typedef enum {
  TW_FRACTION_OCTAVE,
  TW_FRACTION_THIRD,
  TW_FRACTION_SIXTH,
  TW_FRACTION_TWELFTH,
  TW_FRACTION_TWENTY_FOURTH,
} TwFraction;

/* Bands to an octave. */
static inline int tw_fraction_get_count(TwFraction fraction) {
  return fraction == TW_FRACTION_OCTAVE ? 1 : 3 << (fraction - TW_FRACTION_THIRD);
}

/* Frequencies in Hz. */
typedef struct {
  double low, high;
} TwBand;

extern const TwBand tw_audible_band, tw_full_band;

static inline gboolean tw_band_contains(TwBand band, double frequency) {
  return frequency >= band.low && frequency <= band.high;
}

typedef enum {
  TW_SPACING_LINEAR,
  TW_SPACING_LOG,
} TwSpacing;

typedef enum {
  TW_METHOD_PLAIN,
  TW_METHOD_REASSIGNED,
} TwSpectrogramMethod;

/* A spectrogram's colour map. */
typedef enum {
  TW_COLOURS_EMBER,
  TW_COLOURS_OCEAN,
  TW_COLOURS_ICE,
  TW_COLOURS_GREY,
  TW_COLOURS_INK,
  TW_N_COLOURS,
} TwColours;

extern const TwName tw_method_names[], tw_colours_names[];
extern const TwName tw_average_names[], tw_fraction_names[], tw_spacing_names[];

/* What a picture shows. It changes no number. */
typedef struct {
  TwSpacing spacing;
  double min_frequency, max_frequency; /* Hz; 0 leaves that end to the audio */
  double min_level, max_level;         /* dB; NAN fits that end to the data */
  TwColours colours;
} TwView;

/* Shared by the window and the command line. Plain data: copy it by assignment. */
typedef struct {
  size_t size;
  gboolean is_whole; /* one frame as long as the selection stands in for the size */
  TwAlgorithm algorithm;
  char backend[24]; /* "auto" or a device id */
  TwWindow window;
  double overlap;         /* percent */
  double start, duration; /* seconds; a duration of 0 runs to the end */
  int channel;
  TwAverage average;
  TwScaling scaling;
  TwSmoothing smoothing;
  unsigned threads; /* 0 means every core */
  TwBand band;      /* what is measured; NAN leaves an end to each measurement */
  TwFraction fraction;
  double fundamental; /* Hz, for distortion; NAN for the strongest tone */
  double delay;       /* seconds, for a response; NAN to find it */
  TwSpectrogramMethod method;
  TwView view;
  gboolean is_streamed; /* reads the audio even if a device keeps it; for benchmarks */
} TwSettings;

/* A part of the audio, in frames of the source. */
typedef struct {
  gint64 start, count;
} TwSpan;

extern const TwSettings tw_default_settings;

size_t tw_settings_get_hop(const TwSettings *settings);

/* The settings for a measurement that chooses its own N, and so needs the fastest algorithm. */
TwSettings tw_settings_with_own_size(const TwSettings *settings, size_t size);

/* The band to measure, with open ends from `usual` and cut off at Nyquist. */
TwBand tw_settings_get_band(const TwSettings *settings, TwBand usual, double sample_rate);

/* The levels in view. A limit that is still at its default moves with the calibration. */
void tw_view_get_level_range(const TwView *view, const TwScaling *scaling, double *low,
                             double *high);

/* The selection, cut to the audio. It is empty if it lies outside. */
TwSpan tw_settings_get_span(const TwSettings *settings, const TwSourceInfo *info);

/* A trace is one analysed signal: a channel, mid or side. */
int tw_settings_count_traces(const TwSettings *settings, const TwSourceInfo *info);
int tw_settings_get_trace_channel(const TwSettings *settings, int trace);

/* "ch1" or "mid" for data; "Channel 1" or "Mid" for people. */
char *tw_channel_dup_name(int channel);
char *tw_channel_dup_label(int channel);

/* The frequencies in view, with open ends filled in and the rest kept inside 0 to Nyquist. */
void tw_settings_get_frequency_range(const TwSettings *settings, double sample_rate, double *low,
                                     double *high);

/* Refuses a view that lies wholly above Nyquist. */
gboolean tw_view_check(const TwView *view, double sample_rate, GError **error);

/* Whether the settings agree with each other and, if `info` is not NULL, with that audio. */
gboolean tw_settings_check(const TwSettings *settings, const TwSourceInfo *info, GError **error);
