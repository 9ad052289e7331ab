#include "live/tw-recorder.h"

#include "base/tw-error.h"
#include "base/tw-number.h"
#include "base/tw-output.h"
#include "live/tw-wav-markers.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sndfile.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum {
  BLOCK_FRAMES = 1 << 14,
  INTERVAL_US = 20000,
};

struct TwRecorder {
  TwTake *take;
  char *path;
  GThread *thread;
  atomic_bool is_finishing, has_failed;
  GError *error; /* set before `has_failed` */
};

typedef struct {
  TwTake *take;
  SNDFILE *file;
  int descriptor;
  gint64 start, position; /* in the take */
  GArray *gaps;
  guint n_gaps_seen;
} Writer;

static gboolean fail_with_errno(GError **error) {
  return tw_fail(error, TW_ERROR_FILE, "%s", g_strerror(errno ?: EIO));
}

/* It stays a plain WAV file until it passes 4 GiB. The caller closes the descriptor. */
static gboolean open_writer(Writer *writer, int descriptor, GError **error) {
  const TwSourceInfo *info = tw_take_get_info(writer->take);
  SF_INFO format = {.samplerate = (int)info->sample_rate,
                    .channels = info->channels,
                    .format = SF_FORMAT_RF64 | SF_FORMAT_FLOAT};
  writer->file = descriptor < 0 ? NULL : sf_open_fd(descriptor, SFM_WRITE, &format, SF_FALSE);
  if (!writer->file)
    return fail_with_errno(error);
  sf_command(writer->file, SFC_RF64_AUTO_DOWNGRADE, NULL, SF_TRUE);
  writer->descriptor = descriptor;
  writer->start = writer->position;
  writer->gaps = g_array_new(FALSE, FALSE, sizeof(TwGap));
  return TRUE;
}

static gboolean close_writer(Writer *writer, GError **error) {
  g_autoptr(GArray) gaps = writer->gaps;
  sf_close(writer->file);
  errno = 0;
  return tw_wav_markers_append(writer->descriptor, gaps, writer->start,
                               writer->position - writer->start,
                               tw_take_get_info(writer->take)->sample_rate) ||
         fail_with_errno(error);
}

static gboolean write_up_to(Writer *writer, gint64 end, GError **error) {
  g_autofree float *block = g_new(float, BLOCK_FRAMES *tw_take_get_info(writer->take)->channels);
  tw_take_collect_gaps(writer->take, writer->gaps, &writer->n_gaps_seen);
  while (writer->position < end) {
    gint64 count = MIN(end - writer->position, BLOCK_FRAMES);
    if (!tw_take_read(writer->take, writer->position, count, block, error))
      return FALSE;
    errno = 0;
    gint64 n_written = sf_writef_float(writer->file, block, count);
    writer->position += MAX(n_written, 0);
    if (n_written < count)
      return fail_with_errno(error);
    sf_command(writer->file, SFC_UPDATE_HEADER_NOW, NULL, 0);
  }
  return TRUE;
}

static gboolean follow_take(TwRecorder *self, Writer *writer, GError **error) {
  for (;; g_usleep(INTERVAL_US)) {
    gboolean is_last = self->is_finishing;
    if (!write_up_to(writer, tw_take_get_state(self->take).frames, error))
      return FALSE;
    if (is_last)
      return TRUE;
  }
}

static gpointer record(gpointer data) {
  TwRecorder *self = data;
  g_autoptr(GError) cause = NULL;
  Writer writer = {.take = self->take};
  int descriptor = tw_recorder_check_path(self->path, &self->error)
                       ? open(self->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666)
                       : -1;
  if (!self->error && open_writer(&writer, descriptor, &cause)) {
    gboolean is_written = follow_take(self, &writer, &cause);
    close_writer(&writer, is_written ? &cause : NULL);
  }
  if (descriptor >= 0 && close(descriptor) != 0 && !cause)
    fail_with_errno(&cause);
  if (cause) {
    g_autofree char *name = g_filename_display_name(self->path);
    g_autofree char *time =
        tw_number_format_time(writer.position / tw_take_get_info(self->take)->sample_rate, 1);
    g_set_error(
        &self->error, TW_ERROR, TW_ERROR_FILE,
        _("Recording to “%s” stopped after %s s (%s). The file keeps that much. To keep the "
          "last five minutes, pause and save them elsewhere."),
        name, time, cause->message);
  }
  self->has_failed = self->error != NULL;
  return NULL;
}

gboolean tw_recorder_check_path(const char *path, GError **error) {
  struct stat status;
  if (stat(path, &status) != 0 || status.st_size == 0 || !S_ISREG(status.st_mode))
    return tw_output_check(path, NULL, error);
  g_autofree char *name = g_filename_display_name(path);
  return tw_fail(error, TW_ERROR_FILE,
                 _("“%s” exists, and a recording never replaces a file. Choose another name."),
                 name);
}

TwRecorder *tw_recorder_start(TwTake *take, const char *path) {
  TwRecorder *self = g_new0(TwRecorder, 1);
  self->take = tw_take_ref(take);
  self->path = g_strdup(path);
  self->thread = g_thread_new("recorder", record, self);
  return self;
}

gboolean tw_recorder_check(TwRecorder *self, GError **error) {
  if (!self->has_failed)
    return TRUE;
  g_propagate_error(error, g_error_copy(self->error));
  return FALSE;
}

gboolean tw_recorder_finish(TwRecorder *self, GError **error) {
  self->is_finishing = TRUE;
  g_thread_join(self->thread);
  gboolean is_whole = tw_recorder_check(self, error);
  g_clear_error(&self->error);
  tw_take_unref(self->take);
  g_free(self->path);
  g_free(self);
  return is_whole;
}

GBytes *tw_recorder_render(TwTake *take, gint64 start, gint64 frames, GError **error) {
  Writer writer = {.take = take, .position = start};
  int descriptor = memfd_create("take", MFD_CLOEXEC);
  gboolean is_written =
      open_writer(&writer, descriptor, error) && write_up_to(&writer, start + frames, error);
  if (writer.file && !close_writer(&writer, is_written ? error : NULL))
    is_written = FALSE;
  g_autoptr(GMappedFile) mapped =
      is_written ? g_mapped_file_new_from_fd(descriptor, FALSE, error) : NULL;
  if (descriptor >= 0)
    close(descriptor);
  return mapped ? g_mapped_file_get_bytes(mapped) : NULL;
}
