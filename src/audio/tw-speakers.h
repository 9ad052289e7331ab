#pragma once

#include "base/tw-names.h"

/* In WAV's order: a speaker's value is the number of its bit in a WAV channel mask. */
typedef enum {
  TW_SPEAKER_FRONT_LEFT,
  TW_SPEAKER_FRONT_RIGHT,
  TW_SPEAKER_FRONT_CENTRE, /* also the one channel of mono */
  TW_SPEAKER_LFE,
  TW_SPEAKER_BACK_LEFT,
  TW_SPEAKER_BACK_RIGHT,
  TW_SPEAKER_LEFT_OF_CENTRE,
  TW_SPEAKER_RIGHT_OF_CENTRE,
  TW_SPEAKER_BACK_CENTRE,
  TW_SPEAKER_SIDE_LEFT,
  TW_SPEAKER_SIDE_RIGHT,
  TW_SPEAKER_TOP_CENTRE,
  TW_SPEAKER_TOP_FRONT_LEFT,
  TW_SPEAKER_TOP_FRONT_CENTRE,
  TW_SPEAKER_TOP_FRONT_RIGHT,
  TW_SPEAKER_TOP_BACK_LEFT,
  TW_SPEAKER_TOP_BACK_CENTRE,
  TW_SPEAKER_TOP_BACK_RIGHT,
  TW_SPEAKER_UNKNOWN,
  TW_N_SPEAKERS,
} TwSpeaker;

extern const char *const tw_speaker_names[TW_N_SPEAKERS];

/* One speaker a channel, from the bits of a WAV channel mask. A mask of 0 stands for the usual
 * layout: mono, stereo, 3.0, quad, 5.0, 5.1, 6.1 or 7.1. Channels beyond the mask are unknown. */
TwSpeaker *tw_speakers_new(int channels, guint64 mask);

/* One speaker a letter, for tables of layouts: L R C in front, l r c at the back, < > at the sides,
 * ( ) beside the centre, and E for low-frequency effects. */
TwSpeaker *tw_speakers_from_letters(const char *letters);

TwSpeaker *tw_speakers_new_unknown(int channels);

/* Vorbis's order, which Opus shares. It names no speakers for more than eight channels. */
TwSpeaker *tw_speakers_new_vorbis(int channels);

/* The channel that belongs at each place of WAV's order. Those of one speaker keep theirs. */
int *tw_speakers_find_wav_order(const TwSpeaker *speakers, int channels);
