#include "live/tw-wav-markers.h"

#include "audio/live/tw-gaps.h"

#include <unistd.h>

enum {
  CHUNK_HEADER_SIZE = 8,
  RIFF_SIZE_OFFSET = 4,
  RF64_SIZE_OFFSET = 20,
  CUE_POINT_SIZE = 24,
};

static void add_number(GString *bytes, guint32 number) {
  number = GUINT32_TO_LE(number);
  g_string_append_len(bytes, (const char *)&number, sizeof number);
}

static void add_chunk(GString *bytes, const char *id, const GString *content) {
  g_string_append(bytes, id);
  add_number(bytes, content->len);
  g_string_append_len(bytes, content->str, (gssize)content->len);
  if (content->len % 2)
    g_string_append_c(bytes, '\0');
}

static void add_point(GString *points, guint32 id, guint32 position) {
  add_number(points, id);
  add_number(points, position);
  g_string_append(points, "data");
  add_number(points, 0);
  add_number(points, 0);
  add_number(points, position);
}

static void add_label(GString *labels, guint32 id, const char *text) {
  g_autoptr(GString) label = g_string_new(NULL);
  add_number(label, id);
  g_string_append_len(label, text, (gssize)strlen(text) + 1);
  add_chunk(labels, "labl", label);
}

static gboolean append_chunks(int descriptor, const GString *chunks) {
  char id[4];
  off_t end = lseek(descriptor, 0, SEEK_END);
  if (pread(descriptor, id, sizeof id, 0) != sizeof id ||
      pwrite(descriptor, chunks->str, chunks->len, end) != (ssize_t)chunks->len)
    return FALSE;
  guint64 size = GUINT64_TO_LE(end + chunks->len - CHUNK_HEADER_SIZE);
  return memcmp(id, "RF64", sizeof id) == 0
             ? pwrite(descriptor, &size, sizeof(guint64), RF64_SIZE_OFFSET) > 0
             : pwrite(descriptor, &size, sizeof(guint32), RIFF_SIZE_OFFSET) > 0;
}

/* A gap that begins before the file keeps the part that is in it. */
static GArray *select_gaps(const GArray *gaps, gint64 start, gint64 frames) {
  GArray *selected = g_array_new(FALSE, FALSE, sizeof(TwGap));
  for (guint i = 0; i < gaps->len; i++) {
    TwGap gap = g_array_index(gaps, TwGap, i);
    gap.count += MIN(gap.start - start, 0);
    gap.start = MAX(gap.start - start, 0);
    if (gap.count >= 0 && gap.start <= MIN(frames, G_MAXUINT32))
      g_array_append_val(selected, gap);
  }
  return selected;
}

gboolean tw_wav_markers_append(int descriptor, const GArray *all_gaps, gint64 start, gint64 frames,
                               double sample_rate) {
  g_autoptr(GArray) gaps = select_gaps(all_gaps, start, frames);
  g_autoptr(GString) points = g_string_new(NULL);
  g_autoptr(GString) labels = g_string_new("adtl");
  g_autoptr(GString) figures = tw_gaps_encode(gaps);
  guint32 count = gaps->len;
  for (guint32 i = 0; i < count; i++) {
    const TwGap *gap = &g_array_index(gaps, TwGap, i);
    g_autofree char *label = tw_gap_dup_label(gap, sample_rate);
    add_point(points, i + 1, (guint32)gap->start);
    add_label(labels, i + 1, label);
  }
  g_autoptr(GString) chunks = g_string_new("cue ");
  add_number(chunks, sizeof count + count * CUE_POINT_SIZE);
  add_number(chunks, count);
  g_string_append_len(chunks, points->str, (gssize)points->len);
  add_chunk(chunks, "LIST", labels);
  add_chunk(chunks, TW_GAPS_CHUNK_ID, figures);
  return count == 0 || append_chunks(descriptor, chunks);
}
