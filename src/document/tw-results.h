#pragma once

/* What can be worked out from audio and settings. Each option names those that it makes stale. */
typedef enum {
  TW_RESULT_SPECTRUM = 1 << 0, /* the averaged powers */
  TW_RESULT_CURVE = 1 << 1,    /* the spectrum in decibels */
  TW_RESULT_PEAKS = 1 << 2,
  TW_RESULT_DISTORTION = 1 << 3,
  TW_RESULT_SPECTROGRAM = 1 << 4,
  TW_RESULT_WAVEFORM = 1 << 5,
  TW_RESULT_WINDOW = 1 << 6,  /* the window's coefficients */
  TW_RESULT_PICTURE = 1 << 7, /* how any of these is drawn */
  TW_RESULT_ALL = (1 << 8) - 1,
} TwResults;
