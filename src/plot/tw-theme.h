#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct {
  double red, green, blue;
} TwColor;

/* Hues that stay apart for colour-blind viewers, after Okabe and Ito. */
typedef enum {
  TW_HUE_BLUE,
  TW_HUE_ORANGE,
  TW_HUE_GREEN,
  TW_HUE_PINK,
  TW_HUE_SKY,
  TW_HUE_RED,
  TW_HUE_YELLOW,
  TW_N_HUES,
} TwHue;

/* Plain data, so a worker can draw from a copy. */
typedef struct {
  TwColor background, foreground;
  TwColor dim;  /* secondary text and axes */
  TwColor grid; /* lines that must not catch the eye */
  TwColor hues[TW_N_HUES];
  char font_family[64];
  double font_size; /* pixels; margins and marks scale with it */
} TwTheme;

TwTheme tw_theme_get(gboolean dark, gboolean high_contrast);

/* The hue of the nth trace or series; they repeat. */
static inline TwColor tw_theme_hue(const TwTheme *theme, int index) {
  return theme->hues[index % TW_N_HUES];
}

/* Of several files, each has one colour, and its channels after the first are paler. */
#define TW_LATER_CHANNEL_ALPHA 0.45
static inline TwColor tw_theme_file_color(const TwTheme *theme, int file) {
  return file < TW_N_HUES ? theme->hues[file] : theme->foreground;
}

static inline void tw_set_color(cairo_t *cr, TwColor color, double alpha) {
  cairo_set_source_rgba(cr, color.red, color.green, color.blue, alpha);
}

/* `amount` runs from 0, which gives `from`, to 1. */
TwColor tw_color_mix(TwColor from, TwColor to, double amount);
