#include "audio/files/tw-fault.h"

#include <glib/gi18n.h>

static const char *const sentences[TW_N_FAULTS] = {
    [TW_FAULT_UNDERSTATED] =
        N_("The header understates the length, as when a recording is interrupted or passes 4 GiB. "
           "All the audio in the file was read."),
    [TW_FAULT_CUT] = N_("The file is cut short. The audio before the cut was read."),
    [TW_FAULT_DAMAGED] = N_("The file is damaged in places. The audio there was left out, so what "
                            "follows comes early."),
    [TW_FAULT_ENDS_AT_DAMAGE] =
        N_("The file is damaged, and nothing after the damage could be read."),
    [TW_FAULT_GAPS] = N_("The track's time stamps skip, as where a stream dropped out or is "
                         "damaged. The gaps were left out, so what follows comes early."),
    [TW_FAULT_BROKEN_CHUNK] =
        N_("The header has a broken chunk. The audio was found by searching past it."),
    [TW_FAULT_JOINED] = N_("The file is several recordings joined together. They were read one "
                           "after another."),
    [TW_FAULT_MONO_AND_STEREO] =
        N_("Mono and stereo are joined in this file. The mono audio was put in both channels."),
    [TW_FAULT_MIXED] = N_("Recordings of different sample rates or channel counts are joined in "
                          "this file. It was read only as far as the first change."),
    [TW_FAULT_UNREAD] = N_("Part of the file could not be read as audio and was left out."),
    [TW_FAULT_LOW_BITS] = N_("The samples lie in the low bits of 32-bit slots, as ALSA's S24_LE "
                             "stores 24 bits. They were scaled to their true level."),
    [TW_FAULT_MAYBE_LOW_BITS] =
        N_("The header says 32 bits, but the samples seem to use only the low 24. If this is "
           "24-bit audio in 32-bit slots, its true level is 48.16 dB higher than shown."),
    [TW_FAULT_SAMPLE_SIZE] =
        N_("The header's bit depth and frame size contradict each other, so the "
           "samples may be misread."),
    [TW_FAULT_VOC_BLOCKS] =
        N_("This VOC file is stored in several blocks, whose headers are read as "
           "clicks. Convert it first: ffmpeg -i INPUT output.wav"),
    [TW_FAULT_HEADERLESS] = N_("The file has no header. Its encoding and sample rate were guessed "
                               "from its extension."),
};

const char *tw_fault_describe(TwFault fault) {
  return _(sentences[fault]);
}
