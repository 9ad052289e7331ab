#include "ui/learn/tw-scene-export.h"

#include "analysis/tw-settings.h"
#include "ui/tw-dialogs.h"

#include <glib/gi18n.h>

typedef struct {
  TwTake *take;
  gpointer state;
  char *caption;
  TwPicture picture;
} Snapshot;

static void snapshot_free(gpointer data) {
  Snapshot *snapshot = data;
  tw_take_unref(snapshot->take);
  g_free(snapshot->state);
  g_free(snapshot->caption);
  g_free(snapshot);
}

static void draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer data) {
  Snapshot *snapshot = data;
  TwSceneContext context = tw_take_get_context(snapshot->take, snapshot->state);
  snapshot->take->scene->draw(cr, theme, bounds, &context);
}

static GBytes *render(const char *path, gpointer snapshot, GError **error) {
  return tw_picture_render(&((Snapshot *)snapshot)->picture, path, error);
}

static char *write_caption(const TwTake *take, const char *lesson_title) {
  const TwRecipe *recipe = &take->recipe;
  GString *caption = g_string_new(NULL);
  g_string_printf(caption, "%s · %s", lesson_title, _(take->scene->title));
  if (recipe->source) {
    const TwSourceInfo *info = tw_source_get_info(recipe->source);
    g_autofree char *channel = tw_channel_dup_label(recipe->channel);
    g_string_append_printf(caption, " · %s · %s · %.3f s · N = %zu", info->name, channel,
                           (double)recipe->start / info->sample_rate, recipe->size);
  }
  return g_string_free(caption, FALSE);
}

void tw_scene_export(TwSceneView *view, const char *lesson_title) {
  TwTake *take = tw_scene_view_get_take(view);
  if (!take)
    return;
  TwRect bounds = tw_canvas_get_bounds(TW_CANVAS(view));
  Snapshot *snapshot = g_new(Snapshot, 1);
  snapshot->take = tw_take_ref(take);
  snapshot->state = g_memdup2(tw_scene_view_get_context(view).state, take->scene->state_size);
  snapshot->caption = write_caption(take, lesson_title);
  snapshot->picture = (TwPicture){bounds.width, bounds.height, tw_canvas_get_theme(TW_CANVAS(view)),
                                  draw,         snapshot,      snapshot->caption};
  g_autofree char *name = g_strconcat("lesson-", take->scene->name, NULL);
  tw_export(GTK_WIDGET(view),
            &(TwExport){name, tw_picture_extensions, render, snapshot, snapshot_free});
}
