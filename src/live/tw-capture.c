#include "live/tw-capture.h"

#include "base/tw-clock.h"
#include "base/tw-error.h"
#include "live/tw-input-format.h"
#include "live/tw-loss-meter.h"

#include <glib/gi18n.h>
#include <gst/app/gstappsink.h>
#include <math.h>

#define PATIENCE_S 10.0
#define PAUSE_GAP_S 0.2

enum {
  POLL_US = 2000,
  BLOCK_US = 10000,
  BACKLOG_US = 4000000, /* that a busy machine may leave unread */
  USUAL_RATE = 48000,
};

/* Counted: the pipeline's thread holds it too. */
struct TwCapture {
  GstElement *pipeline;
  char *id, *label;
  double seconds;
  GMutex lock; /* guards all that follows */
  TwTake *take;
  GError *error;
  gboolean has_begun, is_over;
  guint64 next_offset; /* as the input counts frames */
  gint64 n_heard;      /* with those that are known to be lost */
  TwLossMeter meter;
};

static void clear_capture(gpointer data) {
  TwCapture *self = data;
  g_free(self->id);
  g_free(self->label);
  g_clear_pointer(&self->take, tw_take_unref);
  g_clear_error(&self->error);
  g_mutex_clear(&self->lock);
}

static void capture_unref(gpointer self) {
  g_atomic_rc_box_release_full(self, clear_capture);
}

static void make_take(TwCapture *self, const GstCaps *caps) {
  int rate = 0, channels = 0;
  gst_structure_get(gst_caps_get_structure(caps, 0), "rate", G_TYPE_INT, &rate, "channels",
                    G_TYPE_INT, &channels, NULL);
  self->take = tw_take_new(self->label, rate, channels, self->seconds, &self->error);
}

/* Where the pipeline has dropped samples, its count of them jumps. */
static void note_jump(TwCapture *self, GstBuffer *buffer) {
  guint64 offset = GST_BUFFER_OFFSET(buffer);
  if (!GST_BUFFER_OFFSET_IS_VALID(buffer) || offset <= self->next_offset)
    return;
  tw_take_append_gap(self->take, TW_GAP_LOSS, (gint64)(offset - self->next_offset));
  self->n_heard += (gint64)(offset - self->next_offset);
}

static void append(TwCapture *self, const float *samples, size_t size) {
  const TwSourceInfo *info = tw_take_get_info(self->take);
  size_t frames = size / sizeof *samples / info->channels;
  gint64 position = tw_take_get_state(self->take).frames;
  tw_take_append(self->take, samples, frames);
  self->n_heard += (gint64)frames;
  double lost =
      tw_loss_meter_add(&self->meter, tw_clock_now(), self->n_heard / info->sample_rate, &position);
  if (lost > 0)
    tw_take_mark_loss(self->take, position, llround(lost * info->sample_rate));
}

static GstFlowReturn on_samples(GstAppSink *sink, gpointer data) {
  TwCapture *self = data;
  g_autoptr(GstSample) sample = gst_app_sink_pull_sample(sink);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  if (!sample || self->is_over || self->error)
    return GST_FLOW_OK;
  /* Making a take can be slow enough to lose samples, so it begins with the next block. */
  if (!self->take) {
    make_take(self, gst_sample_get_caps(sample));
    return GST_FLOW_OK;
  }
  GstBuffer *buffer = gst_sample_get_buffer(sample);
  if (self->has_begun)
    note_jump(self, buffer);
  else if (tw_take_get_state(self->take).frames > 0)
    tw_take_append_gap(self->take, TW_GAP_PAUSE,
                       llround(PAUSE_GAP_S * tw_take_get_info(self->take)->sample_rate));
  self->has_begun = TRUE;
  self->next_offset = GST_BUFFER_OFFSET_END(buffer);
  GstMapInfo map;
  if (gst_buffer_map(buffer, &map, GST_MAP_READ)) {
    append(self, (const float *)map.data, map.size);
    gst_buffer_unmap(buffer, &map);
  }
  return GST_FLOW_OK;
}

/* The server moves a stream when its input is unplugged or stops being the default. */
static void on_moved(GObject *source, GParamSpec *property, TwCapture *self) {
  g_autofree char *id = NULL;
  g_object_get(source, property->name, &id, NULL);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  if (id && !g_str_equal(id, self->id) && !self->error)
    g_set_error(&self->error, TW_ERROR, TW_ERROR_UNAVAILABLE,
                _("The sound server has put another input in the place of “%s”, so listening has "
                  "paused. Press Live again, or choose an input."),
                self->label);
}

static gboolean explain(const TwCapture *self, const char *cause, GError **error) {
  return tw_fail(error, TW_ERROR_UNAVAILABLE,
                 _("“%s” cannot be listened to (%s). Check the sound settings and Twiddle’s "
                   "permissions, and press Live again."),
                 self->label, cause);
}

static GstCaps *choose_caps(const TwInputDevice *input, TwTake *take) {
  GstCaps *caps = gst_caps_new_simple("audio/x-raw", "format", G_TYPE_STRING,
                                      G_BYTE_ORDER == G_LITTLE_ENDIAN ? "F32LE" : "F32BE", "layout",
                                      G_TYPE_STRING, "interleaved", NULL);
  TwInputFormat format = {0};
  g_autoptr(GstCaps) offered = gst_device_get_caps(input->device);
  if (take) {
    format = (TwInputFormat){.sample_rate = (int)tw_take_get_info(take)->sample_rate,
                             .channels = tw_take_get_info(take)->channels};
  } else if (input->is_on_pulse_server) {
    format = tw_input_format_ask_server(input->id);
  } else if (offered && gst_caps_get_size(offered) > 0) {
    g_autoptr(GstStructure) first = gst_structure_copy(gst_caps_get_structure(offered, 0));
    gst_structure_fixate_field_nearest_int(first, "rate", USUAL_RATE);
    gst_structure_get_int(first, "rate", &format.sample_rate);
  }
  if (format.sample_rate)
    gst_caps_set_simple(caps, "rate", G_TYPE_INT, format.sample_rate, NULL);
  if (format.channels)
    gst_caps_set_simple(caps, "channels", G_TYPE_INT, format.channels, NULL);
  return caps;
}

static gboolean build(TwCapture *self, const TwInputDevice *input, GError **error) {
  GstElement *elements[] = {gst_device_create_element(input->device, NULL),
                            gst_element_factory_make("audioconvert", NULL),
                            gst_element_factory_make("appsink", NULL)};
  gboolean has_all = TRUE;
  for (size_t i = 0; i < G_N_ELEMENTS(elements); i++)
    has_all &= elements[i] && gst_bin_add(GST_BIN(self->pipeline), elements[i]);
  if (!has_all || !gst_element_link_many(elements[0], elements[1], elements[2], NULL))
    return explain(self, _("a plugin of GStreamer is missing"), error);

  /* To keep in step with a clock, the source would drop whatever it had not yet handed on. */
  gst_pipeline_use_clock(GST_PIPELINE(self->pipeline), NULL);
  if (g_object_class_find_property(G_OBJECT_GET_CLASS(elements[0]), "latency-time"))
    g_object_set(elements[0], "latency-time", (gint64)BLOCK_US, "buffer-time", (gint64)BACKLOG_US,
                 NULL);
  g_autoptr(GstCaps) caps = choose_caps(input, self->take);
  g_object_set(elements[2], "caps", caps, "sync", FALSE, "enable-last-sample", FALSE, NULL);
  gst_app_sink_set_callbacks(GST_APP_SINK(elements[2]),
                             &(GstAppSinkCallbacks){.new_sample = on_samples},
                             g_atomic_rc_box_acquire(self), capture_unref);
  if (input->is_on_pulse_server) /* the sink's reference lasts until the pipeline has stopped */
    g_signal_connect(elements[0], "notify::current-device", G_CALLBACK(on_moved), self);
  return TRUE;
}

static gboolean has_begun(TwCapture *self) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  return self->has_begun;
}

static gboolean await_samples(TwCapture *self, GCancellable *cancellable, GError **error) {
  gst_element_set_state(self->pipeline, GST_STATE_PLAYING); /* a failure arrives on the bus */
  for (double deadline = tw_clock_now() + PATIENCE_S; !has_begun(self); g_usleep(POLL_US)) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error) || !tw_capture_check(self, error))
      return FALSE;
    if (tw_clock_now() > deadline)
      return explain(self, _("it sends nothing"), error);
  }
  return TRUE;
}

TwCapture *tw_capture_start(const TwInputDevice *input, TwTake *take, double seconds,
                            GCancellable *cancellable, GError **error) {
  TwCapture *self = g_atomic_rc_box_new0(TwCapture);
  self->pipeline = gst_object_ref_sink(gst_pipeline_new(NULL));
  self->id = g_strdup(input->id);
  self->label = g_strdup(input->label);
  self->seconds = seconds;
  self->take = take ? tw_take_ref(take) : NULL;
  g_mutex_init(&self->lock);
  if (build(self, input, error) && await_samples(self, cancellable, error))
    return self;
  tw_capture_free(self);
  return NULL;
}

static void halt(GstElement *pipeline, gpointer unused) {
  gst_element_set_state(pipeline, GST_STATE_NULL);
}

void tw_capture_free(TwCapture *self) {
  g_mutex_lock(&self->lock);
  self->is_over = TRUE;
  g_mutex_unlock(&self->lock);
  gst_element_call_async(self->pipeline, halt, NULL, NULL);
  gst_object_unref(self->pipeline);
  capture_unref(self);
}

TwTake *tw_capture_get_take(TwCapture *self) {
  return self->take;
}

gboolean tw_capture_check(TwCapture *self, GError **error) {
  g_autoptr(GstBus) bus = gst_element_get_bus(self->pipeline);
  g_autoptr(GstMessage) message = gst_bus_pop_filtered(bus, GST_MESSAGE_ERROR | GST_MESSAGE_EOS);
  if (message) {
    g_autoptr(GError) cause = NULL;
    if (GST_MESSAGE_TYPE(message) == GST_MESSAGE_ERROR)
      gst_message_parse_error(message, &cause, NULL);
    return explain(self, cause ? cause->message : _("it sends nothing"), error);
  }
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  if (self->error)
    g_propagate_error(error, g_error_copy(self->error));
  return !self->error;
}
