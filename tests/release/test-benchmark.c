/* Usage: test-benchmark RELEASE_DIR
 * A benchmark that a release saved loses nothing by being loaded and saved again. */
#include "bench/formats/tw-bench-file.h"

#include <json-glib/json-glib.h>

/* `again` may have more members. */
static void assert_kept(JsonNode *saved, JsonNode *again, const char *name) {
  if (!again || json_node_get_value_type(saved) != json_node_get_value_type(again)) {
    g_test_fail_printf("%s is gone, or has another type", name);
  } else if (JSON_NODE_HOLDS_OBJECT(saved)) {
    JsonObject *object = json_node_get_object(saved);
    g_autoptr(GList) members = json_object_get_members(object);
    for (GList *member = members; member; member = member->next)
      assert_kept(json_object_get_member(object, member->data),
                  json_object_get_member(json_node_get_object(again), member->data), member->data);
  } else if (JSON_NODE_HOLDS_ARRAY(saved)) {
    JsonArray *before = json_node_get_array(saved), *after = json_node_get_array(again);
    g_assert_cmpuint(json_array_get_length(before), ==, json_array_get_length(after));
    for (guint i = 0; i < json_array_get_length(before); i++)
      assert_kept(json_array_get_element(before, i), json_array_get_element(after, i), name);
  } else if (!json_node_equal(saved, again)) {
    g_test_fail_printf("%s has another value", name);
  }
}

static JsonNode *parse(GBytes *json) {
  g_autofree char *text = g_strndup(g_bytes_get_data(json, NULL), g_bytes_get_size(json));
  JsonNode *root = json_from_string(text, NULL);
  g_assert_nonnull(root);
  return root;
}

static void test_load_and_save(gconstpointer release_dir) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GFile) file = g_file_new_build_filename(release_dir, "benchmark.json", NULL);
  g_autoptr(TwBenchReport) report = tw_bench_report_load(file, NULL, &error);
  g_assert_no_error(error);

  g_autoptr(GBytes) saved_json = g_file_load_bytes(file, NULL, NULL, NULL);
  g_autoptr(GBytes) again_json = tw_bench_report_to_json(report);
  g_autoptr(JsonNode) saved = parse(saved_json);
  g_autoptr(JsonNode) again = parse(again_json);
  /* This says how the file was written, not what was measured. */
  json_object_remove_member(json_node_get_object(saved), "version");
  assert_kept(saved, again, "the benchmark");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_assert_cmpint(argc, ==, 2);
  g_test_add_data_func("/release/benchmark", argv[1], test_load_and_save);
  return g_test_run();
}
