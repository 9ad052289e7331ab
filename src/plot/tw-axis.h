#pragma once

#include <glib.h>

#define TW_MAX_TICKS 128

typedef enum {
  TW_TICKS_PLAIN,    /* −0.5, 0, 0.5 */
  TW_TICKS_WHOLE,    /* as plain, but never between whole numbers */
  TW_TICKS_SI,       /* 500, 1k, 20k */
  TW_TICKS_CLOCK,    /* a position in seconds: 7.5, 1:30. With no title, the last has the unit */
  TW_TICKS_DURATION, /* seconds: 10 µs, 1 ms */
  TW_TICKS_BINARY,   /* powers of two, on a log axis: 256, 4096, 2²⁰ */
  TW_TICKS_NONE,
} TwTickStyle;

typedef struct {
  double min, max; /* min < max, and 0 < min if is_log */
  gboolean is_log;
  TwTickStyle style;
  const char *title; /* with the unit; may be NULL */
} TwAxis;

typedef struct {
  double value;
  char label[32]; /* empty for a minor tick */
} TwTick;

/* From a value to its place, 0 at min and 1 at max, and back. */
double tw_axis_to_fraction(const TwAxis *axis, double value);
double tw_axis_from_fraction(const TwAxis *axis, double fraction);

/* The next of 1, 2, 5, 10, 20 and so on, in any decade. */
double tw_axis_round_up(double value);

/* Round values, with at most about `n_labels` of them labelled. Returns how many there are. */
int tw_axis_get_ticks(const TwAxis *axis, double n_labels, TwTick ticks[TW_MAX_TICKS]);

typedef struct {
  double min, max, narrowest;
} TwAxisLimits;

/* Magnifies by `zoom` about the fraction `anchor`, then shifts by the fraction `shift`. */
void tw_axis_move(TwAxis *axis, double zoom, double anchor, double shift, TwAxisLimits limits);
