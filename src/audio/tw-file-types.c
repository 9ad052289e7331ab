#include "audio/tw-file-types.h"

#include "config.h"

#include <stddef.h>

const char *const tw_audio_extensions[] = {
    "8svx", "aif",  "aifc",  "aiff", "amb",  "au",   "avr", "bwf", "caf", "flac", "gsm",
    "htk",  "iff",  "ircam", "m1a",  "mat",  "mp1",  "mp2", "mp3", "mpc", "mpga", "nist",
    "oga",  "ogg",  "opus",  "paf",  "pvf",  "rf64", "sd2", "sds", "sf",  "snd",  "sph",
    "svx",  "voc",  "vox",   "w64",  "wav",  "wave", "wve", "xi",
#if TW_HAVE_FFMPEG
    "3g2",  "3gp",  "aac",   "ac3",  "alac", "amr",  "ape", "asf", "avi", "awb",  "dff",
    "dsf",  "dts",  "eac3",  "flv",  "m2ts", "m4a",  "m4b", "m4v", "mka", "mkv",  "mov",
    "mp4",  "mpeg", "mpg",   "mts",  "ogv",  "spx",  "tak", "thd", "ts",  "tta",  "vob",
    "weba", "webm", "wma",   "wmv",  "wv",
#endif
    NULL};

const char *const tw_audio_mime_types[] = {"audio/*", "application/ogg",
#if TW_HAVE_FFMPEG
                                           "video/*",
#endif
                                           NULL};
