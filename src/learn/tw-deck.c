#include "learn/tw-deck.h"

#include "base/tw-error.h"
#include "report/tw-json.h"

#include <glib/gi18n.h>

#define FORMAT "twiddle-deck"

enum {
  VERSION = 1,
  MAX_FILE_BYTES = 4 << 20
};

static void clear_slide(gpointer data) {
  TwSlide *slide = data;
  g_array_unref(slide->controls);
  g_array_unref(slide->signal);
}

TwSlide *tw_slide_ref(TwSlide *slide) {
  return g_atomic_rc_box_acquire(slide);
}

void tw_slide_unref(TwSlide *slide) {
  g_atomic_rc_box_release_full(slide, clear_slide);
}

GPtrArray *tw_deck_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)tw_slide_unref);
}

static TwSlide *add_slide(GPtrArray *deck) {
  TwSlide *slide = g_atomic_rc_box_new0(TwSlide);
  slide->controls = g_array_new(FALSE, FALSE, sizeof(TwSetting));
  slide->signal = g_array_new(FALSE, FALSE, sizeof(TwSetting));
  g_ptr_array_add(deck, slide);
  return slide;
}

/* A hidden control has no effect on the figure. */
static void list_settings(const TwControl *const *controls, const TwSceneContext *context,
                          GArray *settings) {
  for (; *controls; controls++) {
    TwControl adapted = tw_control_adapt(*controls, context);
    TwSetting setting = {.control = adapted.name,
                         .value = tw_control_get(&adapted, context->state)};
    if (!adapted.is_hidden)
      g_array_append_val(settings, setting);
  }
}

void tw_deck_add(GPtrArray *deck, const TwScene *scene, const TwSceneContext *context,
                 const TwSignalChoice *choice, const float *drawing) {
  TwSlide *slide = add_slide(deck);
  slide->scene = scene;
  slide->idea = context->idea;
  if (scene->list_extra_settings)
    scene->list_extra_settings(context, slide->controls);
  list_settings(scene->controls, context, slide->controls);

  /* The size sets the generator's range even where the scene hides it. */
  TwSignalChoice shown = *choice;
  shown.hides_size = FALSE;
  list_settings(tw_signal_controls, &(TwSceneContext){.state = &shown}, slide->signal);
  slide->has_drawing = tw_signal_choice_is(choice, TW_SIGNAL_FROM_DRAWING);
  if (slide->has_drawing)
    memcpy(slide->drawing, drawing, sizeof slide->drawing);
}

void tw_slide_choose_signal(const TwSlide *slide, TwSignalChoice *choice) {
  tw_signal_choice_reset(choice);
  for (guint i = 0; i < slide->signal->len; i++) {
    const TwSetting *setting = &g_array_index(slide->signal, TwSetting, i);
    tw_signal_choice_set(choice, tw_controls_find(tw_signal_controls, setting->control),
                         setting->value);
  }
}

TwSceneResult *tw_slide_compute(const TwSlide *slide, const TwSignalSpec *spec,
                                GCancellable *cancellable, GError **error) {
  /* Twice over, since a control's range may depend on one that comes after it. */
  g_autoptr(GArray) settings = g_array_copy(slide->controls);
  g_array_append_vals(settings, slide->controls->data, slide->controls->len);
  return tw_scene_result_compute_with(slide->scene, spec, (gpointer)settings->data, settings->len,
                                      cancellable, error);
}

static void write_settings(JsonBuilder *builder, const char *name, const GArray *settings) {
  tw_json_begin_array(builder, name);
  for (guint i = 0; i < settings->len; i++) {
    const TwSetting *setting = &g_array_index(settings, TwSetting, i);
    json_builder_begin_object(builder);
    tw_json_add_string(builder, "name", setting->control);
    tw_json_add_number(builder, "value", setting->value);
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);
}

GBytes *tw_deck_to_json(const GPtrArray *deck) {
  g_autoptr(JsonBuilder) builder = tw_json_begin();
  tw_json_add_string(builder, "format", FORMAT);
  tw_json_add_int(builder, "version", VERSION);
  tw_json_begin_array(builder, "slides");
  for (guint i = 0; i < deck->len; i++) {
    const TwSlide *slide = deck->pdata[i];
    json_builder_begin_object(builder);
    tw_json_add_string(builder, "part", slide->scene->name);
    tw_json_add_int(builder, "idea", slide->idea);
    write_settings(builder, "controls", slide->controls);
    write_settings(builder, "signal", slide->signal);
    tw_json_begin_array(builder, "drawing");
    for (int n = 0; slide->has_drawing && n < TW_DRAWING_POINTS; n++)
      json_builder_add_double_value(builder, slide->drawing[n]);
    json_builder_end_array(builder);
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);
  return tw_json_end(builder);
}

/* Each of these takes any node, or NULL, and gives NULL or NAN for what is missing or of another
 * type. */

static JsonNode *member_of(JsonNode *node, const char *name) {
  return node && JSON_NODE_HOLDS_OBJECT(node)
             ? json_object_get_member(json_node_get_object(node), name)
             : NULL;
}

static JsonArray *as_array(JsonNode *node) {
  return node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
}

static const char *as_string(JsonNode *node) {
  return node && json_node_get_value_type(node) == G_TYPE_STRING ? json_node_get_string(node)
                                                                 : NULL;
}

static double as_number(JsonNode *node) {
  GType type = node ? json_node_get_value_type(node) : G_TYPE_INVALID;
  return type == G_TYPE_INT64 || type == G_TYPE_DOUBLE ? json_node_get_double(node) : NAN;
}

/* A slide may leave out any member but its part, so these two accept NULL. */

static gboolean read_settings(JsonNode *list, const TwControl *const *controls, GArray *settings) {
  JsonArray *array = as_array(list);
  for (guint i = 0; array && i < json_array_get_length(array); i++) {
    JsonNode *node = json_array_get_element(array, i);
    const TwControl *control = tw_controls_find(controls, as_string(member_of(node, "name")) ?: "");
    double value = as_number(member_of(node, "value"));
    if (!control || !isfinite(value) ||
        (control->kind != TW_CONTROL_SLIDER && value != floor(value)))
      return FALSE;
    g_array_append_vals(settings, &(TwSetting){.control = control->name, .value = value}, 1);
  }
  return array || !list;
}

static gboolean read_drawing(JsonNode *list, TwSlide *slide) {
  JsonArray *array = as_array(list);
  slide->has_drawing = array && json_array_get_length(array) == TW_DRAWING_POINTS;
  for (int n = 0; slide->has_drawing && n < TW_DRAWING_POINTS; n++) {
    double value = as_number(json_array_get_element(array, n));
    if (isnan(value) || fabs(value) > 1)
      return FALSE;
    slide->drawing[n] = value;
  }
  return slide->has_drawing || !list || (array && json_array_get_length(array) == 0);
}

/* Returns the name of the first member that is missing or wrong, or NULL. */
static const char *read_slide(JsonNode *node, TwSlide *slide) {
  slide->scene = tw_scene_find(as_string(member_of(node, "part")) ?: "", NULL, NULL);
  if (!slide->scene)
    return "part";
  double idea = member_of(node, "idea") ? as_number(member_of(node, "idea")) : 0;
  if (isnan(idea) || idea < 0)
    return "idea";
  slide->idea = idea < tw_scene_count_ideas(slide->scene) ? idea : 0;
  if (!read_settings(member_of(node, "controls"), slide->scene->controls, slide->controls))
    return "controls";
  if (!read_settings(member_of(node, "signal"), tw_signal_controls, slide->signal))
    return "signal";
  return read_drawing(member_of(node, "drawing"), slide) ? NULL : "drawing";
}

static gboolean read_deck(JsonNode *root, const char *name, GPtrArray *deck, GError **error) {
  if (g_strcmp0(as_string(member_of(root, "format")), FORMAT) != 0)
    return tw_fail(error, TW_ERROR_FILE,
                   _("“%s” is not a deck. Choose a JSON file that was saved from the Learn page."),
                   name);
  double version = as_number(member_of(root, "version"));
  if (version > VERSION)
    return tw_fail(error, TW_ERROR_FILE,
                   _("“%s” was saved by a newer Twiddle. Update Twiddle to open it."), name);
  JsonArray *slides = as_array(member_of(root, "slides"));
  if (version != VERSION || !slides || !json_array_get_length(slides))
    return tw_fail(error, TW_ERROR_FILE,
                   _("“%s” is damaged: “%s” is missing or wrong. Export it again."), name,
                   version != VERSION ? "version" : "slides");
  for (guint i = 0; i < json_array_get_length(slides); i++) {
    const char *wrong = read_slide(json_array_get_element(slides, i), add_slide(deck));
    if (wrong)
      return tw_fail(error, TW_ERROR_FILE,
                     _("“%s” is damaged: “%s” is missing or wrong in slide %u. Save it again."),
                     name, wrong, i + 1);
  }
  return TRUE;
}

GPtrArray *tw_deck_load(const char *path, GError **error) {
  g_autofree char *name = g_filename_display_basename(path);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, error);
  g_autofree char *text = g_malloc(MAX_FILE_BYTES);
  size_t length = 0;
  if (!stream ||
      !g_input_stream_read_all(G_INPUT_STREAM(stream), text, MAX_FILE_BYTES, &length, NULL, error))
    return NULL;

  g_autoptr(JsonParser) parser = json_parser_new();
  gboolean has_text = length > 0 && length < MAX_FILE_BYTES;
  if (has_text && !json_parser_load_from_data(parser, text, length, NULL)) {
    g_set_error(error, TW_ERROR, TW_ERROR_FILE,
                _("“%s” is damaged or cut short: it is not valid JSON. Export it again."), name);
    return NULL;
  }
  g_autoptr(GPtrArray) deck = tw_deck_new();
  return read_deck(has_text ? json_parser_get_root(parser) : NULL, name, deck, error)
             ? g_steal_pointer(&deck)
             : NULL;
}
