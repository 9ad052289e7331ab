#pragma once

/* What can be worked out from audio and settings. Each option names those that it makes stale. */
typedef enum {
  TW_RESULT_SPECTRUM = 1 << 0, /* the averaged powers */
  TW_RESULT_CURVE = 1 << 1,    /* the spectrum in decibels */
  TW_RESULT_PEAKS = 1 << 2,
  TW_RESULT_LEVELS = 1 << 3,
  TW_RESULT_BANDS = 1 << 4,
  TW_RESULT_DISTORTION = 1 << 5,
  TW_RESULT_RESPONSE = 1 << 6,
  TW_RESULT_SPECTROGRAM = 1 << 7,
  TW_RESULT_WAVEFORM = 1 << 8,
  TW_RESULT_WINDOW = 1 << 9,   /* the window's coefficients */
  TW_RESULT_PICTURE = 1 << 10, /* how any of these is drawn */
  TW_RESULT_COLOURS = 1 << 11, /* how a spectrogram alone is drawn */
  TW_RESULT_ALL = (1 << 12) - 1,

  /* Those that read the audio themselves, and not through the spectrum. */
  TW_RESULT_MEASUREMENTS =
      TW_RESULT_LEVELS | TW_RESULT_BANDS | TW_RESULT_DISTORTION | TW_RESULT_RESPONSE,
} TwResults;
