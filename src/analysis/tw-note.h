#pragma once

/* The nearest note of the equal-tempered scale with A4 at 440 Hz. */
typedef struct {
  char name[16]; /* such as "A4" or "C#5"; empty for 0 Hz */
  double cents;  /* how far the frequency lies above it */
} TwNote;

TwNote tw_note_find(double frequency);
