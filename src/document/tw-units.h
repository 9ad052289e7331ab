#pragma once

#include <glib.h>

/* What a number counts, and so what people may type after it. */
typedef enum {
  TW_UNIT_NONE,
  TW_UNIT_HERTZ,    /* Hz, kHz or k */
  TW_UNIT_DECIBELS, /* dB, dBFS or dB SPL */
  TW_UNIT_SECONDS,  /* s or ms */
  TW_UNIT_PERCENT,
} TwUnit;

/* Turns "20 kHz" into "20000". Any other text, or NULL, is copied, for its parser to judge. */
char *tw_unit_remove(const char *text, TwUnit unit);
