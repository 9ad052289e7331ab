#include "audio/files/decoders/tw-sndfile-formats.h"

#include <math.h>

const char *tw_sndfile_name(int code) {
  SF_FORMAT_INFO info = {.format = code};
  return sf_command(NULL, SFC_GET_FORMAT_INFO, &info, sizeof info) == 0 ? info.name : NULL;
}

gboolean tw_sndfile_is_plain(const SF_INFO *info) {
  switch (tw_sndfile_encoding(info)) {
  case SF_FORMAT_PCM_S8:
  case SF_FORMAT_PCM_U8:
  case SF_FORMAT_PCM_16:
  case SF_FORMAT_PCM_24:
  case SF_FORMAT_PCM_32:
  case SF_FORMAT_ULAW:
  case SF_FORMAT_ALAW:
  case SF_FORMAT_FLOAT:
  case SF_FORMAT_DOUBLE:
    return tw_sndfile_container(info) != SF_FORMAT_FLAC;
  default:
    return FALSE;
  }
}

static int bits_of(int encoding) {
  static const struct {
    int encoding, bits;
  } lossless[] = {{SF_FORMAT_PCM_S8, 8},   {SF_FORMAT_PCM_U8, 8},   {SF_FORMAT_DPCM_8, 8},
                  {SF_FORMAT_DWVW_12, 12}, {SF_FORMAT_PCM_16, 16},  {SF_FORMAT_DPCM_16, 16},
                  {SF_FORMAT_DWVW_16, 16}, {SF_FORMAT_ALAC_16, 16}, {SF_FORMAT_ALAC_20, 20},
                  {SF_FORMAT_PCM_24, 24},  {SF_FORMAT_DWVW_24, 24}, {SF_FORMAT_ALAC_24, 24},
                  {SF_FORMAT_PCM_32, 32},  {SF_FORMAT_ALAC_32, 32}, {SF_FORMAT_FLOAT, 32},
                  {SF_FORMAT_DOUBLE, 64}};
  for (size_t i = 0; i < G_N_ELEMENTS(lossless); i++)
    if (lossless[i].encoding == encoding)
      return lossless[i].bits;
  return 0;
}

static TwSpeaker speaker_at(int position) {
  static const struct {
    int position;
    TwSpeaker speaker;
  } known[] = {{SF_CHANNEL_MAP_MONO, TW_SPEAKER_FRONT_CENTRE},
               {SF_CHANNEL_MAP_LEFT, TW_SPEAKER_FRONT_LEFT},
               {SF_CHANNEL_MAP_RIGHT, TW_SPEAKER_FRONT_RIGHT},
               {SF_CHANNEL_MAP_CENTER, TW_SPEAKER_FRONT_CENTRE},
               {SF_CHANNEL_MAP_FRONT_LEFT, TW_SPEAKER_FRONT_LEFT},
               {SF_CHANNEL_MAP_FRONT_RIGHT, TW_SPEAKER_FRONT_RIGHT},
               {SF_CHANNEL_MAP_FRONT_CENTER, TW_SPEAKER_FRONT_CENTRE},
               {SF_CHANNEL_MAP_REAR_CENTER, TW_SPEAKER_BACK_CENTRE},
               {SF_CHANNEL_MAP_REAR_LEFT, TW_SPEAKER_BACK_LEFT},
               {SF_CHANNEL_MAP_REAR_RIGHT, TW_SPEAKER_BACK_RIGHT},
               {SF_CHANNEL_MAP_LFE, TW_SPEAKER_LFE},
               {SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER, TW_SPEAKER_LEFT_OF_CENTRE},
               {SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER, TW_SPEAKER_RIGHT_OF_CENTRE},
               {SF_CHANNEL_MAP_SIDE_LEFT, TW_SPEAKER_SIDE_LEFT},
               {SF_CHANNEL_MAP_SIDE_RIGHT, TW_SPEAKER_SIDE_RIGHT},
               {SF_CHANNEL_MAP_TOP_CENTER, TW_SPEAKER_TOP_CENTRE},
               {SF_CHANNEL_MAP_TOP_FRONT_LEFT, TW_SPEAKER_TOP_FRONT_LEFT},
               {SF_CHANNEL_MAP_TOP_FRONT_RIGHT, TW_SPEAKER_TOP_FRONT_RIGHT},
               {SF_CHANNEL_MAP_TOP_FRONT_CENTER, TW_SPEAKER_TOP_FRONT_CENTRE},
               {SF_CHANNEL_MAP_TOP_REAR_LEFT, TW_SPEAKER_TOP_BACK_LEFT},
               {SF_CHANNEL_MAP_TOP_REAR_RIGHT, TW_SPEAKER_TOP_BACK_RIGHT},
               {SF_CHANNEL_MAP_TOP_REAR_CENTER, TW_SPEAKER_TOP_BACK_CENTRE}};
  for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
    if (known[i].position == position)
      return known[i].speaker;
  return TW_SPEAKER_UNKNOWN;
}

static TwSpeaker *read_speakers(SNDFILE *handle, int channels) {
  TwSpeaker *speakers = tw_speakers_new(channels, 0);
  g_autofree int *positions = g_new0(int, channels);
  if (sf_command(handle, SFC_GET_CHANNEL_MAP_INFO, positions, channels * (int)sizeof(int)) ||
      sf_command(handle, SFC_WAVEX_GET_AMBISONIC, NULL, 0) == SF_AMBISONIC_B_FORMAT)
    for (int c = 0; c < channels; c++)
      speakers[c] = speaker_at(positions[c]);
  return speakers;
}

void tw_sndfile_describe(SNDFILE *handle, const SF_INFO *info, TwPart *part) {
  int container = tw_sndfile_container(info), encoding = tw_sndfile_encoding(info);
  if (!part->container)
    part->container = tw_sndfile_name(container);
  if (!part->speakers || part->channels != info->channels) {
    g_free(part->speakers);
    part->speakers = read_speakers(handle, info->channels);
  }
  if (!part->bits)
    part->bits = bits_of(encoding);
  part->encoding = tw_sndfile_name(encoding);
  if (!(fabs(part->sample_rate - info->samplerate) < 1)) /* libsndfile drops a rate's fraction */
    part->sample_rate = info->samplerate;
  part->channels = info->channels;
  part->is_float = encoding == SF_FORMAT_FLOAT || encoding == SF_FORMAT_DOUBLE;
  part->companded_peak = encoding == SF_FORMAT_ULAW   ? TW_MU_LAW_PEAK
                         : encoding == SF_FORMAT_ALAW ? TW_A_LAW_PEAK
                                                      : 0;
  part->is_compressed = !tw_sndfile_is_plain(info);
  /* Ogg and MPEG are checked page by page and frame by frame on opening. */
  part->may_hide_faults = part->is_float || (part->is_compressed && container != SF_FORMAT_OGG &&
                                             container != SF_FORMAT_MPEG);
  part->sequential |=
      !info->seekable || (encoding >= SF_FORMAT_DWVW_12 && encoding <= SF_FORMAT_DWVW_N);
}
