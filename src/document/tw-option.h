#pragma once

#include "base/tw-names.h"
#include "document/tw-results.h"
#include "document/tw-units.h"

/* A row of the table in tw-options.c, for this folder only. */

typedef enum {
  TW_OPTION_CHOICE,
  TW_OPTION_REAL,
  TW_OPTION_OPEN_REAL, /* NAN while it is left open */
  TW_OPTION_LEVEL,     /* NAN stands for "auto" */
  TW_OPTION_TIME,
  TW_OPTION_DURATION,
  TW_OPTION_SIZE,
  TW_OPTION_THREADS,
  TW_OPTION_BACKEND,
  TW_OPTION_CHANNEL,
  TW_OPTION_CALIBRATION,
  TW_OPTION_UNIT,
  TW_OPTION_MICROPHONE,
} TwOptionKind;

/* Its texts are marked with N_(). */
typedef struct {
  const char *name;
  const char *label; /* names the setting in messages */
  const char *placeholder, *help;
  TwUnit unit;
  TwResults affects;
  TwOptionKind kind;
  char short_name;
  size_t offset; /* in TwSettings, for the kinds that serve several options */
  const TwName *choices;
  double min, max;
} TwOption;

/* By its long or short name; NULL if there is none. */
const TwOption *tw_option_find(const char *name);
