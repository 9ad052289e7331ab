/* Usage: test-saved-files RELEASE_DIR
 * The files that a release saved open whole. */
#include "audio/tw-source.h"
#include "bench/formats/tw-bench-file.h"
#include "learn/tw-deck.h"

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

static void assert_saved_again(GFile *file, GBytes *again_json) {
  g_autoptr(GBytes) saved_json = g_file_load_bytes(file, NULL, NULL, NULL);
  g_autoptr(JsonNode) saved = parse(saved_json);
  g_autoptr(JsonNode) again = parse(again_json);
  /* This says how the file was written, not what it holds. */
  json_object_remove_member(json_node_get_object(saved), "version");
  assert_kept(saved, again, "the file");
}

static void test_benchmark(gconstpointer path) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(TwBenchReport) report = tw_bench_report_load(file, NULL, &error);
  g_assert_no_error(error);
  g_autoptr(GBytes) again = tw_bench_report_to_json(report);
  assert_saved_again(file, again);
}

static void test_deck(gconstpointer path) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GPtrArray) deck = tw_deck_load(path, &error);
  g_assert_no_error(error);
  g_autoptr(GBytes) again = tw_deck_to_json(deck);
  assert_saved_again(file, again);
}

/* As write-saved-files.c made it. */
static void test_take(gconstpointer path) {
  g_autoptr(GError) error = NULL;
  g_autoptr(TwSource) source = tw_source_open(path, NULL, &error);
  g_assert_no_error(error);
  const TwSourceInfo *info = tw_source_get_info(source);
  g_assert_cmpint(info->frames, ==, 200);
  const TwGap gaps[] = {{TW_GAP_LOSS, 40, 0, 2000}, {TW_GAP_PAUSE, 100, 100, 0}};
  g_assert_cmpint(info->n_gaps, ==, G_N_ELEMENTS(gaps));
  for (size_t i = 0; i < G_N_ELEMENTS(gaps); i++) {
    g_assert_cmpint(info->gaps[i].kind, ==, gaps[i].kind);
    g_assert_cmpint(info->gaps[i].start, ==, gaps[i].start);
    g_assert_cmpint(info->gaps[i].count, ==, gaps[i].count);
    g_assert_cmpint(info->gaps[i].lost, ==, gaps[i].lost);
  }
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    GTestDataFunc test;
  } kinds[] = {
      {"benchmark.json", test_benchmark}, {"deck.json", test_deck}, {"take.wav", test_take}};
  g_test_init(&argc, &argv, NULL);
  g_assert_cmpint(argc, ==, 2);
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_autofree char *path = g_build_filename(argv[1], kinds[i].name, NULL);
    g_autofree char *name = g_strconcat("/release/", kinds[i].name, NULL);
    if (i == 0 || g_file_test(path, G_FILE_TEST_EXISTS)) /* 1.0.0 had only benchmarks */
      g_test_add_data_func_full(name, g_steal_pointer(&path), kinds[i].test, g_free);
  }
  return g_test_run();
}
