#include "analysis/tw-json.h"

void tw_json_add_strings(JsonBuilder *builder, const char *name, char **values) {
  tw_json_begin_array(builder, name);
  for (; *values; values++)
    json_builder_add_string_value(builder, *values);
  json_builder_end_array(builder);
}

JsonBuilder *tw_json_begin(void) {
  return json_builder_begin_object(json_builder_new());
}

GBytes *tw_json_end(JsonBuilder *builder) {
  g_autoptr(JsonNode) root = json_builder_get_root(json_builder_end_object(builder));
  g_autofree char *json = json_to_string(root, TRUE);
  GString *text = g_string_new(NULL);
  /* json-glib 1.6 lets this one control character through, which no JSON reader accepts. */
  g_string_printf(text, "%s\n", json);
  g_string_replace(text, "\x1f", "\\u001f", 0);
  return g_string_free_to_bytes(text);
}
