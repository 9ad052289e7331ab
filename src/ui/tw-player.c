#include "ui/tw-player.h"

#include "base/tw-error.h"
#include "document/tw-job.h"

#include <glib/gi18n.h>
#include <gst/app/gstappsrc.h>

/* Belongs to GStreamer's streaming thread. */
typedef struct {
  TwClipReader *reader;
  int sample_rate;
  gint64 n_fed;
} Feed;

struct _TwPlayer {
  GObject parent;
  TwJobSlot *starter;
  GstElement *pipeline;
  guint bus_watch;
  gboolean is_playing;
  TwClip clip; /* its source is not kept */
  int sample_rate;
};

G_DEFINE_FINAL_TYPE(TwPlayer, tw_player, G_TYPE_OBJECT)

enum {
  PROP_PLAYING = 1
};

enum {
  FAILED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static void feed_block(GstAppSrc *input, guint wanted_bytes, gpointer data) {
  Feed *feed = data;
  g_autofree float *stereo = g_new(float, TW_CLIP_SPEAKERS *TW_CLIP_BLOCK_FRAMES);
  g_autoptr(GError) error = NULL;
  gint64 count = tw_clip_reader_read(feed->reader, stereo, &error);
  if (count == 0) {
    gst_app_src_end_of_stream(input);
  } else if (count < 0) {
    gst_element_post_message(GST_ELEMENT(input),
                             gst_message_new_error(GST_OBJECT(input), error, NULL));
  } else {
    GstBuffer *buffer =
        gst_buffer_new_wrapped(g_steal_pointer(&stereo), sizeof(float) * TW_CLIP_SPEAKERS * count);
    GST_BUFFER_PTS(buffer) = gst_util_uint64_scale(feed->n_fed, GST_SECOND, feed->sample_rate);
    GST_BUFFER_DURATION(buffer) = gst_util_uint64_scale(count, GST_SECOND, feed->sample_rate);
    feed->n_fed += count;
    gst_app_src_push_buffer(input, buffer);
  }
}

static void feed_free(gpointer data) {
  Feed *feed = data;
  tw_clip_reader_free(feed->reader);
  g_free(feed);
}

static void clip_free(gpointer data) {
  TwClip *clip = data;
  tw_source_unref(clip->source);
  g_free(clip);
}

static void halt(GstElement *pipeline, gpointer unused) {
  gst_element_set_state(pipeline, GST_STATE_NULL);
}

/* Halting waits for the sound device, so it happens on one of GStreamer's threads. */
static void pipeline_free(gpointer pipeline) {
  gst_element_call_async(pipeline, halt, NULL, NULL);
  gst_object_unref(pipeline);
}

static void explain(const GError *cause, GError **error) {
  if (cause->domain == TW_ERROR)
    g_propagate_error(error, g_error_copy(cause));
  else
    g_set_error(error, TW_ERROR, TW_ERROR_UNAVAILABLE,
                _("No sound device can be used (%s). Connect one, or check the sound settings and "
                  "GStreamer’s plugins."),
                cause->message);
}

/* In a worker, because GStreamer's first start scans every plugin. */
static gpointer start_pipeline(TwJob *job, gpointer request, GError **error) {
  Feed feed = {.reader = tw_clip_reader_new(request, error),
               .sample_rate = tw_clip_get_rate(request)};
  if (!feed.reader)
    return NULL;
  /* Slowing only names a lower rate. The first resampler takes away what is still ultrasonic, which
   * a sound server's own might fold into the audible band; the second suits the device. */
  g_autofree char *description = g_strdup_printf(
      "appsrc name=input format=time caps=audio/x-raw,format=F32%s,layout=interleaved,channels=%d,"
      "rate=%d ! audioresample quality=10 ! audio/x-raw,rate=[8000,48000] ! audioconvert ! "
      "audioresample ! %s",
      G_BYTE_ORDER == G_LITTLE_ENDIAN ? "LE" : "BE", TW_CLIP_SPEAKERS, feed.sample_rate,
      g_getenv("TWIDDLE_AUDIO_SINK") ?: "autoaudiosink");
  g_autoptr(GError) cause = NULL;
  GstElement *pipeline =
      gst_init_check(NULL, NULL, &cause)
          ? gst_parse_launch_full(description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &cause)
          : NULL;
  if (!pipeline) {
    tw_clip_reader_free(feed.reader);
    explain(cause, error);
    return NULL;
  }
  g_autoptr(GstElement) input = gst_bin_get_by_name(GST_BIN(pipeline), "input");
  gst_app_src_set_callbacks(GST_APP_SRC(input), &(GstAppSrcCallbacks){.need_data = feed_block},
                            g_memdup2(&feed, sizeof feed), feed_free);
  gst_element_set_state(pipeline, GST_STATE_PLAYING); /* a failure arrives on the bus */
  return gst_object_ref_sink(pipeline);
}

static void on_failed(gpointer owner, const GError *error) {
  tw_player_stop(owner);
  g_signal_emit(owner, signals[FAILED], 0, error);
}

static gboolean on_message(GstBus *bus, GstMessage *message, gpointer self) {
  g_autoptr(GError) cause = NULL;
  g_autoptr(GError) error = NULL;
  if (GST_MESSAGE_TYPE(message) == GST_MESSAGE_EOS)
    tw_player_stop(self);
  if (GST_MESSAGE_TYPE(message) == GST_MESSAGE_ERROR)
    gst_message_parse_error(message, &cause, NULL);
  /* With no device, autoaudiosink only warns, and then plays to nowhere. */
  if (GST_MESSAGE_TYPE(message) == GST_MESSAGE_WARNING)
    gst_message_parse_warning(message, &cause, NULL);
  if (cause &&
      (GST_MESSAGE_TYPE(message) == GST_MESSAGE_ERROR || cause->domain != GST_CORE_ERROR)) {
    explain(cause, &error);
    on_failed(self, error);
  }
  return G_SOURCE_CONTINUE;
}

static void on_started(gpointer owner, gpointer pipeline, gboolean is_final) {
  TwPlayer *self = owner;
  self->pipeline = pipeline;
  g_autoptr(GstBus) bus = gst_element_get_bus(pipeline);
  self->bus_watch = gst_bus_add_watch(bus, on_message, self);
}

static void silence(TwPlayer *self) {
  tw_job_slot_cancel(self->starter);
  g_clear_handle_id(&self->bus_watch, g_source_remove);
  g_clear_pointer(&self->pipeline, pipeline_free);
  self->is_playing = FALSE;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_boolean(value, TW_PLAYER(object)->is_playing);
}

static void finalize(GObject *object) {
  silence(TW_PLAYER(object));
  tw_job_slot_free(TW_PLAYER(object)->starter);
  G_OBJECT_CLASS(tw_player_parent_class)->finalize(object);
}

static void tw_player_class_init(TwPlayerClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  G_OBJECT_CLASS(klass)->get_property = get_property;
  g_object_class_install_property(
      G_OBJECT_CLASS(klass), PROP_PLAYING,
      g_param_spec_boolean("playing", NULL, NULL, FALSE, G_PARAM_READABLE));
  signals[FAILED] = g_signal_new("failed", TW_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void tw_player_init(TwPlayer *self) {
  static const TwJobClass starter = {
      .run = start_pipeline,
      .free_request = clip_free,
      .free_result = pipeline_free,
      .deliver = on_started,
      .fail = on_failed,
      .starts_sound = TRUE,
  };
  self->starter = tw_job_slot_new(&starter, self);
}

TwPlayer *tw_player_new(void) {
  return g_object_new(TW_TYPE_PLAYER, NULL);
}

void tw_player_play(TwPlayer *self, const TwClip *clip) {
  silence(self);
  self->is_playing = TRUE;
  self->clip = *clip;
  self->sample_rate = tw_clip_get_rate(clip);
  tw_source_ref(clip->source);
  tw_job_slot_run(self->starter, g_memdup2(clip, sizeof *clip));
  g_object_notify(G_OBJECT(self), "playing");
}

void tw_player_stop(TwPlayer *self) {
  if (!self->is_playing)
    return;
  silence(self);
  g_object_notify(G_OBJECT(self), "playing");
}

gboolean tw_player_is_playing(TwPlayer *self) {
  return self->is_playing;
}

gint64 tw_player_get_position(TwPlayer *self) {
  gint64 time = 0;
  if (!self->pipeline || !gst_element_query_position(self->pipeline, GST_FORMAT_TIME, &time))
    time = 0;
  gint64 played = (gint64)gst_util_uint64_scale(MAX(time, 0), self->sample_rate, GST_SECOND);
  return tw_clip_get_position(&self->clip, played);
}
