#include "audio/tw-source-kind.h"

void tw_destination_silence(TwDestination destination, int channels, size_t frames) {
  for (int c = 0; c < channels; c++)
    if (destination.channels[c])
      memset(destination.channels[c] + destination.offset, 0, frames * sizeof(float));
}

TwSource *tw_source_new(const TwSourceKind *kind, gpointer state, TwSourceInfo info) {
  TwSource *source = g_atomic_rc_box_new(TwSource);
  *source = (TwSource){.info = info, .kind = kind, .state = state};
  if (!info.speakers)
    source->info.speakers = tw_speakers_new(info.channels, 0);
  return source;
}

TwSource *tw_source_ref(TwSource *source) {
  return g_atomic_rc_box_acquire(source);
}

static void clear_source(gpointer data) {
  TwSource *source = data;
  source->kind->free(source->state);
  g_free(source->info.name);
  g_free(source->info.path);
  g_free(source->info.format);
  g_free((gpointer)source->info.speakers);
}

void tw_source_unref(TwSource *source) {
  g_atomic_rc_box_release_full(source, clear_source);
}

const TwSourceInfo *tw_source_get_info(const TwSource *source) {
  return &source->info;
}

GStrv tw_source_dup_warnings(TwSource *source) {
  GPtrArray *warnings = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  if (source->kind->add_warnings)
    source->kind->add_warnings(source->state, warnings);
  return (GStrv)g_ptr_array_free(warnings, FALSE);
}

gboolean tw_source_inspect(TwSource *source, GCancellable *cancellable, GError **error) {
  return !source->kind->inspect || source->kind->inspect(source->state, cancellable, error);
}

void tw_source_enable_cache(TwSource *source) {
  if (source->kind->enable_cache)
    source->kind->enable_cache(source->state);
}
