#include "audio/live/tw-loop.h"

#include "audio/tw-source-kind.h"

#include <glib/gi18n.h>

#define FADE_S 0.5
#define ENDLESS_FRAMES ((gint64)1 << 44)

typedef struct {
  GBytes *samples;
  gint64 start;
  double fade_frames;
} Loop;

static gboolean read_frames(gpointer state, gpointer cursor, gint64 start, gint64 end,
                            TwDestination destination, GCancellable *cancellable, GError **error) {
  const Loop *self = state;
  const float *samples = g_bytes_get_data(self->samples, NULL);
  gint64 period = (gint64)(g_bytes_get_size(self->samples) / sizeof *samples);
  for (gint64 i = 0; i < end - start && destination.channels[0]; i++) {
    gint64 position = MAX(self->start + start + i, 0);
    float gain = (float)MIN(position / self->fade_frames, 1);
    destination.channels[0][destination.offset + i] = gain * gain * samples[position % period];
  }
  return TRUE;
}

static void free_state(gpointer state) {
  g_bytes_unref(((Loop *)state)->samples);
  g_free(state);
}

static TwSource *new_source(const char *name, GBytes *samples, double sample_rate, gint64 start,
                            gint64 frames) {
  static const TwSourceKind kind = {.read = read_frames, .free = free_state};
  Loop loop = {
      .samples = g_bytes_ref(samples), .start = start, .fade_frames = FADE_S * sample_rate};
  return tw_source_new(&kind, g_memdup2(&loop, sizeof loop),
                       (TwSourceInfo){.name = g_strdup(name),
                                      .format = g_strdup(_("Generated signal")),
                                      .sample_rate = sample_rate,
                                      .channels = 1,
                                      .frames = frames,
                                      .bits = 32,
                                      .is_float = TRUE,
                                      .seeks_quickly = TRUE});
}

TwSource *tw_loop_new(const char *name, float *samples, size_t count, double sample_rate) {
  g_autoptr(GBytes) bytes = g_bytes_new_take(samples, count * sizeof *samples);
  return new_source(name, bytes, sample_rate, 0, ENDLESS_FRAMES);
}

TwSource *tw_loop_new_excerpt(TwSource *loop, gint64 start, gint64 frames) {
  return new_source(loop->info.name, ((Loop *)loop->state)->samples, loop->info.sample_rate, start,
                    frames);
}
