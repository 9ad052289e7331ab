#include "audio/tw-speakers.h"

#include <glib/gi18n.h>

const TwName tw_speaker_names[TW_N_SPEAKERS + 1] = {
    [TW_SPEAKER_FRONT_LEFT] = {"front-left", N_("Front left")},
    [TW_SPEAKER_FRONT_RIGHT] = {"front-right", N_("Front right")},
    [TW_SPEAKER_FRONT_CENTRE] = {"front-centre", N_("Front centre")},
    [TW_SPEAKER_LFE] = {"lfe", N_("Low-frequency effects")},
    [TW_SPEAKER_BACK_LEFT] = {"back-left", N_("Back left")},
    [TW_SPEAKER_BACK_RIGHT] = {"back-right", N_("Back right")},
    [TW_SPEAKER_LEFT_OF_CENTRE] = {"left-of-centre", N_("Left of centre")},
    [TW_SPEAKER_RIGHT_OF_CENTRE] = {"right-of-centre", N_("Right of centre")},
    [TW_SPEAKER_BACK_CENTRE] = {"back-centre", N_("Back centre")},
    [TW_SPEAKER_SIDE_LEFT] = {"side-left", N_("Side left")},
    [TW_SPEAKER_SIDE_RIGHT] = {"side-right", N_("Side right")},
    [TW_SPEAKER_TOP_CENTRE] = {"top-centre", N_("Top centre")},
    [TW_SPEAKER_TOP_FRONT_LEFT] = {"top-front-left", N_("Top front left")},
    [TW_SPEAKER_TOP_FRONT_CENTRE] = {"top-front-centre", N_("Top front centre")},
    [TW_SPEAKER_TOP_FRONT_RIGHT] = {"top-front-right", N_("Top front right")},
    [TW_SPEAKER_TOP_BACK_LEFT] = {"top-back-left", N_("Top back left")},
    [TW_SPEAKER_TOP_BACK_CENTRE] = {"top-back-centre", N_("Top back centre")},
    [TW_SPEAKER_TOP_BACK_RIGHT] = {"top-back-right", N_("Top back right")},
    [TW_SPEAKER_UNKNOWN] = {"unknown", N_("Unknown speaker")},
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
