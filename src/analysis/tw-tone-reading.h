#pragma once

#include "analysis/tw-settings.h"
#include "base/tw-names.h"

typedef enum {
  TW_TONE_NONE,
  TW_TONE_SINGLE,
  TW_TONE_PAIR,
} TwToneKind;

typedef enum {
  TW_TONE_FAULT_NOISE,
  TW_TONE_FAULT_MIXED,
  TW_TONE_FAULT_UNSTEADY,
  TW_TONE_FAULT_SHORT,
  TW_TONE_FAULT_MISSING, /* nothing at the frequency that was named */
  TW_TONE_FAULT_BURIED,
  TW_TONE_FAULT_SILENT,
} TwToneFault;

typedef enum {
  TW_IMD_SMPTE,
  TW_IMD_DIFFERENCE,
} TwImdMethod;

extern const TwName tw_tone_kind_names[], tw_imd_method_names[];

/* A sentence that says why there is no reading, and the way out. */
const char *tw_tone_fault_explain(TwToneFault fault);

typedef struct {
  int order;
  double frequency, level_dbc;
} TwHarmonic;

/* One trace's figures, each NAN where it does not exist. Ratios are to the unweighted tone. */
typedef struct {
  TwToneKind kind;
  const char *reason; /* why there is no reading or no THD; else NULL */
  double frequency;   /* of the tone, or the lower of two */
  double level_db;    /* of the tone, or both together */

  double thd_db, thd_below_db; /* the second is the floor, where no harmonic stands out */
  double thd_n_db, snr_db;
  double sfdr_db, sfdr_above_db; /* likewise, where no other line stands out */
  double enob;
  double noise_db, noise_a_db; /* levels without tone and harmonics: unweighted and A-weighted */
  GArray *harmonics;           /* of TwHarmonic: those in the band that stand out */

  TwSpan steady_part; /* of a tone that is not steady throughout; its count may be 0 */

  double second_frequency;
  TwImdMethod imd_method;
  double imd_db, imd_below_db;

  /* What `peaks --json` has always given: numbers for the strongest component, whatever it is. */
  struct {
    gboolean exists;
    double frequency, thd_db, thd_n_db, snr_db;
  } strongest;
} TwToneReading;
