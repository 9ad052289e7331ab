/* The Open menu's choices for the open file, and files that are dropped on the window. */
#include "audio/ffmpeg-fixture.h"
#include "document/tw-command-line.h"
#include "ui/tw-driver.h"

static GtkWidget *window;

static const TwSourceInfo *get_info(void) {
  static const TwSourceInfo none;
  TwSource *source = tw_document_get_source(tw_main_window_get_document(TW_MAIN_WINDOW(window)));
  return source ? tw_source_get_info(source) : &none;
}

static void start_with(const char *name) {
  g_autofree char *path = fixture_path(name);
  window = tw_driver_start(&tw_default_settings, path);
  tw_driver_await(get_info()->name);
}

static int count_items(GMenuModel *menu, const char *action) {
  int count = 0;
  for (int i = 0; i < g_menu_model_get_n_items(menu); i++) {
    g_autoptr(GMenuModel) section = g_menu_model_get_item_link(menu, i, G_MENU_LINK_SECTION);
    g_autofree char *name = NULL;
    g_menu_model_get_item_attribute(menu, i, G_MENU_ATTRIBUTE_ACTION, "s", &name);
    count += section ? count_items(section, action) : g_strcmp0(name, action) == 0;
  }
  return count;
}

static void assert_menu_has(int tracks, int true_frequencies) {
  GMenuModel *menu = adw_split_button_get_menu_model(tw_driver_find(window, "AdwSplitButton"));
  g_assert_cmpint(count_items(menu, "win.track"), ==, tracks);
  g_assert_cmpint(count_items(menu, "win.true-frequencies"), ==, true_frequencies);
}

static void test_tracks(void) {
  if (!require_ffmpeg_module())
    return;
  run_ffmpeg("-f lavfi -i sine=d=0.2 -map 0 -map 0 -ar:1 8000 -c:a flac two.mka");
  start_with("two.mka");
  assert_menu_has(2, 0);
  TwDocument *document = tw_main_window_get_document(TW_MAIN_WINDOW(window));
  tw_document_add_layer(document, tw_document_get_source(document));
  gtk_widget_activate_action(window, "win.track", "i", 2);
  tw_driver_await(get_info()->sample_rate == 8000);
  g_assert_cmpint(tw_document_count_layers(document), ==, 2);
  g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(window), "track");
  g_assert_cmpint(g_variant_get_int32(state), ==, 2);

  gtk_widget_activate_action(window, "win.open-signal", "s", "clicks");
  tw_driver_await(!get_info()->path);
  assert_menu_has(0, 0);
  tw_driver_stop();
}

static void test_true_frequencies(void) {
  g_autoptr(GString) bytes = encode(WAV16, 9000);
  g_free(save("bat.wav", g_string_append_len(bytes, "guan\6\0\0\0TE: 10", 14)));
  start_with("bat.wav");
  assert_menu_has(0, 1);
  gtk_widget_activate_action(window, "win.true-frequencies", NULL);
  tw_driver_await(get_info()->sample_rate == 10 * RATE);
  tw_driver_settle();
  const TwOrigin *origin = &tw_analyser_get_findings(tw_driver_get_analyser())->spectrum->origin;
  g_autofree char *command = tw_command_line_format("peaks", origin, &tw_default_settings, 0);
  g_assert_true(g_str_has_suffix(command, "bat.wav' --time-expansion=10"));
  gtk_widget_activate_action(window, "win.true-frequencies", NULL);
  tw_driver_await(get_info()->sample_rate == RATE);
  tw_driver_stop();
}

/* From a window that offers the files as a file manager does. */
static void test_drop(void) {
  g_autoptr(GString) list = g_string_new(NULL);
  for (const char **name = (const char *[]){"take #1.wav", "take ü.wav", NULL}; *name; name++) {
    g_autoptr(GString) bytes = encode(WAV16, 9000);
    g_autofree char *path = save(*name, bytes);
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    g_string_append_printf(list, "%s\r\n", uri);
  }
  g_autoptr(GBytes) bytes = g_bytes_new(list->str, list->len);
  g_autoptr(GdkContentProvider) files = gdk_content_provider_new_for_bytes("text/uri-list", bytes);
  window = tw_driver_start(&tw_default_settings, NULL);
  GtkWidget *manager =
      g_object_new(GTK_TYPE_WINDOW, "name", "manager", "title", "Files", "decorated", FALSE, NULL);
  gtk_widget_add_controller(manager, g_object_new(GTK_TYPE_DRAG_SOURCE, "content", files, NULL));
  gtk_window_present(GTK_WINDOW(manager));
  tw_driver_await_dialog("manager");
  tw_driver_do("mousemove 50 50 mousedown 1 sleep 0.15");
  for (int x = 100; x <= 700; x += 150)
    tw_driver_do("mousemove %d %d", x, x / 2);
  tw_driver_await(gtk_widget_get_state_flags(window) & GTK_STATE_FLAG_DROP_ACTIVE);
  tw_driver_do("mouseup 1");
  TwDocument *document = tw_main_window_get_document(TW_MAIN_WINDOW(window));
  tw_driver_await(tw_document_count_layers(document) == 2);
  g_assert_cmpstr(get_info()->name, ==, "take #1.wav");
  tw_driver_close_dialog(GTK_WINDOW(manager));
  tw_driver_stop();
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/reopening/tracks", test_tracks);
  g_test_add_func("/reopening/true-frequencies", test_true_frequencies);
  g_test_add_func("/opening/drop", test_drop);
  return fixture_run();
}
