#include "ui/learn/tw-scene-export.h"

#include "learn/tw-scene-picture.h"
#include "ui/widgets/tw-export.h"
#include "ui/widgets/tw-figure-dialog.h"

typedef struct {
  TwSceneResult *result;
  TwSceneContext context; /* with its own copy of the state */
  TwFigure on_screen;
} Snapshot;

static Snapshot *snapshot_new(TwSceneView *view) {
  Snapshot *snapshot = g_new(Snapshot, 1);
  snapshot->result = tw_scene_result_ref(tw_scene_view_get_result(view));
  snapshot->context = tw_scene_view_get_context(view);
  snapshot->context.state = g_memdup2(snapshot->context.state, snapshot->result->scene->state_size);
  TwRect bounds = tw_canvas_get_bounds(TW_CANVAS(view));
  snapshot->on_screen =
      (TwFigure){.width = bounds.width,
                 .height = bounds.height,
                 .is_dark = adw_style_manager_get_dark(adw_style_manager_get_default())};
  return snapshot;
}

static void snapshot_free(gpointer data) {
  Snapshot *snapshot = data;
  tw_scene_result_unref(snapshot->result);
  g_free(snapshot->context.state);
  g_free(snapshot);
}

static GBytes *render(const TwFigure *figure, const char *path, gboolean is_preview, gpointer data,
                      GError **error) {
  const Snapshot *snapshot = data;
  return tw_scene_picture_render(snapshot->result->scene, &snapshot->context, figure, path, error);
}

static GBytes *render_as_on_screen(const char *path, gpointer snapshot, GError **error) {
  return render(&((Snapshot *)snapshot)->on_screen, path, FALSE, snapshot, error);
}

static void ask_for_file(TwSceneView *view, TwExport what) {
  if (!tw_scene_view_get_result(view))
    return;
  g_autofree char *name = g_strconcat("lesson-", tw_scene_view_get_result(view)->scene->name, NULL);
  what.name = name;
  what.data = snapshot_new(view);
  what.free_data = snapshot_free;
  tw_export(GTK_WIDGET(view), &what);
}

static void export_view(GSimpleAction *action, GVariant *parameter, gpointer view) {
  ask_for_file(view,
               (TwExport){.extensions = tw_picture_extensions, .render = render_as_on_screen});
}

static void open_dialog(TwSceneView *view, gboolean has_answers) {
  if (!tw_scene_view_get_result(view))
    return;
  Snapshot *snapshot = snapshot_new(view);
  snapshot->context.hides_answers = !has_answers;
  g_autofree char *name =
      g_strconcat("lesson-", snapshot->result->scene->name, has_answers ? "" : "-question", NULL);
  tw_figure_dialog_show(GTK_WIDGET(view), &(TwFigureSubject){.name = name,
                                                             .width = snapshot->on_screen.width,
                                                             .height = snapshot->on_screen.height,
                                                             .render = render,
                                                             .data = snapshot,
                                                             .free_data = snapshot_free});
}

static void export_figure(GSimpleAction *action, GVariant *parameter, gpointer view) {
  open_dialog(view, TRUE);
}

static void export_question(GSimpleAction *action, GVariant *parameter, gpointer view) {
  open_dialog(view, FALSE);
}

static GBytes *render_numbers(const char *path, gpointer data, GError **error) {
  const Snapshot *snapshot = data;
  return tw_scene_to_csv(snapshot->result->scene, &snapshot->context, error);
}

static void export_numbers(GSimpleAction *action, GVariant *parameter, gpointer view) {
  static const char *const extensions[] = {".csv", NULL};
  ask_for_file(view, (TwExport){.extensions = extensions, .render = render_numbers});
}

void tw_scene_export_add_actions(GActionMap *actions, TwSceneView *view) {
  static const GActionEntry entries[] = {
      {.name = "export", .activate = export_view},
      {.name = "export-figure", .activate = export_figure},
      {.name = "export-question", .activate = export_question},
      {.name = "export-numbers", .activate = export_numbers},
  };
  g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), view);
}
