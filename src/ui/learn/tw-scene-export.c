#include "ui/learn/tw-scene-export.h"

#include "analysis/tw-settings.h"
#include "ui/widgets/tw-export.h"
#include "ui/widgets/tw-figure-dialog.h"

#include <glib/gi18n.h>

typedef struct {
  TwSceneResult *result;
  gpointer state;
  char *caption;
  TwPicture picture;
} Snapshot;

static void snapshot_free(gpointer data) {
  Snapshot *snapshot = data;
  tw_scene_result_unref(snapshot->result);
  g_free(snapshot->state);
  g_free(snapshot->caption);
  g_free(snapshot);
}

static void draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer data) {
  Snapshot *snapshot = data;
  TwSceneContext context = tw_scene_result_get_context(snapshot->result, snapshot->state);
  snapshot->result->scene->draw(cr, theme, bounds, &context);
}

static GBytes *render(const char *path, gpointer snapshot, GError **error) {
  return tw_picture_render(&((Snapshot *)snapshot)->picture, path, error);
}

static GBytes *render_figure(const TwFigure *figure, const char *path, gboolean is_preview,
                             gpointer snapshot, GError **error) {
  return tw_figure_render(figure, draw, snapshot, ((Snapshot *)snapshot)->caption, path, error);
}

static char *write_caption(const TwSceneResult *result, const char *lesson_title) {
  const TwSignalSpec *spec = &result->spec;
  GString *caption = g_string_new(NULL);
  g_string_printf(caption, "%s · %s", lesson_title, _(result->scene->title));
  if (spec->source) {
    const TwSourceInfo *info = tw_source_get_info(spec->source);
    g_autofree char *channel = tw_channel_dup_label(spec->channel);
    g_string_append_printf(caption, " · %s · %s · %.3f s · N = %zu", info->name, channel,
                           (double)spec->start / info->sample_rate, spec->size);
  }
  return g_string_free(caption, FALSE);
}

void tw_scene_export(TwSceneView *view, const char *lesson_title, gboolean asks) {
  TwSceneResult *result = tw_scene_view_get_result(view);
  if (!result)
    return;
  TwRect bounds = tw_canvas_get_bounds(TW_CANVAS(view));
  Snapshot *snapshot = g_new(Snapshot, 1);
  snapshot->result = tw_scene_result_ref(result);
  snapshot->state = g_memdup2(tw_scene_view_get_context(view).state, result->scene->state_size);
  snapshot->caption = write_caption(result, lesson_title);
  snapshot->picture = (TwPicture){.width = bounds.width,
                                  .height = bounds.height,
                                  .theme = tw_canvas_get_theme(TW_CANVAS(view)),
                                  .draw = draw,
                                  .data = snapshot,
                                  .caption = snapshot->caption};
  g_autofree char *name = g_strconcat("lesson-", result->scene->name, NULL);
  if (asks)
    tw_figure_dialog_show(GTK_WIDGET(view), &(TwFigureSubject){.name = name,
                                                               .width = snapshot->picture.width,
                                                               .height = snapshot->picture.height,
                                                               .render = render_figure,
                                                               .data = snapshot,
                                                               .free_data = snapshot_free});
  else
    tw_export(GTK_WIDGET(view), &(TwExport){.name = name,
                                            .extensions = tw_picture_extensions,
                                            .render = render,
                                            .data = snapshot,
                                            .free_data = snapshot_free});
}
