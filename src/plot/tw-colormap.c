#include "plot/tw-colormap.h"

#include <math.h>

static guint32 encode_srgb(double linear) {
  linear = CLAMP(linear, 0, 1);
  return lround(255 * (linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055));
}

/* The matrices are those of Björn Ottosson's Oklab colour space. */
static guint32 from_oklch(double lightness, double chroma, double hue_degrees) {
  double a = chroma * cos(hue_degrees * G_PI / 180), b = chroma * sin(hue_degrees * G_PI / 180);
  double l = pow(lightness + 0.39633778 * a + 0.21580376 * b, 3);
  double m = pow(lightness - 0.10556135 * a - 0.06385417 * b, 3);
  double s = pow(lightness - 0.08948418 * a - 1.29148555 * b, 3);
  return 0xffU << 24 | encode_srgb(4.07674166 * l - 3.30771159 * m + 0.23096993 * s) << 16 |
         encode_srgb(-1.26843800 * l + 2.60975740 * m - 0.34131940 * s) << 8 |
         encode_srgb(-0.00419609 * l - 0.70341861 * m + 1.70761470 * s);
}

/* Each is a spiral through the colour space, with t from 0 to 1. */
static guint32 get_colour(TwColours colours, double t) {
  double bulge = sin(G_PI * t);
  switch (colours) {
  case TW_COLOURS_OCEAN: /* navy, teal, green, pale yellow */
    return from_oklch(0.13 + 0.84 * t, 0.04 + 0.085 * t + 0.03 * bulge, 280 - 175 * pow(t, 1.15));
  case TW_COLOURS_ICE: /* black, blue, white */
    return from_oklch(0.1 + 0.89 * t, 0.01 + 0.125 * bulge, 280 - 70 * t);
  case TW_COLOURS_GREY:
    return from_oklch(0.1 + 0.9 * t, 0, 0);
  case TW_COLOURS_INK:
    return from_oklch(1 - 0.9 * t, 0, 0);
  default: /* near black, violet, red, orange, pale yellow */
    return from_oklch(0.12 + 0.86 * t, 0.025 + 0.06 * t + 0.125 * bulge, 272 + 196 * pow(t, 1.25));
  }
}

static guint32 maps[TW_N_COLOURS][TW_COLORMAP_SIZE];

static gpointer build(gpointer unused) {
  for (TwColours colours = 0; colours < TW_N_COLOURS; colours++)
    for (int i = 0; i < TW_COLORMAP_SIZE; i++)
      maps[colours][i] = get_colour(colours, i / (TW_COLORMAP_SIZE - 1.0));
  return NULL;
}

const guint32 *tw_colormap_get(TwColours colours) {
  static GOnce once = G_ONCE_INIT;
  g_once(&once, build, NULL);
  return maps[colours];
}
