#pragma once

#include "analysis/tw-scaling.h"
#include "analysis/tw-smoothing.h"
#include "audio/tw-source.h"
#include "compute/tw-engine.h"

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
} TwAverage;

typedef enum {
  TW_SPACING_LINEAR,
  TW_SPACING_LOG,
} TwSpacing;

extern const TwName tw_average_names[], tw_spacing_names[];

/* What a picture shows. It changes no number. */
typedef struct {
  TwSpacing spacing;
  double min_frequency, max_frequency; /* Hz; 0 leaves that end to the audio */
  double min_level, max_level;         /* dB */
} TwView;

/* Shared by the window and the command line. Plain data: copy it by assignment. */
typedef struct {
  size_t size;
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
  TwView view;
} TwSettings;

/* A stretch of audio, in frames of the source. */
typedef struct {
  gint64 start, count;
} TwSpan;

extern const TwSettings tw_default_settings;

size_t tw_settings_get_hop(const TwSettings *settings);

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

/* Whether the settings agree with each other and, if `info` is not NULL, with that audio. */
gboolean tw_settings_check(const TwSettings *settings, const TwSourceInfo *info, GError **error);
