#include "report/tw-json.h"

#include <math.h>

void tw_json_add_string(JsonBuilder *builder, const char *name, const char *value) {
  json_builder_set_member_name(builder, name);
  if (value)
    json_builder_add_string_value(builder, value);
  else
    json_builder_add_null_value(builder);
}

void tw_json_add_reading(JsonBuilder *builder, const char *name, double value) {
  if (isfinite(value))
    tw_json_add_double(builder, name, value);
  else
    json_builder_add_null_value(json_builder_set_member_name(builder, name));
}

void tw_json_add_number(JsonBuilder *builder, const char *name, double value) {
  if (value == rint(value))
    tw_json_add_int(builder, name, (gint64)value);
  else
    tw_json_add_double(builder, name, value);
}

void tw_json_add_strings(JsonBuilder *builder, const char *name, char **values) {
  tw_json_begin_array(builder, name);
  for (; *values; values++)
    json_builder_add_string_value(builder, *values);
  json_builder_end_array(builder);
}

JsonBuilder *tw_json_begin(void) {
  return json_builder_begin_object(json_builder_new());
}

static GString *format(JsonNode *root) {
  /* json-glib 1.6 writes two things that no JSON reader accepts: 1e-08 as "1e-08.0", and one
   * control character as it is. */
  g_autofree char *json = json_to_string(root, TRUE);
  g_autoptr(GRegex) stray_point =
      g_regex_new("(?<=\\de[+-]\\d\\d|\\de[+-]\\d\\d\\d)\\.0(?=,?\n|$)", G_REGEX_RAW, 0, NULL);
  g_autofree char *mended = g_regex_replace_literal(stray_point, json, -1, 0, "", 0, NULL);
  GString *text = g_string_new(mended);
  g_string_replace(text, "\x1f", "\\u001f", 0);
  return text;
}

GBytes *tw_json_format(JsonNode *root) {
  return g_string_free_to_bytes(g_string_append_c(format(root), '\n'));
}

GBytes *tw_json_end(JsonBuilder *builder) {
  g_autoptr(JsonNode) root = json_builder_get_root(json_builder_end_object(builder));
  return tw_json_format(root);
}

static void print_member(JsonObject *object, const char *name, JsonNode *value, gpointer out) {
  g_autoptr(GString) text = format(value);
  g_string_replace(text, "\n", "\n  ", 0);
  fprintf(out, "  \"%s\" : %s,\n", name, text->str);
}

void tw_json_print_opening(JsonBuilder *builder, FILE *out) {
  g_autoptr(JsonNode) root = json_builder_get_root(json_builder_end_object(builder));
  fputs("{\n", out);
  json_object_foreach_member(json_node_get_object(root), print_member, out);
}
