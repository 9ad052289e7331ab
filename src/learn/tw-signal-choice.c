#include "learn/tw-signal-choice.h"

#include "learn/tw-example.h"

#include <glib/gi18n.h>

enum {
  MAX_GENERATED_SIZE = 4096
};

static const TwName origins[] = {
    {"preset", N_("The lesson’s own")}, {"generator", N_("Generator")},
    {"file", N_("The open audio")},     {"drawing", N_("Drawn wave")},
    {"example", N_("Worked example")},  {0},
};

gboolean tw_signal_choice_is(const TwSignalChoice *choice, TwSignalKind kind) {
  return choice->origin == 1 + kind;
}

/* The channels in order, then mid and side. */
static int channel_at(const TwSignalChoice *choice, int index) {
  int count = tw_source_get_info(choice->source)->channels;
  return index < count ? index + 1 : index == count ? TW_CHANNEL_MID : TW_CHANNEL_SIDE;
}

static void adapt_size(const TwSceneContext *context, TwControl *control) {
  control->is_hidden = !tw_signal_choice_is(context->state, TW_SIGNAL_FROM_GENERATOR) &&
                       !tw_signal_choice_is(context->state, TW_SIGNAL_FROM_DRAWING);
  control->is_hidden |= ((const TwSignalChoice *)context->state)->hides_size;
}

static void adapt_to_file(const TwSceneContext *context, TwControl *control) {
  const TwSignalChoice *choice = context->state;
  control->is_hidden = !choice->source || !tw_signal_choice_is(choice, TW_SIGNAL_FROM_FILE);
}

static void adapt_frame_size(const TwSceneContext *context, TwControl *control) {
  adapt_to_file(context, control);
  control->is_hidden |= ((const TwSignalChoice *)context->state)->hides_size;
}

static void adapt_start(const TwSceneContext *context, TwControl *control) {
  const TwSignalChoice *choice = context->state;
  adapt_to_file(context, control);
  if (choice->source) {
    const TwSourceInfo *info = tw_source_get_info(choice->source);
    control->max = (info->frames - 1.0) / info->sample_rate;
  }
}

static void adapt_channel(const TwSceneContext *context, TwControl *control) {
  const TwSignalChoice *choice = context->state;
  adapt_to_file(context, control);
  control->is_hidden |= choice->channels->len < 2;
  if (!control->is_hidden)
    control->choices = (gpointer)choice->channels->data;
}

/* Serves every control of every wave. The control's offset tells which wave and field it is. */
static void adapt_wave(const TwSceneContext *context, TwControl *control) {
  const TwSignalChoice *choice = context->state;
  size_t offset = control->offset - offsetof(TwSignalChoice, waves);
  const TwWaveChoice *wave = &choice->waves[offset / sizeof *wave];
  size_t field = offset % sizeof *wave;
  gboolean is_pitch = field == offsetof(TwWaveChoice, frequency);
  gboolean is_pitched = is_pitch || field == offsetof(TwWaveChoice, phase);
  control->is_hidden = !tw_signal_choice_is(choice, TW_SIGNAL_FROM_GENERATOR) ||
                       (!wave->is_on && control->kind != TW_CONTROL_SWITCH) ||
                       (is_pitched && wave->shape == TW_WAVE_NOISE);
  if (is_pitch)
    control->max = choice->size / 2;
}

#define CONTROL(id, text, field, ...)                                                              \
  (&(const TwControl){                                                                             \
      .name = id, .label = text, .offset = offsetof(TwSignalChoice, field), __VA_ARGS__})
#define WAVE_CONTROL(number, id, text, field, ...)                                                 \
  CONTROL(id "-" #number, text, waves[(number)-1].field, __VA_ARGS__, .adapt = adapt_wave)
#define WAVE(number, text)                                                                         \
  WAVE_CONTROL(number, "wave", text, is_on, .kind = TW_CONTROL_SWITCH),                            \
      WAVE_CONTROL(number, "shape", N_("Shape"), shape, .kind = TW_CONTROL_CHOICE,                 \
                   .choices = tw_wave_names),                                                      \
      WAVE_CONTROL(number, "frequency", N_("Cycles a frame"), frequency, .step = 0.25,             \
                   .digits = 2),                                                                   \
      WAVE_CONTROL(number, "level", N_("Level, in dB"), level, .min = -120, .step = 1,             \
                   .digits = 1),                                                                   \
      WAVE_CONTROL(number, "phase", N_("Phase, in degrees"), phase, .min = -180, .max = 180,       \
                   .step = 15)

const TwControl *const tw_signal_controls[] = {
    CONTROL("origin", N_("Signal"), origin, .kind = TW_CONTROL_CHOICE, .choices = origins),
    CONTROL("size", N_("Size N"), size, .min = 4, .max = MAX_GENERATED_SIZE, .is_binary = TRUE,
            .adapt = adapt_size),
    CONTROL("frame-size", N_("Size N"), frame_size, .min = 1, .max = TW_MAX_SIZE, .is_binary = TRUE,
            .adapt = adapt_frame_size),
    CONTROL("start", N_("Start, in seconds"), start, .step = 0.01, .digits = 3,
            .adapt = adapt_start),
    CONTROL("channel", N_("Channel"), channel, .kind = TW_CONTROL_CHOICE, .adapt = adapt_channel),
    WAVE(1, N_("First wave")),
    WAVE(2, N_("Second wave")),
    WAVE(3, N_("Third wave")),
    NULL,
};

static void clear_channel(gpointer name) {
  g_free((char *)((TwName *)name)->name);
  g_free((char *)((TwName *)name)->label);
}

void tw_signal_choice_reset(TwSignalChoice *choice) {
  *choice = (TwSignalChoice){
      .size = 64,
      .hides_size = choice->hides_size,
      .waves = {{.is_on = TRUE, .frequency = 3},
                {.is_on = TRUE, .frequency = 7, .level = -6},
                {.frequency = 12, .level = -12}},
      .source = choice->source,
      .frame_size = 256,
      .start = choice->start,
      .channels = choice->channels,
  };
}

void tw_signal_choice_init(TwSignalChoice *choice) {
  *choice = (TwSignalChoice){.channels = g_array_new(TRUE, TRUE, sizeof(TwName))};
  g_array_set_clear_func(choice->channels, clear_channel);
  tw_signal_choice_reset(choice);
}

void tw_signal_choice_clear(TwSignalChoice *choice) {
  g_clear_pointer(&choice->source, tw_source_unref);
  g_clear_pointer(&choice->channels, g_array_unref);
}

void tw_signal_choice_set(TwSignalChoice *choice, const TwControl *control, double value) {
  TwControl adapted = tw_control_adapt(control, &(TwSceneContext){.state = choice});
  tw_control_set(&adapted, choice, value);
  choice->window_length = 0;
}

void tw_signal_choice_set_source(TwSignalChoice *choice, TwSource *source) {
  const TwSourceInfo *info = tw_source_get_info(source);
  g_clear_pointer(&choice->source, tw_source_unref);
  choice->source = tw_source_ref(source);
  choice->channel = 0;
  g_array_set_size(choice->channels, 0);
  for (int index = 0; index < info->channels + (info->channels >= 2 ? 2 : 0); index++) {
    int channel = channel_at(choice, index);
    TwName name = {tw_channel_dup_name(channel), tw_channel_dup_label(channel)};
    g_array_append_val(choice->channels, name);
  }
  /* Most recordings begin and end in silence. */
  tw_signal_choice_move_to(choice, info->frames / 3);
}

void tw_signal_choice_move_to(TwSignalChoice *choice, gint64 start) {
  choice->start = (double)start / tw_source_get_info(choice->source)->sample_rate;
  choice->window_length = 0;
}

void tw_signal_choice_follow(TwSignalChoice *choice, TwSource *source) {
  g_autoptr(TwSource) previous = choice->source;
  choice->source = tw_source_ref(source);
  tw_signal_choice_move_to(choice,
                           MAX(tw_source_get_info(source)->frames - (gint64)choice->frame_size, 0));
}

void tw_signal_choice_set_frame(TwSignalChoice *choice, const TwSettings *settings, gint64 start,
                                int channel) {
  TwSpan selection = tw_settings_get_span(settings, tw_source_get_info(choice->source));
  tw_signal_choice_move_to(choice, start);
  choice->origin = 1 + TW_SIGNAL_FROM_FILE;
  choice->frame_size =
      settings->is_whole ? CLAMP((size_t)selection.count, 1, TW_MAX_SIZE) : settings->size;
  if (start == selection.start && selection.count < choice->frame_size)
    choice->window_length = selection.count;
  for (guint index = 0; index < choice->channels->len; index++)
    if (channel_at(choice, index) == channel)
      choice->channel = index;
}

static TwWave wave_of(const TwSignalChoice *choice, int index) {
  const TwWaveChoice *wave = &choice->waves[index];
  double frequency = MIN(wave->frequency, choice->size / 2);
  return (TwWave){.shape = wave->shape,
                  .frequency = wave->shape == TW_WAVE_CHIRP ? 0 : frequency,
                  .amplitude = wave->is_on * pow(10, wave->level / 20),
                  .phase = wave->phase * G_PI / 180,
                  .end_frequency = frequency,
                  .duration = 1,
                  .seed = index};
}

gboolean tw_signal_choice_get_spec(const TwSignalChoice *choice, const float *drawing,
                                   TwSignalSpec *spec) {
  *spec = (TwSignalSpec){.size = choice->size};
  if (!choice->origin || (tw_signal_choice_is(choice, TW_SIGNAL_FROM_FILE) && !choice->source))
    return FALSE;

  spec->kind = choice->origin - 1;
  switch (spec->kind) {
  case TW_SIGNAL_FROM_GENERATOR:
    for (int i = 0; i < TW_LESSON_MAX_WAVES; i++)
      spec->waves[i] = wave_of(choice, i);
    break;
  case TW_SIGNAL_FROM_FILE:
    spec->size = choice->frame_size;
    spec->window_length = choice->window_length;
    spec->source = choice->source;
    spec->start = llround(choice->start * tw_source_get_info(choice->source)->sample_rate);
    spec->channel = channel_at(choice, choice->channel);
    break;
  case TW_SIGNAL_FROM_DRAWING:
    memcpy(spec->drawing, drawing, sizeof spec->drawing);
    break;
  case TW_SIGNAL_FROM_EXAMPLE:
    spec->size = TW_EXAMPLE_SIZE;
  }
  return TRUE;
}
