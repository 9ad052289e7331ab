#include "document/tw-options.h"
#include "document/tw-store.h"

#include <math.h>

static void assert_loads(const char *low, const char *high) {
  TwSettings settings = tw_store_load_settings();
  g_autofree char *min = tw_options_get(&settings, "min-level");
  g_autofree char *max = tw_options_get(&settings, "max-level");
  g_assert_cmpstr(min, ==, low);
  g_assert_cmpstr(max, ==, high);
}

/* Version 1 wrote both levels at every close, and no version. */
static void store_as_version_1(const char *low, const char *high) {
  g_settings_reset(tw_store_get(), "settings-version");
  g_settings_set_string(tw_store_get(), "min-level", low);
  g_settings_set_string(tw_store_get(), "max-level", high);
}

static void test_levels_of_version_1(void) {
  assert_loads("auto", "auto");
  store_as_version_1("-140", "0");
  assert_loads("auto", "auto");
  const char *const chosen[][2] = {{"-140", "-20"}, {"-110", "0"}, {"-200", "6.5"}};
  for (size_t i = 0; i < G_N_ELEMENTS(chosen); i++) {
    store_as_version_1(chosen[i][0], chosen[i][1]);
    assert_loads(chosen[i][0], chosen[i][1]);
  }
}

static void test_levels_set_now_are_kept(void) {
  TwSettings settings = tw_default_settings;
  settings.method = TW_METHOD_REASSIGNED;
  settings.view.colours = TW_COLOURS_INK;
  tw_store_save_settings(&settings);
  assert_loads("-140", "0");
  settings.view.max_level = NAN;
  tw_store_save_settings(&settings);
  assert_loads("-140", "auto");
  settings = tw_store_load_settings();
  g_assert_true(settings.method == TW_METHOD_REASSIGNED && settings.view.colours == TW_COLOURS_INK);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_setenv("GSETTINGS_BACKEND", "memory", TRUE);
  g_test_add_func("/store/levels-of-version-1", test_levels_of_version_1);
  g_test_add_func("/store/levels-set-now-are-kept", test_levels_set_now_are_kept);
  return g_test_run();
}
