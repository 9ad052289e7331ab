#include "audio/tw-non-finite.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
  gint64 start, end; /* frames */
} Range;

struct TwNonFinite {
  GMutex lock;
  GArray *counted; /* sorted Ranges whose samples are already in the count */
  gint64 count;
};

TwNonFinite *tw_non_finite_new(void) {
  TwNonFinite *tally = g_new0(TwNonFinite, 1);
  g_mutex_init(&tally->lock);
  tally->counted = g_array_new(FALSE, FALSE, sizeof(Range));
  return tally;
}

void tw_non_finite_free(TwNonFinite *tally) {
  g_array_unref(tally->counted);
  g_mutex_clear(&tally->lock);
  g_free(tally);
}

static gint64 count_non_finite(const float *samples, gint64 count) {
  gint64 found = 0;
  for (gint64 i = 0; i < count; i++)
    found += !isfinite(samples[i]);
  return found;
}

/* Counts what lies outside the ranges already counted, and merges those that `fresh` touches. */
static void count_once(TwNonFinite *tally, Range fresh, int channels, const float *samples,
                       gint64 found) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&tally->lock);
  Range merged = fresh;
  guint i = tally->counted->len;
  while (i > 0 && g_array_index(tally->counted, Range, i - 1).start > fresh.end)
    i--;
  for (; i > 0 && g_array_index(tally->counted, Range, i - 1).end >= fresh.start; i--) {
    Range old = g_array_index(tally->counted, Range, i - 1);
    gint64 from = MAX(old.start, fresh.start), to = MIN(old.end, fresh.end);
    found -= count_non_finite(samples + (from - fresh.start) * channels, (to - from) * channels);
    merged = (Range){.start = MIN(merged.start, old.start), .end = MAX(merged.end, old.end)};
    g_array_remove_index(tally->counted, i - 1);
  }
  g_array_insert_val(tally->counted, i, merged);
  tally->count += found;
}

void tw_non_finite_clean(TwNonFinite *tally, gint64 start, size_t frames, int channels,
                         float *samples) {
  gint64 count = (gint64)frames * channels;
  gint64 found = count_non_finite(samples, count);
  if (found == 0)
    return;
  count_once(tally, (Range){.start = start, .end = start + (gint64)frames}, channels, samples,
             found);
  for (gint64 i = 0; i < count; i++)
    samples[i] = isfinite(samples[i]) ? samples[i] : 0;
}

void tw_non_finite_add_warning(TwNonFinite *tally, GPtrArray *warnings) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&tally->lock);
  if (tally->count > 0)
    g_ptr_array_add(
        warnings,
        g_strdup_printf(ngettext("%lld sample is NaN or infinite and was read as zero.",
                                 "%lld samples are NaN or infinite and were read as zero.",
                                 tally->count),
                        (long long)tally->count));
}
