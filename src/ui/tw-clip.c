#include "ui/tw-clip.h"

#include "analysis/tw-traces.h"
#include "ui/tw-band-filter.h"

#include <math.h>

/* Each side of a loop's seam is faded, or the jump there would click. */
#define SEAM_FADE_S 0.002
#define LONGEST_FADE 0.125 /* of the loop */

struct TwClipReader {
  TwClip clip;
  TwTraces *traces;
  TwSpan held;   /* in the traces' buffers, so that a short loop is read only once */
  gint64 offset; /* of the next frame, within the clip's span */
  TwBandFilter filters[TW_CLIP_SPEAKERS];
};

int tw_clip_get_rate(const TwClip *clip) {
  double rate = tw_source_get_info(clip->source)->sample_rate / MAX(clip->slowing, 1);
  return MAX(1, (int)lround(rate));
}

gint64 tw_clip_get_position(const TwClip *clip, gint64 n_played) {
  gint64 offset = clip->skipped + n_played, count = clip->span.count;
  return clip->span.start + (clip->loops ? offset % count : MIN(offset, count - 1));
}

TwClipReader *tw_clip_reader_new(const TwClip *clip, GError **error) {
  TwTraces *traces = tw_traces_new(clip->source, clip->channel, TW_CLIP_BLOCK_FRAMES, error);
  if (!traces)
    return NULL;
  TwClipReader *reader = g_new(TwClipReader, 1);
  *reader = (TwClipReader){.clip = *clip, .traces = traces, .offset = clip->skipped};
  tw_source_ref(clip->source);
  double rate = tw_source_get_info(clip->source)->sample_rate;
  for (int speaker = 0; speaker < TW_CLIP_SPEAKERS; speaker++)
    reader->filters[speaker] =
        tw_band_filter_design(clip->low / rate, clip->high > 0 ? clip->high / rate : INFINITY);
  return reader;
}

void tw_clip_reader_free(TwClipReader *reader) {
  tw_traces_free(reader->traces);
  tw_source_unref(reader->clip.source);
  g_free(reader);
}

/* One trace goes to both speakers; more go to the left and the right by turns. */
static void mix_to_stereo(const TwTraces *traces, gint64 count, float *stereo) {
  int n_traces = MAX(tw_traces_count(traces), TW_CLIP_SPEAKERS);
  float gain = 1 / (float)((n_traces + 1) >> 1);
  memset(stereo, 0, sizeof(float) * TW_CLIP_SPEAKERS * count);
  for (int trace = 0; trace < n_traces; trace++) {
    const float *samples = tw_traces_get_samples(traces, trace % tw_traces_count(traces));
    for (gint64 i = 0; i < count; i++)
      stereo[TW_CLIP_SPEAKERS * i + trace % TW_CLIP_SPEAKERS] += gain * samples[i];
  }
}

static void fade_seam(const TwClipReader *reader, gint64 count, float *stereo) {
  const TwClip *clip = &reader->clip;
  double length = MIN(SEAM_FADE_S * tw_clip_get_rate(clip), LONGEST_FADE * clip->span.count);
  for (gint64 i = 0; i < count; i++) {
    double distance = MIN(reader->offset + i, clip->span.count - 1 - reader->offset - i) + 0.5;
    for (int speaker = 0; speaker < TW_CLIP_SPEAKERS && distance < length; speaker++)
      stereo[TW_CLIP_SPEAKERS * i + speaker] *= (float)(0.5 - 0.5 * cos(G_PI * distance / length));
  }
}

gint64 tw_clip_reader_read(TwClipReader *reader, float *stereo, GError **error) {
  const TwClip *clip = &reader->clip;
  gint64 n_read = 0;
  while (reader->offset < clip->span.count) {
    TwSpan piece = {clip->span.start + reader->offset,
                    MIN(TW_CLIP_BLOCK_FRAMES, clip->span.count - reader->offset)};
    if (n_read + piece.count > TW_CLIP_BLOCK_FRAMES)
      break;
    if ((piece.start != reader->held.start || piece.count != reader->held.count) &&
        !tw_traces_read(reader->traces, piece, 0, NULL, error))
      return -1;
    reader->held = piece;
    mix_to_stereo(reader->traces, piece.count, stereo + TW_CLIP_SPEAKERS * n_read);
    if (clip->loops)
      fade_seam(reader, piece.count, stereo + TW_CLIP_SPEAKERS * n_read);
    n_read += piece.count;
    reader->offset += piece.count;
    if (clip->loops)
      reader->offset %= clip->span.count;
  }
  for (int speaker = 0; speaker < TW_CLIP_SPEAKERS; speaker++)
    tw_band_filter_run(&reader->filters[speaker], stereo + speaker, n_read, TW_CLIP_SPEAKERS);
  return n_read;
}
