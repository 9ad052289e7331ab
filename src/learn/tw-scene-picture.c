#include "learn/tw-scene-picture.h"

#include "analysis/tw-settings.h"

#include <glib/gi18n.h>

typedef struct {
  const TwScene *scene;
  const TwSceneContext *context;
} Subject;

static void draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer data) {
  const Subject *subject = data;
  TwTheme scaled = *theme;
  scaled.font_size *= tw_scene_get_text_scale(bounds);
  subject->scene->draw(cr, &scaled, bounds, subject->context);
}

static char *write_caption(const TwScene *scene, const TwSignalSpec *spec) {
  const TwLesson *lesson = NULL;
  tw_scene_find(scene->name, &lesson, NULL);
  GString *caption = g_string_new(NULL);
  g_string_printf(caption, "%s · %s", _(lesson->title), _(scene->title));
  if (spec->source) {
    const TwSourceInfo *info = tw_source_get_info(spec->source);
    g_autofree char *channel = tw_channel_dup_label(spec->channel);
    g_string_append_printf(caption, " · %s · %s · %.3f s · N = %zu", info->name, channel,
                           (double)spec->start / info->sample_rate, spec->size);
  }
  return g_string_free(caption, FALSE);
}

GBytes *tw_scene_picture_render(const TwScene *scene, const TwSceneContext *context,
                                const TwFigure *figure, const char *path, GError **error) {
  Subject subject = {.scene = scene, .context = context};
  g_autofree char *caption = write_caption(scene, &context->signal->spec);
  return tw_figure_render(figure, draw, &subject, caption, path, error);
}
