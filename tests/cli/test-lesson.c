#include "cli-fixture.h"

static void test_list(void) {
  assert_prints("cli lesson --list", "  aliasing ");
  g_autoptr(JsonNode) root = run_for_json("cli lesson --list --json");
  JsonArray *parts = json_object_get_array_member(json_node_get_object(root), "parts");
  JsonObject *first = json_array_get_object_element(parts, 0);
  g_assert_cmpuint(json_array_get_length(parts), >=, 23);
  g_assert_cmpstr(json_object_get_string_member(first, "id"), ==, "circle");
  g_assert_cmpstr(json_object_get_string_member(first, "lesson"), ==, "Circles and Sines");
  g_assert_cmpstr(json_object_get_string_member(first, "title"), ==, "A Turning Arrow");
  g_assert_cmpint(json_object_get_int_member(first, "exercises"), ==, 1);
  assert_prints("cli lesson --list --json --width 3", "--width has no effect");
}

static void test_files(void) {
  assert_prints("cli lesson sum -o a.pdf && head -c 4 a.pdf", "%PDF");
  assert_prints("cli lesson sum -o a.csv && cat a.csv", "running_sum_real,31,13.85640");
  assert_prints("cli lesson aliasing -o c.svg && cat c.svg", "13.00 cycles is past");
  assert_prints("cli lesson sum -o a.svg && cat a.svg", "an amplitude of");
  g_assert_cmpint(run("cli lesson sum --no-answers -o b.svg && ! grep -qE '16.00|13.86' b.svg"), ==,
                  0);
}

static void test_refusals(void) {
  assert_fails("cli lesson", 2, "--list");
  assert_fails("cli lesson -o a.png", 2, "--list");
  assert_fails("cli lesson sum -o a.jpg", 2, ".csv");
  assert_fails("cli lesson --list -o a.png", 2, ".json");
  assert_fails("cli lesson sum circle -o a.png", 2, "--list");
  assert_fails("cli lesson sum", 2, "-o FILE");
  assert_fails("cli lesson nothing -o a.png", 2, "nothing");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/lesson/list", test_list);
  g_test_add_func("/lesson/files", test_files);
  g_test_add_func("/lesson/refusals", test_refusals);
  return cli_fixture_run(argv[1]);
}
