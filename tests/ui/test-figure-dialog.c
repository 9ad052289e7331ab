#include "analysis/tw-test-signal.h"
#include "tw-driver.h"
#include "ui/widgets/tw-figure-dialog.h"

static GtkWidget *window;

static void start(gpointer fixture, gconstpointer options) {
  TwTestSignal signal = tw_test_signal_new(RATE, 2, RATE / 2);
  tw_test_add_tone(&signal, 0, 1500, 0.5);
  tw_test_add_tone(&signal, 1, 1500, 0.1);
  tw_test_add_noise(&signal, 1, (TwSpan){0, RATE / 2}, 0.001);
  g_autofree char *path = tw_test_signal_save(&signal, "it's.wav");
  TwSettings settings =
      tw_test_settings("backend=cpu min-level=auto max-level=auto method=reassigned colours=ice");
  window = tw_driver_start(&settings, path);
  tw_driver_settle();
}

static void stop(gpointer fixture, gconstpointer options) {
  tw_driver_stop();
}

static GtkWidget *find_dialog(void) {
  g_autoptr(GList) toplevels = gtk_window_list_toplevels();
  for (GList *toplevel = toplevels; toplevel; toplevel = toplevel->next)
    if (TW_IS_FIGURE_DIALOG(toplevel->data) && gtk_widget_get_mapped(toplevel->data))
      return toplevel->data;
  return NULL;
}

static GdkPaintable *get_preview(void) {
  return gtk_picture_get_paintable(tw_driver_find(find_dialog(), "preview"));
}

static void open_dialog(const char *action) {
  g_assert_true(gtk_widget_activate_action(window, action, NULL));
  tw_driver_await(find_dialog() && get_preview());
  tw_driver_do("search --sync --onlyvisible --name '^Export Figure$' windowfocus");
  tw_driver_await(gtk_window_is_active(GTK_WINDOW(find_dialog())));
}

static gboolean read_clipboard(GType type, GValue *value) {
  GdkContentProvider *content = gdk_clipboard_get_content(gtk_widget_get_clipboard(window));
  g_value_init(value, type);
  return content && gdk_content_provider_get_value(content, value, NULL);
}

static void assert_command_draws(const char *command, const char *name, const char *saved_path) {
  g_autofree char *folder = fixture_path("");
  g_autofree char *script = g_strconcat("PATH=\"$G_TEST_BUILDDIR/../src/cli\"; ", command, NULL);
  g_autofree char *warnings = NULL;
  int status = 0;
  g_assert_true(g_spawn_sync(folder, (char *[]){"/bin/sh", "-c", script, NULL}, NULL, 0, NULL, NULL,
                             NULL, &warnings, &status, NULL));
  g_test_message("%s: %s", command, warnings);
  g_assert_cmpint(status, ==, 0);
  g_assert_null(strstr(warnings, "--"));
  g_autofree char *path = fixture_path(name);
  g_autoptr(GString) drawn = load(path);
  g_autoptr(GString) saved = load(saved_path);
  g_assert_cmpmem(drawn->str, drawn->len, saved->str, saved->len);
}

/* Every control is reached by its mnemonic. */
static void test_command_draws_the_same(gpointer fixture, gconstpointer kind) {
  gboolean is_lower = !g_str_equal(kind, "spectrogram");
  if (is_lower)
    gtk_widget_activate_action(window, "analyse.view", "s", kind);
  tw_driver_settle();
  open_dialog(is_lower ? "analyse.export-figure" : "analyse.export-spectrogram-figure");
  gtk_drop_down_set_selected(tw_driver_find(find_dialog(), "theme"), is_lower);
  tw_driver_do("type --delay 1 \"R&D's <one>\"");
  tw_driver_do("key alt+w ctrl+a 5 0 0 alt+h ctrl+a 2 5 0 alt+a alt+r ctrl+a 1 4 4 alt+m");
  g_auto(GValue) command = G_VALUE_INIT;
  GtkLabel *outcome = tw_driver_find(find_dialog(), "outcome");
  tw_driver_await(strstr(gtk_label_get_text(outcome), "Copied"));
  g_assert_true(read_clipboard(G_TYPE_STRING, &command));
  g_assert_nonnull(strstr(g_value_get_string(&command), " --width=500 --height=250 --dpi=144"));
  g_assert_cmpint(strstr(g_value_get_string(&command), "--theme=dark") != NULL, ==, is_lower);
  g_assert_cmpint(strstr(g_value_get_string(&command), "--no-caption") == NULL, ==,
                  gtk_switch_get_active(tw_driver_find(find_dialog(), "caption")));

  g_autofree char *path = fixture_path("saved.png");
  g_autofree char *name = g_strdup_printf("it's-%s.png", (const char *)kind);
  remove(path);
  tw_driver_do("key alt+s");
  tw_driver_answer_dialog(path);
  tw_driver_await_text("message", "Saved");
  g_assert_null(find_dialog());
  assert_command_draws(g_value_get_string(&command), name, path);
}

static void test_preview_and_copy(gpointer fixture, gconstpointer unused) {
  open_dialog("analyse.export-figure");
  gtk_switch_set_active(tw_driver_find(find_dialog(), "caption"), FALSE);
  tw_driver_do("key alt+w ctrl+a 3 0 0 alt+h ctrl+a 6 0 0 alt+r ctrl+a 4 8 Tab");
  tw_driver_await(gdk_paintable_get_intrinsic_aspect_ratio(get_preview()) == 0.5);
  tw_driver_do("key alt+p");
  tw_driver_await_text("message", "Copied the picture");
  g_auto(GValue) picture = G_VALUE_INIT;
  g_assert_true(read_clipboard(GDK_TYPE_TEXTURE, &picture));
  g_assert_cmpint(gdk_texture_get_width(g_value_get_object(&picture)), ==, 150);
  g_assert_cmpint(gdk_texture_get_height(g_value_get_object(&picture)), ==, 300);

  gdk_clipboard_set_content(gtk_widget_get_clipboard(window), NULL);
  gtk_widget_activate_action(window, "analyse.copy-spectrogram-figure", NULL);
  tw_driver_await(gdk_clipboard_get_content(gtk_widget_get_clipboard(window)));
  g_value_unset(&picture);
  g_assert_true(read_clipboard(GDK_TYPE_TEXTURE, &picture));

  gtk_widget_activate_action(window, "win.page", "s", "learn");
  tw_driver_pause(0.5);
  open_dialog("learn.export-figure");
  g_assert_null(tw_driver_find(find_dialog(), "copy_command"));
  tw_driver_do("key Escape");
  tw_driver_await(!find_dialog());
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_vtable("/figure-dialog/spectrogram", 0, "spectrogram", start,
                    test_command_draws_the_same, stop);
  g_test_add_vtable("/figure-dialog/spectrum", 0, "spectrum", start, test_command_draws_the_same,
                    stop);
  g_test_add_vtable("/figure-dialog/bands", 0, "bands", start, test_command_draws_the_same, stop);
  g_test_add_vtable("/figure-dialog/response", 0, "response", start, test_command_draws_the_same,
                    stop);
  g_test_add_vtable("/figure-dialog/preview-and-copy", 0, NULL, start, test_preview_and_copy, stop);
  return fixture_run();
}
