#include "plot/tw-theme.h"

static TwColor from_hex(guint32 rgb) {
  return (TwColor){(rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0};
}

TwColor tw_color_mix(TwColor from, TwColor to, double amount) {
  return (TwColor){from.red + (to.red - from.red) * amount,
                   from.green + (to.green - from.green) * amount,
                   from.blue + (to.blue - from.blue) * amount};
}

TwTheme tw_theme_get(gboolean dark, gboolean high_contrast) {
  /* Shaded so that each also reads as text on its background. */
  static const guint32 hues[2][TW_N_HUES] = {
      {0x0068b0, 0xc97200, 0x008562, 0xb8578f, 0x2f97d1, 0xc8420a, 0x8f8400},
      {0x5aa9f0, 0xf0a830, 0x2fc79b, 0xe394c0, 0x9fdcff, 0xff7a45, 0xf0e442},
  };
  TwTheme theme = {
      .background = from_hex(dark ? 0x1e1e1e : 0xffffff),
      .foreground = from_hex(dark ? 0xf2f2f2 : 0x1f1f1f),
      .font_family = "Cantarell, sans-serif",
      .font_size = 13,
  };
  theme.dim = tw_color_mix(theme.background, theme.foreground, high_contrast ? 1 : 0.66);
  theme.grid = tw_color_mix(theme.background, theme.foreground, high_contrast ? 0.35 : 0.11);
  for (int i = 0; i < TW_N_HUES; i++)
    theme.hues[i] =
        tw_color_mix(from_hex(hues[!!dark][i]), theme.foreground, high_contrast ? 0.2 : 0);
  return theme;
}
