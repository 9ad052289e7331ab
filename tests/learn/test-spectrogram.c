#include "scene-driver.h"
#include "signals.h"

static void test_trade(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("spectrogram"), NULL);
  for (int size = 16; size <= 1024; size *= 2) {
    tw_scene_driver_set(&driver, "size", size);
    tw_assert_near(tw_scene_driver_reading(&driver) * size / 8000, 1, 1e-12);

    /* Halfway between two clicks, where only the two tones sound. */
    tw_scene_driver_set(&driver, "time", 256);
    double lower =
               tw_scene_driver_y(&driver, 1, 0, lround(1000 / tw_scene_driver_reading(&driver))),
           between =
               tw_scene_driver_y(&driver, 1, 0, lround(1125 / tw_scene_driver_reading(&driver)));
    if (size <= 32)
      g_assert_cmpfloat(between, >, lower - 3);
    if (size >= 256) {
      /* The longest frame also holds two clicks, each under half of the window. */
      tw_assert_near(lower, 20 * log10(0.1 + (size > 512 ? 4.0 / size : 0)), 0.2);
      g_assert_cmpfloat(between, <, lower - 20);
    }

    /* A click 32 ms away reaches only a frame that is longer than 64 ms. */
    if (size >= 64)
      g_assert_cmpint(tw_scene_driver_y(&driver, 1, 0, 3 * size / 8) > -70, ==, size > 512);
    tw_scene_driver_set(&driver, "time", 224);
    if (size >= 64 && size <= 512)
      tw_assert_near(tw_scene_driver_y(&driver, 1, 0, 3 * size / 8), 20 * log10(4.0 / size), 0.1);
  }
}

static double read_level(const char *csv, const char *row) {
  const char *found = strstr(csv, row);
  g_assert_nonnull(found);
  return g_ascii_strtod(found + strlen(row), NULL);
}

static void test_numbers(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("spectrogram"), NULL);
  g_autoptr(GBytes) bytes = tw_scene_to_csv(driver.scene, &driver.context, NULL);
  g_autofree char *csv = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  tw_assert_near(read_level(csv, "\n3: dBFS at 1250 Hz,258,"), -20, 0.01);
  g_assert_cmpfloat(read_level(csv, "\n3: dBFS at 3000 Hz,258,"), <, -100);

  /* The click at 224 ms is an eighth of the window from the middle of this frame. */
  double weight = 0.5 + 0.5 * cos(G_PI / 4);
  tw_assert_near(read_level(csv, "\n3: dBFS at 3000 Hz,226,"), 20 * log10(4 * weight / 128), 0.01);
  tw_assert_near(read_level(csv, "\n3: dBFS at 0 Hz,226,"), 20 * log10(2 * weight / 128), 0.01);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/spectrogram/trade", test_trade);
  g_test_add_func("/learn/spectrogram/numbers", test_numbers);
  return g_test_run();
}
