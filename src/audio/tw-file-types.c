#include "audio/tw-file-types.h"

#include <stddef.h>

const char *const tw_audio_extensions[] = {
    "8svx", "aif", "aifc",  "aiff", "amb", "au",   "avr", "bwf", "caf", "flac", "gsm",
    "htk",  "iff", "ircam", "m1a",  "mat", "mp1",  "mp2", "mp3", "mpc", "mpga", "nist",
    "oga",  "ogg", "opus",  "paf",  "pvf", "rf64", "sd2", "sds", "sf",  "snd",  "sph",
    "svx",  "voc", "vox",   "w64",  "wav", "wave", "wve", "xi",  NULL};

const char *const tw_audio_mime_types[] = {"audio/*", "application/ogg", NULL};
