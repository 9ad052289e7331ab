#include "audio/tw-source-private.h"

#include "audio/tw-decoder.h"
#include "audio/tw-reader.h"
#include "base/tw-number.h"

#include <glib/gi18n.h>
#include <math.h>

#define CACHE_BYTES (80 << 20)

typedef struct {
  gint64 start, end;
} Stretch;

static TwSource *new_source(TwSourceInfo info) {
  TwSource *source = g_atomic_rc_box_new0(TwSource);
  source->info = info;
  g_mutex_init(&source->lock);
  source->counted = g_array_new(FALSE, FALSE, sizeof(Stretch));
  source->first_damage = -1;
  return source;
}

TwSource *tw_source_open(const char *path, GCancellable *cancellable, GError **error) {
  g_autoptr(TwFile) file = tw_file_open(path, cancellable, error);
  const char *own_path = g_str_equal(path, "-") ? NULL : path;
  TwLayout *layout = file ? tw_layout_new(file, own_path, cancellable, error) : NULL;
  if (!layout)
    return NULL;

  const TwPart *parts = &g_array_index(layout->parts, TwPart, 0);
  TwSource *source = new_source((TwSourceInfo){.name = g_strdup(file->name),
                                               .path = g_strdup(own_path),
                                               .format = tw_decoder_describe(layout->format),
                                               .sample_rate = parts->info.samplerate,
                                               .channels = parts->info.channels,
                                               .frames = layout->frames,
                                               .seeks_quickly = TRUE});
  for (guint i = 0; i < layout->parts->len; i++)
    source->info.seeks_quickly &= !parts[i].sequential;
  source->file = g_steal_pointer(&file);
  source->layout = layout;
  return source;
}

TwSource *tw_source_new_from_samples(const char *name, const float *samples, size_t count,
                                     double sample_rate) {
  TwSource *source = new_source((TwSourceInfo){.name = g_strdup(name),
                                               .format = g_strdup(_("Generated signal")),
                                               .sample_rate = sample_rate,
                                               .channels = 1,
                                               .frames = (gint64)count,
                                               .seeks_quickly = TRUE});
  source->samples = g_memdup2(samples, count * sizeof *samples);
  tw_source_clean(source, 0, count, source->samples);
  return source;
}

TwSource *tw_source_ref(TwSource *source) {
  return g_atomic_rc_box_acquire(source);
}

static void clear_source(gpointer data) {
  TwSource *source = data;
  g_free(source->info.name);
  g_free(source->info.path);
  g_free(source->info.format);
  g_free(source->samples);
  g_clear_pointer(&source->file, tw_file_free);
  g_clear_pointer(&source->layout, tw_layout_free);
  g_clear_pointer(&source->cache, tw_cache_free);
  g_array_unref(source->counted);
  g_mutex_clear(&source->lock);
}

void tw_source_unref(TwSource *source) {
  g_atomic_rc_box_release_full(source, clear_source);
}

const TwSourceInfo *tw_source_get_info(const TwSource *source) {
  return &source->info;
}

static gint64 count_non_finite(const float *samples, gint64 count) {
  gint64 found = 0;
  for (gint64 i = 0; i < count; i++)
    found += !isfinite(samples[i]);
  return found;
}

/* Counts what lies outside the stretches already counted, and merges those that it touches. */
static void count_once(TwSource *source, Stretch fresh, const float *samples, gint64 found) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&source->lock);
  int channels = source->info.channels;
  Stretch merged = fresh;
  guint i = source->counted->len;
  while (i > 0 && g_array_index(source->counted, Stretch, i - 1).start > fresh.end)
    i--;
  for (; i > 0 && g_array_index(source->counted, Stretch, i - 1).end >= fresh.start; i--) {
    Stretch old = g_array_index(source->counted, Stretch, i - 1);
    gint64 from = MAX(old.start, fresh.start), to = MIN(old.end, fresh.end);
    found -= count_non_finite(samples + (from - fresh.start) * channels, (to - from) * channels);
    merged = (Stretch){MIN(merged.start, old.start), MAX(merged.end, old.end)};
    g_array_remove_index(source->counted, i - 1);
  }
  g_array_insert_val(source->counted, i, merged);
  source->non_finite += found;
}

void tw_source_clean(TwSource *source, gint64 start, size_t frames, float *samples) {
  gint64 count = (gint64)frames * source->info.channels;
  gint64 found = count_non_finite(samples, count);
  if (found == 0)
    return;
  count_once(source, (Stretch){start, start + (gint64)frames}, samples, found);
  for (gint64 i = 0; i < count; i++)
    samples[i] = isfinite(samples[i]) ? samples[i] : 0;
}

void tw_source_note_damage(TwSource *source, gint64 frame) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&source->lock);
  if (source->first_damage < 0 || frame < source->first_damage)
    source->first_damage = frame;
}

GStrv tw_source_dup_warnings(TwSource *source) {
  GPtrArray *warnings = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (guint i = 0; source->layout && i < source->layout->warnings->len; i++)
    g_ptr_array_add(warnings, g_strdup(source->layout->warnings->pdata[i]));
  if (source->file && tw_file_was_removed(source->file))
    g_ptr_array_add(warnings, g_strdup(_("The file was deleted or replaced after it was opened. "
                                         "This is the audio as it was then.")));

  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&source->lock);
  if (source->first_damage >= 0) {
    g_autofree char *time =
        tw_number_format_duration((double)source->first_damage / source->info.sample_rate);
    /* Translators: %s is a time with its unit, such as "12.5 s". */
    g_ptr_array_add(warnings, g_strdup_printf(_("The file is damaged, first at about %s. What does "
                                                "not decode was read as silence."),
                                              time));
  }
  if (source->non_finite > 0)
    g_ptr_array_add(
        warnings,
        g_strdup_printf(ngettext("%lld sample is NaN or infinite and was read as zero.",
                                 "%lld samples are NaN or infinite and were read as zero.",
                                 source->non_finite),
                        (long long)source->non_finite));
  return (GStrv)g_ptr_array_free(warnings, FALSE);
}

static gboolean any_part(const TwSource *source, gboolean (*has_quality)(const TwPart *)) {
  for (guint i = 0; source->layout && i < source->layout->parts->len; i++)
    if (has_quality(&g_array_index(source->layout->parts, TwPart, i)))
      return TRUE;
  return FALSE;
}

static gboolean is_compressed(const TwPart *part) {
  return !tw_decoder_is_plain(part->info.format);
}

/* Ogg and MPEG were checked page by page and frame by frame on opening. */
static gboolean may_hide_faults(const TwPart *part) {
  if (tw_part_encoding(part) == SF_FORMAT_FLOAT || tw_part_encoding(part) == SF_FORMAT_DOUBLE)
    return TRUE;
  return is_compressed(part) && tw_part_container(part) != SF_FORMAT_OGG &&
         tw_part_container(part) != SF_FORMAT_MPEG;
}

gboolean tw_source_inspect(TwSource *source, GCancellable *cancellable, GError **error) {
  if (!any_part(source, may_hide_faults))
    return TRUE;
  g_autoptr(TwReader) reader = tw_reader_new(source, error);
  g_autofree float **no_channels = g_new0(float *, source->info.channels);
  return reader && tw_reader_read(reader, 0, source->info.frames, no_channels, cancellable, error);
}

void tw_source_enable_cache(TwSource *source) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&source->lock);
  if (!source->cache && any_part(source, is_compressed))
    source->cache = tw_cache_new(CACHE_BYTES);
}

TwCache *tw_source_get_cache(TwSource *source) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&source->lock);
  return source->cache;
}
