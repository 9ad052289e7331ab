#include "analysis/tw-note.h"

#include <glib.h>
#include <math.h>

TwNote tw_note_find(double frequency) {
  static const char *const names[] = {"C",  "C#", "D",  "D#", "E",  "F",
                                      "F#", "G",  "G#", "A",  "A#", "B"};
  TwNote note = {0};
  if (frequency > 0) {
    double semitones_above_c0 = 57 + 12 * log2(frequency / 440);
    double nearest = round(semitones_above_c0);
    int octave = (int)floor(nearest / 12);
    g_snprintf(note.name, sizeof note.name, "%s%d", names[(int)nearest - 12 * octave], octave);
    note.cents = 100 * (semitones_above_c0 - nearest);
  }
  return note;
}
