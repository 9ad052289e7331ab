#pragma once

#include <glib.h>

typedef struct {
  double frequency, gain_db;
} TwMicrophonePoint;

/* A microphone's frequency response. It lives as long as the program, so settings can point at it.
 */
typedef struct {
  char *path;
  GArray *points; /* of TwMicrophonePoint: two or more, rising in frequency from above 0 Hz */
} TwMicrophone;

/* Interpolated over log frequency, and held beyond the ends. */
double tw_microphone_get_gain_db(const TwMicrophone *microphone, double frequency);
