/* A file as a source: finds the part that holds a frame, decodes it, and may keep the result. */
#include "audio/files/decoders/tw-decoder.h"
#include "audio/files/repair/tw-layout.h"
#include "audio/files/tw-cache.h"
#include "audio/tw-non-finite.h"
#include "audio/tw-source-kind.h"
#include "base/tw-number.h"

#include <glib/gi18n.h>

#define CACHE_BYTES (80 << 20)
#define CACHE_BLOCK_SAMPLES 32768

typedef struct {
  TwFile *file;
  TwLayout *layout;
  TwNonFinite *non_finite;

  GMutex lock; /* guards the rest */
  TwCache *cache;
  gint64 first_damage; /* a frame, or −1 */
} FileSource;

typedef struct {
  const TwPart *part;
  gpointer decoder; /* of that part */
  TwInput input;
} Cursor;

static const TwPart *part_at(const FileSource *self, guint index) {
  return &g_array_index(self->layout->parts, TwPart, index);
}

static gboolean new_cursor(gpointer state, gpointer *result, GError **error) {
  const FileSource *self = state;
  if (!tw_file_check(self->file, error))
    return FALSE;
  Cursor *cursor = g_new0(Cursor, 1);
  cursor->input.file = self->file;
  *result = cursor;
  return TRUE;
}

static void leave_part(Cursor *cursor) {
  if (cursor->part)
    cursor->part->decoder->close(cursor->decoder);
  cursor->part = NULL;
}

static void free_cursor(gpointer cursor) {
  leave_part(cursor);
  g_free(cursor);
}

static int compare_with_part(const void *key, const void *element) {
  const TwPart *part = element;
  gint64 within = *(const gint64 *)key - part->first_frame;
  return within < 0 ? -1 : within >= part->frames;
}

static void enter_part_at(const FileSource *self, Cursor *cursor, gint64 frame) {
  const TwPart *part = cursor->part;
  if (part && frame >= part->first_frame && frame < part->first_frame + part->frames)
    return;
  part =
      bsearch(&frame, part_at(self, 0), self->layout->parts->len, sizeof *part, compare_with_part);
  leave_part(cursor);
  cursor->part = part;
  cursor->decoder = part->decoder->open(&cursor->input, part);
}

G_ALWAYS_INLINE static inline void extract_channel(TwSamples samples, int channel, int channels,
                                                   int shift, float *restrict plane) {
  const gint16 *shorts = (const gint16 *)samples.data + channel;
  const guint32 *ints = (const guint32 *)samples.data + channel;
  const float *floats = (const float *)samples.data + channel;
  if (samples.type == TW_SAMPLE_SHORT)
    for (size_t i = 0; i < samples.frames; i++)
      plane[i] = shorts[i * channels] * 0x1p-15f;
  else if (samples.type == TW_SAMPLE_INT)
    for (size_t i = 0; i < samples.frames; i++)
      plane[i] = (gint32)(ints[i * channels] << shift) * 0x1p-31f;
  else
    for (size_t i = 0; i < samples.frames; i++)
      plane[i] = floats[i * channels];
}

/* Mono and stereo have calls of their own: the compiler vectorises a loop whose stride it knows. */
static void deinterleave(TwSamples samples, const TwPart *part, int channels,
                         TwDestination destination) {
  for (int c = 0; c < channels; c++) {
    if (!destination.channels[c])
      continue;
    float *plane = destination.channels[c] + destination.offset;
    if (part->channels == 1)
      extract_channel(samples, 0, 1, part->shift, plane);
    else if (part->channels == 2)
      extract_channel(samples, part->order[c], 2, part->shift, plane);
    else
      extract_channel(samples, part->order[c], part->channels, part->shift, plane);
  }
}

static void note_damage(FileSource *self, gint64 frame) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  if (self->first_damage < 0 || frame < self->first_damage)
    self->first_damage = frame;
}

static gboolean decode_frames(FileSource *self, Cursor *cursor, gint64 frame, gint64 end,
                              TwDestination destination, GError **error) {
  while (frame < end) {
    enter_part_at(self, cursor, frame);
    const TwPart *part = cursor->part;
    gint64 within = frame - part->first_frame;
    TwSamples samples =
        part->decoder->read(cursor->decoder, within, MIN(end - frame, part->frames - within));
    if (!tw_input_check(&cursor->input, error)) {
      leave_part(cursor); /* the decoder may have been given zeros */
      return FALSE;
    }
    if (samples.data) {
      if (samples.type == TW_SAMPLE_FLOAT)
        tw_non_finite_clean(self->non_finite, frame, samples.frames, part->channels, samples.data);
      deinterleave(samples, part, self->layout->channels, destination);
    } else {
      note_damage(self, frame);
      tw_destination_silence(destination, self->layout->channels, samples.frames);
    }
    frame += (gint64)samples.frames;
    destination.offset += samples.frames;
  }
  return TRUE;
}

/* A block of the cache holds one channel after another. */
static GBytes *decode_block(FileSource *self, Cursor *cursor, gint64 start, gint64 frames,
                            GError **error) {
  int channels = self->layout->channels;
  /* Small, and not from tw_new(): glibc does not reuse a freed aligned block for the next one, so
   * the cache's turnover would grow the heap far past its bound. */
  g_autofree float *samples = g_new(float, frames *channels);
  g_autofree float **planes = g_new0(float *, channels);
  for (int c = 0; c < channels; c++)
    planes[c] = samples + c * frames;
  if (!decode_frames(self, cursor, start, MIN(start + frames, self->layout->frames),
                     (TwDestination){.channels = planes}, error))
    return NULL;
  return g_bytes_new_take(g_steal_pointer(&samples), frames * channels * sizeof(float));
}

static gboolean read_through_cache(FileSource *self, Cursor *cursor, TwCache *cache, gint64 frame,
                                   gint64 end, TwDestination destination, GError **error) {
  int channels = self->layout->channels;
  gint64 block_frames = CACHE_BLOCK_SAMPLES / channels;
  while (frame < end) {
    gint64 number = frame / block_frames, within = frame % block_frames;
    g_autoptr(GBytes) block = tw_cache_find(cache, number);
    if (!block) {
      if (!(block = decode_block(self, cursor, frame - within, block_frames, error)))
        return FALSE;
      tw_cache_add(cache, number, block);
    }
    const float *samples = g_bytes_get_data(block, NULL);
    gint64 count = MIN(end - frame, block_frames - within);
    for (int c = 0; c < channels; c++)
      if (destination.channels[c])
        memcpy(destination.channels[c] + destination.offset, samples + c * block_frames + within,
               count * sizeof(float));
    frame += count;
    destination.offset += count;
  }
  return TRUE;
}

static TwCache *get_cache(FileSource *self) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  return self->cache;
}

static gboolean read_frames(gpointer state, gpointer data, gint64 start, gint64 end,
                            TwDestination destination, GCancellable *cancellable, GError **error) {
  FileSource *self = state;
  Cursor *cursor = data;
  TwCache *cache = get_cache(self);
  cursor->input.cancellable = cancellable;
  gboolean done = cache ? read_through_cache(self, cursor, cache, start, end, destination, error)
                        : decode_frames(self, cursor, start, end, destination, error);
  cursor->input.cancellable = NULL;
  return done && tw_file_check(self->file, error);
}

static void add_warnings(gpointer state, GPtrArray *warnings) {
  FileSource *self = state;
  for (guint i = 0; i < self->layout->warnings->len; i++)
    g_ptr_array_add(warnings, g_strdup(self->layout->warnings->pdata[i]));
  if (tw_file_was_removed(self->file))
    g_ptr_array_add(warnings, g_strdup(_("The file was deleted or replaced after it was opened. "
                                         "This is the audio as it was then.")));

  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  if (self->first_damage >= 0) {
    g_autofree char *time =
        tw_number_format_duration((double)self->first_damage / self->layout->sample_rate);
    /* Translators: %s is a time with its unit, such as "12.5 s". */
    g_ptr_array_add(warnings, g_strdup_printf(_("The file is damaged, first at about %s. What does "
                                                "not decode was read as silence."),
                                              time));
  }
  tw_non_finite_add_warning(self->non_finite, warnings);
}

static gboolean inspect(gpointer state, GCancellable *cancellable, GError **error) {
  FileSource *self = state;
  gboolean may_hide_faults = FALSE;
  for (guint i = 0; i < self->layout->parts->len; i++)
    may_hide_faults |= part_at(self, i)->may_hide_faults;
  if (!may_hide_faults)
    return TRUE;

  gpointer cursor;
  if (!new_cursor(self, &cursor, error))
    return FALSE;
  g_autofree float **no_channels = g_new0(float *, self->layout->channels);
  gboolean done = read_frames(self, cursor, 0, self->layout->frames,
                              (TwDestination){.channels = no_channels}, cancellable, error);
  free_cursor(cursor);
  return done;
}

static void enable_cache(gpointer state) {
  FileSource *self = state;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  for (guint i = 0; i < self->layout->parts->len && !self->cache; i++)
    if (part_at(self, i)->is_compressed)
      self->cache = tw_cache_new(CACHE_BYTES);
}

static void free_state(gpointer state) {
  FileSource *self = state;
  g_clear_pointer(&self->cache, tw_cache_free);
  tw_non_finite_free(self->non_finite);
  tw_layout_free(self->layout);
  tw_file_free(self->file);
  g_mutex_clear(&self->lock);
  g_free(self);
}

static const TwSourceKind kind = {
    .new_cursor = new_cursor,
    .free_cursor = free_cursor,
    .read = read_frames,
    .add_warnings = add_warnings,
    .inspect = inspect,
    .enable_cache = enable_cache,
    .free = free_state,
};

static TwSourceInfo describe(const FileSource *self, const char *path) {
  const TwLayout *layout = self->layout;
  const TwPart *first = part_at(self, 0);
  TwSourceInfo info = {
      .name = g_strdup(self->file->name),
      .path = g_strdup(path),
      .format = g_strjoin(", ", first->container, first->encoding, NULL),
      .sample_rate = layout->sample_rate,
      .channels = layout->channels,
      .tracks = &g_array_index(layout->tracks, TwTrack, 0),
      .n_tracks = (int)layout->tracks->len,
      .track = layout->track,
      .tagged_expansion = layout->tagged_expansion,
      .time_expansion = layout->time_expansion,
      .gaps = (TwGap *)layout->gaps->data,
      .n_gaps = (int)layout->gaps->len,
      .speakers = g_memdup2(layout->speakers, layout->channels * sizeof(TwSpeaker)),
      .frames = layout->frames,
      .bits = first->bits,
      .is_float = first->is_float,
      .companded_peak = first->companded_peak,
      .seeks_quickly = TRUE,
  };
  for (guint i = 0; i < layout->parts->len; i++) {
    const TwPart *part = part_at(self, i);
    info.seeks_quickly &= !part->sequential;
    info.seek_frames = MAX(info.seek_frames, part->preroll + part->block_frames / 2);
  }
  return info;
}

TwSource *tw_source_open(const char *path, GCancellable *cancellable, GError **error) {
  return tw_source_open_with(path, &(TwOpenOptions){0}, cancellable, error);
}

TwSource *tw_source_open_with(const char *path, const TwOpenOptions *options,
                              GCancellable *cancellable, GError **error) {
  g_autoptr(TwFile) file = tw_file_open(path, cancellable, error);
  const char *own_path = g_str_equal(path, "-") ? NULL : path;
  TwLayout *layout = file ? tw_layout_new(file, own_path, options, cancellable, error) : NULL;
  if (!layout)
    return NULL;

  FileSource *self = g_new(FileSource, 1);
  *self = (FileSource){.file = g_steal_pointer(&file),
                       .layout = layout,
                       .non_finite = tw_non_finite_new(),
                       .first_damage = layout->first_damage};
  g_mutex_init(&self->lock);
  return tw_source_new(&kind, self, describe(self, own_path));
}
