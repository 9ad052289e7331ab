#pragma once

#include "analysis/tw-lines.h"
#include "analysis/tw-tone-reading.h"

/* What a trace's spectrum holds by way of a test signal, and which lines are its products. */

#define TW_SMPTE_RATIO 8.0 /* from this ratio of frequencies on, two tones are SMPTE's */

/* A place where distortion would show. */
typedef struct {
  /* Of a harmonic. Products of two tones share an order if their amplitudes add. */
  int order;
  double frequency;
  int line; /* its index among the lines, or −1 if nothing stands out at that very frequency */
  double limit; /* the least power that would */
} TwProduct;

typedef struct {
  TwToneKind kind;
  TwToneFault fault; /* why the kind is none */
  /* Of TwLine. The tone comes first, or the two tones, the lower first. For none it is the
   * strongest component, or empty if there is not even that. */
  GArray *lines;
  GArray *products; /* of TwProduct */
  TwImdMethod imd_method;
  double sidebands;       /* the power that a single tone's wavering puts beside its lobe */
  gboolean has_near_miss; /* something lies in a product's lobe, but not at its frequency */
} TwTestTone;

/* `fundamental` is the tone's frequency, or NAN for the strongest. `bins` and `residual` are the
 * same frames; from the second, which may be the first again, the tones have been taken out. */
void tw_test_tone_find(TwTestTone *tone, const TwBins *bins, const TwBins *residual,
                       double fundamental, TwBand band);
void tw_test_tone_clear(TwTestTone *tone);

/* Known once tw_energy_new() has seen its lines. */
gboolean tw_test_tone_has_steady_ends(const TwTestTone *tone);

/* Whether so much of it lies outside its lobe that its harmonics would read too low. */
gboolean tw_test_tone_wavers(const TwTestTone *tone);

static inline guint tw_test_tone_count(const TwTestTone *tone) {
  return tone->kind == TW_TONE_PAIR ? 2 : MIN(tone->lines->len, 1);
}

static inline TwLine *tw_test_tone_get_line(const TwTestTone *tone, guint index) {
  return &g_array_index(tone->lines, TwLine, index);
}
