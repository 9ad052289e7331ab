#include "document/tw-units.h"

#include "base/tw-number.h"

static const struct {
  TwUnit unit;
  const char *symbols; /* a regular expression */
  double factor;
} spellings[] = {
    {TW_UNIT_HERTZ, "Hz", 1},
    {TW_UNIT_HERTZ, "k|kHz", 1e3},
    {TW_UNIT_DECIBELS, "dB(?:\\h?(?:FS|SPL))?", 1},
    {TW_UNIT_SECONDS, "s", 1},
    {TW_UNIT_SECONDS, "ms", 1e-3},
    {TW_UNIT_PERCENT, "%", 1},
};

char *tw_unit_remove(const char *text, TwUnit unit) {
  if (!text || !g_utf8_validate(text, -1, NULL))
    return g_strdup(text);
  for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
    if (spellings[i].unit != unit)
      continue;
    g_autofree char *ending = g_strdup_printf("(?<=\\d)\\h*(?:%s)\\h*$", spellings[i].symbols);
    g_auto(GStrv) parts = g_regex_split_simple(ending, text, G_REGEX_CASELESS, 0);
    double number = 0;
    if (g_strv_length(parts) < 2)
      continue;
    if (spellings[i].factor == 1)
      return g_strdup(parts[0]);
    if (tw_number_parse(parts[0], "", -G_MAXFLOAT, G_MAXFLOAT, &number, NULL))
      return g_strdup(TW_ASCII("%.15g", number * spellings[i].factor));
  }
  return g_strdup(text);
}
