/* Writes deck.json, with every part of the course, and take.wav into the current folder. */
#include "learn/tw-deck.h"
#include "live/tw-recorder.h"

static void save(const char *name, GBytes *bytes) {
  g_assert_true(g_file_set_contents(name, g_bytes_get_data(bytes, NULL),
                                    (gssize)g_bytes_get_size(bytes), NULL));
  g_bytes_unref(bytes);
}

static void write_deck(void) {
  float drawing[TW_DRAWING_POINTS] = {0.5F, -0.25F};
  g_autoptr(GPtrArray) deck = tw_deck_new();
  for (const TwLesson *const *lesson = tw_lessons; *lesson; lesson++)
    for (const TwScene *const *scene = (*lesson)->scenes; *scene; scene++) {
      TwSignalChoice choice;
      tw_signal_choice_init(&choice);
      /* The first slides go through the kinds of signal. */
      const TwControl *origin = tw_controls_find(tw_signal_controls, "origin");
      tw_signal_choice_set(&choice, origin, deck->len <= 3 ? deck->len : 0);
      g_autoptr(TwSceneResult) result =
          tw_scene_result_compute_with(*scene, NULL, NULL, 0, NULL, NULL);
      tw_deck_add(deck, *scene, &result->context, &choice, drawing);
      tw_signal_choice_clear(&choice);
    }
  save("deck.json", tw_deck_to_json(deck));
}

static void write_take(void) {
  g_autoptr(TwTake) take = tw_take_new("Input", 8000, 1, 1, NULL);
  tw_take_append(take, (float[100]){0.5F}, 100);
  tw_take_mark_loss(take, 40, 2000);
  tw_take_append_gap(take, TW_GAP_PAUSE, 100);
  save("take.wav", tw_recorder_render(take, 0, 200, NULL));
}

int main(void) {
  write_deck();
  write_take();
}
