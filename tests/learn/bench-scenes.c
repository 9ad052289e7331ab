/* The processor time to draw every scene, through its whole timeline and with each idea, on a
 * full-HD projector. Each frame counts with the best of a few repeats, since other programs disturb
 * the caches. */

#include "base/tw-number.h"
#include "learn/lessons/bin/tw-bin-lesson.h"
#include "learn/lessons/fft/tw-fft-controls.h"
#include "learn/lessons/fft/tw-fft-model.h"
#include "learn/tw-scene-result.h"

#include <time.h>

enum {
  WIDTH = 1920,
  HEIGHT = 1080,
  FONT_SIZE = 28,
  N_FRAMES = 13,
  IDEA_STRIDE = 6, /* the unfinished figures are drawn at the ends and in the middle */
  N_REPEATS = 3
};

static TwSceneResult *compute(const TwScene *scene, gpointer state, const TwSignalSpec *spec,
                              const TwSceneResult *previous) {
  g_autoptr(GError) error = NULL;
  TwSceneResult *result = tw_scene_result_new(scene, state, spec, previous);
  if (!tw_scene_result_compute(result, NULL, &error))
    g_error("%s", error->message);
  return result;
}

static double get_processor_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double time_drawing(cairo_t *cr, const TwScene *scene, const TwSceneContext *context) {
  TwTheme theme = tw_theme_get(FALSE, FALSE);
  theme.font_size = FONT_SIZE;
  double start = get_processor_seconds();
  tw_set_color(cr, theme.background, 1);
  cairo_paint(cr);
  scene->draw(cr, &theme, (TwRect){0, 0, WIDTH, HEIGHT}, context);
  return get_processor_seconds() - start;
}

static void run(cairo_t *cr, const TwScene *scene, gpointer state, const TwSignalSpec *spec,
                const char *signal) {
  g_autoptr(TwSceneResult) first = compute(scene, state, spec, NULL);
  TwControl timeline;
  tw_scene_find_timeline(scene, &first->context, &timeline);

  double seconds[N_FRAMES];
  for (int frame = 0; frame < N_FRAMES; frame++) {
    tw_control_set(&timeline, state,
                   timeline.min + (timeline.max - timeline.min) * frame / (N_FRAMES - 1));
    g_autoptr(TwSceneResult) result =
        timeline.only_redraws ? tw_scene_result_ref(first) : compute(scene, state, spec, first);
    TwSceneContext context = tw_scene_result_get_context(result, state);
    seconds[frame] = 0;
    for (context.idea = 0; context.idea < tw_scene_count_ideas(scene); context.idea++) {
      double best = INFINITY;
      for (int i = 0; i < N_REPEATS && (!context.idea || frame % IDEA_STRIDE == 0); i++)
        best = fmin(best, time_drawing(cr, scene, &context));
      if (isfinite(best))
        seconds[frame] = fmax(seconds[frame], best);
    }
  }
  qsort(seconds, N_FRAMES, sizeof *seconds, tw_number_compare);
  g_print("%-12s %-8s %8zu %8.1f %8.1f\n", scene->name, signal, first->spec.size,
          1000 * seconds[N_FRAMES / 2], 1000 * seconds[N_FRAMES - 1]);
}

/* Noise is the hardest thing to draw, and the largest graph is the busiest. */
static void run_scene(cairo_t *cr, const TwScene *scene, TwSource *noise, gboolean explains_bins) {
  g_autofree gpointer state = g_memdup2(scene->initial_state, scene->state_size);
  run(cr, scene, state, NULL, "preset");
  if (scene->ignores_choice)
    return;

  TwSignalSpec spec = {.kind = TW_SIGNAL_FROM_FILE, .size = 4096, .source = noise, .channel = 1};
  if (tw_controls_find(scene->controls, "radix")) {
    TwFftState *graph = state;
    graph->size = g_bit_nth_msf(TW_FFT_MAX_SIZE / TW_FFT_MIN_SIZE, -1);
    run(cr, scene, state, &spec, "radix 2");
    graph->radix = 1;
    run(cr, scene, state, &spec, "radix 4");
    return;
  }
  if (explains_bins)
    tw_bin_lesson_explain(state, &tw_default_settings, 100);
  run(cr, scene, state, &spec, "noise");
  spec.size = 1 << 20;
  if (explains_bins)
    run(cr, scene, state, &spec, "noise");
}

/* Arguments name the only parts to time. */
int main(int argc, char **argv) {
  g_autoptr(TwSource) noise = tw_generator_new_source(TW_SIGNAL_NOISE);
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create(surface);
  g_print("%-12s %-8s %8s %8s %8s  (ms a frame)\n", "scene", "signal", "N", "median", "slowest");
  for (const TwLesson *const *lesson = tw_lessons; *lesson; lesson++)
    for (const TwScene *const *scene = (*lesson)->scenes; *scene; scene++)
      if (argc == 1 || g_strv_contains((const char **)argv, (*scene)->name))
        run_scene(cr, *scene, noise, *lesson == &tw_bin_lesson);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  return 0;
}
