/* One channel of samples in memory. */
#include "audio/tw-non-finite.h"
#include "audio/tw-source-kind.h"

#include <glib/gi18n.h>

typedef struct {
  float *samples;
  TwNonFinite *non_finite;
} MemorySource;

static gboolean read_frames(gpointer state, gpointer cursor, gint64 start, gint64 end,
                            TwDestination destination, GCancellable *cancellable, GError **error) {
  const MemorySource *self = state;
  if (destination.channels[0] && start < end)
    memcpy(destination.channels[0] + destination.offset, self->samples + start,
           (end - start) * sizeof(float));
  return TRUE;
}

static void add_warnings(gpointer state, GPtrArray *warnings) {
  MemorySource *self = state;
  tw_non_finite_add_warning(self->non_finite, warnings);
}

static void free_state(gpointer state) {
  MemorySource *self = state;
  tw_non_finite_free(self->non_finite);
  g_free(self->samples);
  g_free(self);
}

TwSource *tw_source_new_from_samples(const char *name, const float *samples, size_t count,
                                     double sample_rate) {
  static const TwSourceKind kind = {
      .read = read_frames, .add_warnings = add_warnings, .free = free_state};
  MemorySource *self = g_new(MemorySource, 1);
  self->samples = g_memdup2(samples, count * sizeof *samples);
  self->non_finite = tw_non_finite_new();
  tw_non_finite_clean(self->non_finite, 0, count, 1, self->samples);
  return tw_source_new(&kind, self,
                       (TwSourceInfo){.name = g_strdup(name),
                                      .format = g_strdup(_("Generated signal")),
                                      .sample_rate = sample_rate,
                                      .channels = 1,
                                      .frames = (gint64)count,
                                      .bits = 32,
                                      .is_float = TRUE,
                                      .seeks_quickly = TRUE});
}
