#include "audio/tw-source-private.h"

#include "base/tw-error.h"

#include <glib/gi18n.h>
#include <sndfile.h>

TwSource *tw_source_open(const char *path, GCancellable *cancellable, GError **error) {
  SF_INFO header = {0};
  SNDFILE *handle = sf_open(path, SFM_READ, &header);
  g_autofree char *name = g_filename_display_basename(path);
  if (handle)
    sf_close(handle);
  if (!handle || header.frames < 1) {
    g_set_error(error, TW_ERROR, TW_ERROR_AUDIO, _("“%s” cannot be read as audio."), name);
    return NULL;
  }
  SF_FORMAT_INFO container = {.format = header.format & SF_FORMAT_TYPEMASK};
  sf_command(NULL, SFC_GET_FORMAT_INFO, &container, sizeof container);
  TwSource *source = g_atomic_rc_box_new0(TwSource);
  source->info = (TwSourceInfo){g_steal_pointer(&name),
                                g_strdup(path),
                                g_strdup(container.name),
                                header.samplerate,
                                header.channels,
                                header.frames,
                                TRUE};
  return source;
}

TwSource *tw_source_new_from_samples(const char *name, const float *samples, size_t count,
                                     int sample_rate) {
  TwSource *source = g_atomic_rc_box_new0(TwSource);
  source->info =
      (TwSourceInfo){g_strdup(name), NULL, g_strdup(_("Generated")), sample_rate, 1, count, TRUE};
  source->samples = g_memdup2(samples, count * sizeof *samples);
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
}

void tw_source_unref(TwSource *source) {
  g_atomic_rc_box_release_full(source, clear_source);
}

const TwSourceInfo *tw_source_get_info(const TwSource *source) {
  return &source->info;
}

GStrv tw_source_dup_warnings(TwSource *source) {
  return g_new0(char *, 1);
}

gboolean tw_source_inspect(TwSource *source, GCancellable *cancellable, GError **error) {
  return TRUE;
}

void tw_source_enable_cache(TwSource *source) {
}
