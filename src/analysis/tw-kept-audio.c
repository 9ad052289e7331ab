#include "analysis/tw-kept-audio.h"

#include "analysis/tw-traces.h"
#include "base/tw-error.h"
#include "base/tw-memory.h"
#include "base/tw-parallel.h"

#include <glib/gi18n.h>
#include <stdatomic.h>

enum {
  BLOCK_FRAMES = 1 << 14,
  CHUNK_SAMPLES = 1 << 19, /* over all channels */
  TASK_CHUNKS = 16,        /* in a row, so that a decoder seldom has to seek */
  MOST_READERS = 8,
  N_MIXES = 2, /* mid and side */
};

/* Of a block. Above it a power could overflow, which only a scan that reads the samples mends. */
#define MOST_ENERGY 0x1p40

typedef struct {
  TwKeptAudio *audio;
  TwSource *source;
  GCancellable *cancellable;
  gint64 chunk_frames;
  atomic_bool is_too_narrow;
  GError *_Atomic error;
} Upload;

static double *get_energy(const TwKeptAudio *audio, gint64 block, int channel) {
  size_t n_channels = audio->resident->n_channels;
  size_t index = channel > 0 ? (size_t)channel - 1 : n_channels + (channel == TW_CHANNEL_SIDE);
  return audio->energies + block * (n_channels + N_MIXES) + index;
}

TwResidentSignal tw_kept_audio_get_signal(const TwKeptAudio *audio, int channel, gint64 start) {
  return (TwResidentSignal){.resident = audio->resident,
                            .channel = MAX(channel - 1, 0),
                            .first = start - audio->span.start,
                            .next_weight = channel < 0 ? tw_traces_get_right_weight(channel) : 0};
}

/* `chunk` counts from the start of the kept span, here and below. */
static gboolean note_energies(const TwKeptAudio *audio, const TwTraces *traces, TwSpan chunk,
                              float *mix, GError **error) {
  int n_channels = tw_traces_count(traces);
  for (gint64 first = 0; first < chunk.count; first += BLOCK_FRAMES) {
    gint64 block = (chunk.start + first) / BLOCK_FRAMES;
    size_t count = MIN(BLOCK_FRAMES, chunk.count - first);
    for (int c = 0; c < n_channels; c++) {
      double energy = tw_sum_squares(tw_traces_get_samples(traces, c) + first, count);
      if (energy > MOST_ENERGY)
        return tw_fail(error, TW_ERROR_AUDIO,
                       _("The audio goes too far beyond full scale to be kept on a device."));
      *get_energy(audio, block, c + 1) = energy;
    }
    for (int channel = TW_CHANNEL_SIDE; n_channels > 1 && channel <= TW_CHANNEL_MID; channel++) {
      memcpy(mix, tw_traces_get_samples(traces, 0) + first, count * sizeof *mix);
      tw_traces_mix(channel, mix, tw_traces_get_samples(traces, 1) + first, count);
      *get_energy(audio, block, channel) = tw_sum_squares(mix, count);
    }
  }
  return TRUE;
}

static gboolean upload_chunk(Upload *upload, TwTraces *traces, TwSpan chunk, float *mix,
                             GError **error) {
  const TwKeptAudio *audio = upload->audio;
  TwSpan span = {audio->span.start + chunk.start, chunk.count};
  if (!tw_traces_read(traces, span, 0, upload->cancellable, error) ||
      !note_energies(audio, traces, chunk, mix, error))
    return FALSE;
  for (int c = 0; c < tw_traces_count(traces); c++) {
    const float *samples = tw_traces_get_samples(traces, c);
    TwResidentSignal to = tw_kept_audio_get_signal(audio, c + 1, span.start);
    if (!tw_width_holds(audio->resident->width, samples, span.count))
      upload->is_too_narrow = TRUE;
    else if (!tw_resident_write(&to, samples, span.count, upload->cancellable, error))
      return FALSE;
  }
  return TRUE;
}

static void upload_task(size_t task, unsigned worker, gpointer data) {
  Upload *upload = data;
  if (upload->error || upload->is_too_narrow)
    return;
  gint64 first = (gint64)task * TASK_CHUNKS * upload->chunk_frames;
  gint64 end = MIN(first + TASK_CHUNKS * upload->chunk_frames, upload->audio->span.count);
  GError *error = NULL;
  g_autofree float *mix = g_new(float, BLOCK_FRAMES);
  g_autoptr(TwTraces) traces =
      tw_traces_new(upload->source, TW_CHANNEL_ALL, upload->chunk_frames, &error);
  for (; first < end && !error; first += upload->chunk_frames)
    upload_chunk(upload, traces, (TwSpan){first, MIN(upload->chunk_frames, end - first)}, mix,
                 &error);
  tw_parallel_keep_error(&upload->error, error);
}

static TwKeptAudio *allocate(const TwSourceInfo *info, TwDevice *device, TwWidth width,
                             TwSpan wanted, GCancellable *cancellable, GError **error) {
  g_autoptr(TwKeptAudio) audio = g_new0(TwKeptAudio, 1);
  g_atomic_ref_count_init(&audio->references);
  audio->resident =
      tw_resident_new(device, width, info->channels, info->frames, cancellable, error);
  if (!audio->resident)
    return NULL;
  gint64 count = audio->resident->length;
  audio->span =
      (TwSpan){CLAMP(wanted.start + (wanted.count - count) / 2, 0, info->frames - count), count};
  audio->energies =
      tw_new(double, tw_divide_up(count, BLOCK_FRAMES) * (info->channels + N_MIXES), error);
  return audio->energies ? g_steal_pointer(&audio) : NULL;
}

static TwWidth find_stored_width(const TwSourceInfo *info) {
  if (info->is_float || info->bits == 0 || info->bits > 24)
    return TW_WIDTH_FLOAT;
  return info->bits > 16 ? TW_WIDTH_24_BITS : TW_WIDTH_16_BITS;
}

TwKeptAudio *tw_kept_audio_new(TwSource *source, TwDevice *device, TwSpan wanted, unsigned threads,
                               GCancellable *cancellable, GError **error) {
  const TwSourceInfo *info = tw_source_get_info(source);
  gint64 chunk_frames = MAX(CHUNK_SAMPLES / BLOCK_FRAMES / info->channels, 1) * BLOCK_FRAMES;
  /* The info tells only of a joined file's first part, and a later one may be wider. */
  for (TwWidth width = find_stored_width(info);; width++) {
    g_autoptr(TwKeptAudio) audio = allocate(info, device, width, wanted, cancellable, error);
    if (!audio)
      return NULL;
    Upload upload = {
        .audio = audio, .source = source, .cancellable = cancellable, .chunk_frames = chunk_frames};
    tw_parallel_for(tw_parallel_workers(threads, info->seeks_quickly ? MOST_READERS : 1),
                    tw_divide_up(audio->span.count, TASK_CHUNKS * chunk_frames), upload_task,
                    &upload);
    if (upload.error) {
      g_propagate_error(error, upload.error);
      return NULL;
    }
    if (!upload.is_too_narrow)
      return g_steal_pointer(&audio);
  }
}

TwKeptAudio *tw_kept_audio_ref(TwKeptAudio *audio) {
  g_atomic_ref_count_inc(&audio->references);
  return audio;
}

void tw_kept_audio_unref(TwKeptAudio *audio) {
  if (!g_atomic_ref_count_dec(&audio->references))
    return;
  g_clear_pointer(&audio->resident, tw_resident_free);
  g_free(audio->energies);
  g_free(audio);
}

gboolean tw_kept_audio_add_energies(const TwKeptAudio *audio, TwSource *source,
                                    const TwSettings *settings, TwSpan part, double *energies,
                                    GCancellable *cancellable, GError **error) {
  gint64 origin = audio->span.start, end = part.start + part.count;
  gint64 first_block = tw_divide_up(part.start - origin, BLOCK_FRAMES);
  gint64 end_block = MAX((end - origin) / BLOCK_FRAMES, first_block);
  gint64 head_end = MIN(origin + first_block * BLOCK_FRAMES, end);
  gint64 tail_start = MIN(origin + end_block * BLOCK_FRAMES, end);
  TwSpan head = {part.start, head_end - part.start}, tail = {tail_start, end - tail_start};
  g_autoptr(TwTraces) traces =
      tw_traces_new(source, settings->channel, head.count + tail.count, error);
  if (!traces || !tw_traces_read(traces, head, 0, cancellable, error) ||
      !tw_traces_read(traces, tail, head.count, cancellable, error))
    return FALSE;
  for (int trace = 0; trace < tw_traces_count(traces); trace++) {
    int channel = tw_settings_get_trace_channel(settings, trace);
    double energy = tw_sum_squares(tw_traces_get_samples(traces, trace), head.count + tail.count);
    for (gint64 block = first_block; block < end_block; block++)
      energy += *get_energy(audio, block, channel);
    energies[trace] += energy;
  }
  return TRUE;
}
