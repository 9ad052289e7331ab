#include "signals.h"

static void test_drawing(void) {
  TwSignalSpec spec = {
      .kind = TW_SIGNAL_FROM_DRAWING, .size = 128, .extra_frames = 1, .drawing = {1}};
  g_autoptr(TwLessonSignal) signal = tw_test_make_signal(spec);
  const float expected[] = {0, 0.5f, 1, 0.5f, 0};
  for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
    tw_assert_near(signal->samples[126 + i], expected[i], 0);

  g_assert_true(tw_signal_spec_equal(&spec, &signal->spec));
  spec.drawing[40] = 0.1f;
  g_assert_false(tw_signal_spec_equal(&spec, &signal->spec));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/lesson-signal/drawing", test_drawing);
  return g_test_run();
}
