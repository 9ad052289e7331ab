/* libsndfile knows few of these layouts, and misreads one that comes before the format chunk. */
#include "audio/files/repair/tw-apple-speakers.h"

#define DESCRIPTIONS_OFFSET 12
#define DESCRIPTION_SIZE 20

/* The upper half of a layout's tag. The lower is its number of channels. */
enum {
  BY_DESCRIPTIONS = 0,
  BY_MASK = 1
};

static const char *order_of_layout(int layout) {
  /* Spelled as for tw_speakers_from_letters(). */
  static const char *const orders[] = {
      [108] = "LRlr",     [109] = "LRlrC",    [110] = "LRlrCc",   [113] = "LRC",
      [114] = "CLR",      [115] = "LRCc",     [116] = "CLRc",     [117] = "LRClr",
      [118] = "LRlrC",    [119] = "LCRlr",    [120] = "CLRlr",    [121] = "LRCElr",
      [122] = "LRlrCE",   [123] = "LCRlrE",   [124] = "CLRlrE",   [125] = "LRCElrc",
      [126] = "LRCElr()", [127] = "C()LRlrE", [128] = "LRCE<>lr", [129] = "LRlrCE()",
      [131] = "LRc",      [132] = "LRlr",     [133] = "LRE",      [134] = "LREc",
      [135] = "LRElr",    [136] = "LRCE",     [137] = "LRCEc",    [138] = "LRlrE",
      [139] = "LRlrCc",   [140] = "LR<>Clr",  [141] = "CLRlrc",   [142] = "CLRlrcE",
      [143] = "CLR<>lr",  [144] = "CLR<>lrc"};
  return layout < (int)G_N_ELEMENTS(orders) ? orders[layout] : NULL;
}

TwSpeaker *tw_apple_speakers_read(TwInput *input, const TwChunk *chunk, int channels) {
  int layout = (int)tw_input_number(input, chunk->body, 2, TRUE);
  if (layout == BY_MASK)
    return tw_speakers_new(channels, tw_input_number(input, chunk->body + 4, 4, TRUE));
  if (layout != BY_DESCRIPTIONS) {
    const char *order = order_of_layout(layout);
    return order && (int)strlen(order) == channels ? tw_speakers_from_letters(order) : NULL;
  }
  if (chunk->size < DESCRIPTIONS_OFFSET + channels * DESCRIPTION_SIZE)
    return NULL;

  /* The first labels are WAV's speakers, counted from 1. */
  g_autofree TwSpeaker *speakers = g_new(TwSpeaker, channels);
  for (int c = 0; c < channels; c++) {
    guint64 label =
        tw_input_number(input, chunk->body + DESCRIPTIONS_OFFSET + c * DESCRIPTION_SIZE, 4, TRUE);
    if (label < 1 || label > TW_SPEAKER_UNKNOWN)
      return NULL;
    speakers[c] = label - 1;
  }
  return g_steal_pointer(&speakers);
}

TwSpeaker *tw_apple_speakers_of_alac(int channels) {
  static const char *const orders[] = {NULL,    "C",      "LR",      "CLR",     "CLRc",
                                       "CLRlr", "CLRlrE", "CLRlrcE", "C()LRlrE"};
  return channels > 0 && channels < (int)G_N_ELEMENTS(orders)
             ? tw_speakers_from_letters(orders[channels])
             : NULL;
}
