#include "ui/tw-player.h"

#include "analysis/tw-traces.h"
#include "base/tw-error.h"
#include "document/tw-job.h"

#include <glib/gi18n.h>
#include <gst/app/gstappsrc.h>
#include <math.h>

enum {
  BLOCK_FRAMES = 4096,
  SPEAKERS = 2
};

typedef struct {
  TwSource *source;
  TwSpan span;
  int channel;
} Clip;

/* Belongs to GStreamer's streaming thread. */
typedef struct {
  TwTraces *traces;
  TwSpan span;
  int sample_rate;
  gint64 n_fed;
} Feed;

struct _TwPlayer {
  GObject parent;
  TwJobSlot *starter;
  GstElement *pipeline;
  guint bus_watch;
  gboolean is_playing;
  TwSpan span;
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

/* One trace goes to both speakers; more go to the left and the right by turns. */
static void mix_to_stereo(const TwTraces *traces, gint64 count, float *stereo) {
  int n_traces = MAX(tw_traces_count(traces), SPEAKERS);
  float gain = 1 / (float)((n_traces + 1) >> 1);
  for (int trace = 0; trace < n_traces; trace++) {
    const float *samples = tw_traces_get_samples(traces, trace % tw_traces_count(traces));
    for (gint64 i = 0; i < count; i++)
      stereo[SPEAKERS * i + trace % SPEAKERS] += gain * samples[i];
  }
}

static void feed_block(GstAppSrc *input, guint wanted_bytes, gpointer data) {
  Feed *feed = data;
  TwSpan block = {feed->span.start + feed->n_fed,
                  MIN(BLOCK_FRAMES, feed->span.count - feed->n_fed)};
  g_autoptr(GError) error = NULL;
  if (block.count == 0) {
    gst_app_src_end_of_stream(input);
  } else if (!tw_traces_read(feed->traces, block, 0, NULL, &error)) {
    gst_element_post_message(GST_ELEMENT(input),
                             gst_message_new_error(GST_OBJECT(input), error, NULL));
  } else {
    float *stereo = g_new0(float, block.count *SPEAKERS);
    mix_to_stereo(feed->traces, block.count, stereo);
    GstBuffer *buffer = gst_buffer_new_wrapped(stereo, sizeof(float) * SPEAKERS * block.count);
    GST_BUFFER_PTS(buffer) = gst_util_uint64_scale(feed->n_fed, GST_SECOND, feed->sample_rate);
    GST_BUFFER_DURATION(buffer) = gst_util_uint64_scale(block.count, GST_SECOND, feed->sample_rate);
    feed->n_fed += block.count;
    gst_app_src_push_buffer(input, buffer);
  }
}

static void feed_free(gpointer data) {
  Feed *feed = data;
  tw_traces_free(feed->traces);
  g_free(feed);
}

static void clip_free(gpointer data) {
  Clip *clip = data;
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
  const Clip *clip = request;
  Feed feed = {.traces = tw_traces_new(clip->source, clip->channel, BLOCK_FRAMES, error),
               .span = clip->span,
               .sample_rate = (int)lround(tw_source_get_info(clip->source)->sample_rate)};
  if (!feed.traces)
    return NULL;
  g_autofree char *description = g_strdup_printf(
      "appsrc name=input format=time caps=audio/x-raw,format=F32%s,layout=interleaved,channels=%d,"
      "rate=%d ! audioconvert ! audioresample ! %s",
      G_BYTE_ORDER == G_LITTLE_ENDIAN ? "LE" : "BE", SPEAKERS, feed.sample_rate,
      g_getenv("TWIDDLE_AUDIO_SINK") ?: "autoaudiosink");
  g_autoptr(GError) cause = NULL;
  GstElement *pipeline =
      gst_init_check(NULL, NULL, &cause)
          ? gst_parse_launch_full(description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &cause)
          : NULL;
  if (!pipeline) {
    tw_traces_free(feed.traces);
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
  };
  self->starter = tw_job_slot_new(&starter, self);
}

TwPlayer *tw_player_new(void) {
  return g_object_new(TW_TYPE_PLAYER, NULL);
}

void tw_player_play(TwPlayer *self, TwSource *source, TwSpan span, int channel) {
  silence(self);
  self->is_playing = TRUE;
  self->span = span;
  self->sample_rate = (int)lround(tw_source_get_info(source)->sample_rate);
  Clip clip = {tw_source_ref(source), span, channel};
  tw_job_slot_run(self->starter, g_memdup2(&clip, sizeof clip));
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
  return self->span.start + MIN(played, self->span.count - 1);
}
