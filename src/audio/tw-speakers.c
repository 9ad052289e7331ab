#include "audio/tw-speakers.h"

const char *const tw_speaker_names[TW_N_SPEAKERS] = {
    [TW_SPEAKER_FRONT_LEFT] = "front-left",
    [TW_SPEAKER_FRONT_RIGHT] = "front-right",
    [TW_SPEAKER_FRONT_CENTRE] = "front-centre",
    [TW_SPEAKER_LFE] = "lfe",
    [TW_SPEAKER_BACK_LEFT] = "back-left",
    [TW_SPEAKER_BACK_RIGHT] = "back-right",
    [TW_SPEAKER_LEFT_OF_CENTRE] = "left-of-centre",
    [TW_SPEAKER_RIGHT_OF_CENTRE] = "right-of-centre",
    [TW_SPEAKER_BACK_CENTRE] = "back-centre",
    [TW_SPEAKER_SIDE_LEFT] = "side-left",
    [TW_SPEAKER_SIDE_RIGHT] = "side-right",
    [TW_SPEAKER_TOP_CENTRE] = "top-centre",
    [TW_SPEAKER_TOP_FRONT_LEFT] = "top-front-left",
    [TW_SPEAKER_TOP_FRONT_CENTRE] = "top-front-centre",
    [TW_SPEAKER_TOP_FRONT_RIGHT] = "top-front-right",
    [TW_SPEAKER_TOP_BACK_LEFT] = "top-back-left",
    [TW_SPEAKER_TOP_BACK_CENTRE] = "top-back-centre",
    [TW_SPEAKER_TOP_BACK_RIGHT] = "top-back-right",
    [TW_SPEAKER_UNKNOWN] = "unknown",
};

TwSpeaker *tw_speakers_new(int channels, guint64 mask) {
  static const guint64 usual_masks[] = {[1] = 0x4,  [2] = 0x3,  [3] = 0x7,   [4] = 0x33,
                                        [5] = 0x37, [6] = 0x3f, [7] = 0x70f, [8] = 0x63f};
  if (mask == 0 && channels < (int)G_N_ELEMENTS(usual_masks))
    mask = usual_masks[channels];

  TwSpeaker *speakers = g_new(TwSpeaker, channels);
  TwSpeaker next = 0;
  for (int c = 0; c < channels; c++) {
    while (next < TW_SPEAKER_UNKNOWN && !(mask >> next & 1))
      next++;
    speakers[c] = next < TW_SPEAKER_UNKNOWN ? next++ : TW_SPEAKER_UNKNOWN;
  }
  return speakers;
}

TwSpeaker *tw_speakers_from_letters(const char *letters) {
  static const char in_wav_order[] = "LRCElr()c<>";
  TwSpeaker *speakers = g_new(TwSpeaker, strlen(letters));
  for (int c = 0; letters[c]; c++)
    speakers[c] = strchr(in_wav_order, letters[c]) - in_wav_order;
  return speakers;
}

TwSpeaker *tw_speakers_new_unknown(int channels) {
  return tw_speakers_new(channels, 1 << TW_SPEAKER_UNKNOWN);
}

TwSpeaker *tw_speakers_new_vorbis(int channels) {
  static const char *const orders[] = {"C",     "LR",     "LCR",     "LRlr",
                                       "LCRlr", "LCRlrE", "LCR<>cE", "LCR<>lrE"};
  return channels > 0 && channels <= (int)G_N_ELEMENTS(orders)
             ? tw_speakers_from_letters(orders[channels - 1])
             : tw_speakers_new_unknown(channels);
}

int *tw_speakers_find_wav_order(const TwSpeaker *speakers, int channels) {
  int *order = g_new0(int, channels);
  int place = 0;
  for (TwSpeaker speaker = 0; speaker < TW_N_SPEAKERS; speaker++)
    for (int c = 0; c < channels; c++)
      if (speakers[c] == speaker)
        order[place++] = c;
  return order;
}
