#pragma once

#include "audio/files/tw-part.h"

#include <sndfile.h>

/* What libsndfile's format codes mean to us. */

static inline int tw_sndfile_container(const SF_INFO *info) {
  return info->format & SF_FORMAT_TYPEMASK;
}

static inline int tw_sndfile_encoding(const SF_INFO *info) {
  return info->format & SF_FORMAT_SUBMASK;
}

/* A container's or an encoding's name, such as "WAV (Microsoft)" or "Signed 16 bit PCM". */
const char *tw_sndfile_name(int code);

/* Whether the samples are stored one by one, so that reading them costs little. */
gboolean tw_sndfile_is_plain(const SF_INFO *info);

/* Fills in all that a probe tells of a part, but for its length. */
void tw_sndfile_describe(SNDFILE *handle, const SF_INFO *info, TwPart *part);
