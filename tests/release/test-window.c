/* Usage: test-window RELEASE_DIR | --describe
 * The window opens a release's stored settings whole, and still has every action, value and key in
 * its window.txt. --describe prints that file for this build. */
#include "audio/tw-generator.h"
#include "bench/plots/tw-bench-view.h"
#include "document/tw-job.h"
#include "document/tw-options.h"
#include "document/tw-store.h"
#include "tw-driver.h"
#include "ui/learn/tw-progress.h"
#include "ui/tw-application.h"
#include "ui/tw-open-menu.h"
#include "ui/tw-page.h"

#include <glib/gstdio.h>

#define SETTINGS_GROUP "org/twiddle/Twiddle"

static GtkApplication *application;
static GtkWidget *window;
static GHashTable *facts; /* a set of lines of window.txt */

#define add_fact(...) g_hash_table_add(facts, g_strdup_printf(__VA_ARGS__))

static void make_window(const TwSettings *settings) {
  g_set_weak_pointer(&window, GTK_WIDGET(tw_main_window_new(application, settings)));
}

static void close_window(void) {
  gtk_window_close(GTK_WINDOW(window));
  tw_driver_await(!window);
  g_assert_true(tw_job_wait_for_all(120));
}

/* Hidden ones too. Free the array only. */
static GPtrArray *list_widgets(GtkWidget *top) {
  GPtrArray *widgets = g_ptr_array_new();
  g_ptr_array_add(widgets, top);
  for (guint i = 0; i < widgets->len; i++)
    for (GtkWidget *child = gtk_widget_get_first_child(widgets->pdata[i]); child;
         child = gtk_widget_get_next_sibling(child))
      g_ptr_array_add(widgets, child);
  return widgets;
}

static void describe_actions(const char *prefix, GActionGroup *group) {
  g_auto(GStrv) names = g_action_group_list_actions(group);
  for (char **name = names; *name; name++) {
    const GVariantType *parameter = g_action_group_get_action_parameter_type(group, *name);
    const GVariantType *state = g_action_group_get_action_state_type(group, *name);
    g_autofree char *takes = parameter ? g_variant_type_dup_string(parameter) : NULL;
    g_autofree char *holds = state ? g_variant_type_dup_string(state) : NULL;
    add_fact("action %s.%s parameter=%s state=%s", prefix, *name, takes ?: "none", holds ?: "none");
  }
}

static void describe_accelerators(void) {
  g_auto(GStrv) actions = gtk_application_list_action_descriptions(application);
  for (char **action = actions; *action; action++) {
    g_auto(GStrv) keys = gtk_application_get_accels_for_action(application, *action);
    for (char **key = keys; *key; key++)
      add_fact("accelerator %s %s", *key, *action);
  }
}

static void describe_shortcut(const char *page_name, GtkWidget *owner, GtkShortcut *shortcut) {
  GtkShortcutAction *action = gtk_shortcut_get_action(shortcut);
  const char *name =
      GTK_IS_NAMED_ACTION(action) ? gtk_named_action_get_action_name(GTK_NAMED_ACTION(action)) : "";
  gboolean is_page_action = g_str_has_prefix(name, page_name);
  if (!is_page_action && !g_str_has_prefix(G_OBJECT_TYPE_NAME(owner), "Tw"))
    return; /* the toolkit's own */

  GVariant *arguments = gtk_shortcut_get_arguments(shortcut);
  g_autofree char *target = arguments ? g_variant_print(arguments, FALSE) : NULL;
  g_autofree char *trigger = gtk_shortcut_trigger_to_string(gtk_shortcut_get_trigger(shortcut));
  g_auto(GStrv) keys = g_strsplit(trigger, "|", -1);
  for (char **key = keys; *key; key++) {
    add_fact("key %s %s", page_name, *key);
    if (is_page_action)
      add_fact("key %s %s %s(%s)", page_name, *key, name, target ?: "");
  }
}

static void describe_keys(const char *page_name, GtkWidget *widget) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (!GTK_IS_SHORTCUT_CONTROLLER(controller))
      continue;
    for (guint j = 0; j < g_list_model_get_n_items(G_LIST_MODEL(controller)); j++) {
      g_autoptr(GtkShortcut) shortcut = g_list_model_get_item(G_LIST_MODEL(controller), j);
      describe_shortcut(page_name, widget, shortcut);
    }
  }
}

static TwPage *show_page(const char *name) {
  g_assert_true(gtk_widget_activate_action(window, "win.page", "s", name));
  AdwViewStack *pages = tw_driver_find(window, "pages");
  g_assert_cmpstr(adw_view_stack_get_visible_child_name(pages), ==, name);
  return TW_PAGE(adw_view_stack_get_visible_child(pages));
}

static void describe_pages(void) {
  for (const TwName *name = tw_page_names; name->name; name++) {
    TwPage *page = show_page(name->name);
    add_fact("value win.page %s", name->name);
    describe_actions(name->name, tw_page_get_actions(page));
    g_autoptr(GPtrArray) widgets = list_widgets(GTK_WIDGET(page));
    for (guint i = 0; i < widgets->len; i++)
      describe_keys(name->name, widgets->pdata[i]);
  }
}

/* A control's widget bears the name that its action takes. */
static void describe_controls(const char *box_id, const char *action) {
  g_autoptr(GPtrArray) widgets = list_widgets(window);
  for (guint i = 0; i < widgets->len; i++) {
    if (g_strcmp0(gtk_buildable_get_buildable_id(widgets->pdata[i]), box_id) != 0 ||
        !GTK_IS_BOX(widgets->pdata[i]))
      continue;
    g_autoptr(GPtrArray) parts = list_widgets(widgets->pdata[i]);
    for (guint j = 0; j < parts->len; j++)
      if (!g_str_equal(gtk_widget_get_name(parts->pdata[j]), G_OBJECT_TYPE_NAME(parts->pdata[j])))
        add_fact("value %s %s", action, gtk_widget_get_name(parts->pdata[j]));
  }
}

/* The values that a page's buttons give an action with a state. Each is tried. */
static void describe_choices(const char *page_name, const char *name) {
  TwPage *page = show_page(page_name);
  g_autofree char *action = g_strconcat(page_name, ".", name, NULL);
  g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) widgets = list_widgets(GTK_WIDGET(page));
  for (guint i = 0; i < widgets->len; i++) {
    gpointer button = widgets->pdata[i];
    if (GTK_IS_ACTIONABLE(button) && g_strcmp0(gtk_actionable_get_action_name(button), action) == 0)
      g_ptr_array_add(values,
                      g_variant_dup_string(gtk_actionable_get_action_target_value(button), NULL));
  }
  for (guint i = 0; i < values->len; i++) {
    const char *value = values->pdata[i];
    g_assert_true(gtk_widget_activate_action(window, action, "s", value));
    g_autoptr(GVariant) state = g_action_group_get_action_state(tw_page_get_actions(page), name);
    g_assert_cmpstr(g_variant_get_string(state, NULL), ==, value);
    add_fact("value %s %s", action, value);
    if (g_str_equal(action, "learn.scene")) {
      g_autofree char *setter = g_strconcat("learn.set in ", value, NULL);
      describe_controls("controls", setter);
    }
  }
}

/* Such an action takes a place in a list, so a new row must go at the list's end. Each is tried. */
static void describe_places(const char *page_name, const char *name, const TwName *list) {
  GActionGroup *actions = tw_page_get_actions(show_page(page_name));
  for (guint place = 0; list[place].name; place++) {
    g_action_group_activate_action(actions, name, g_variant_new_uint32(place));
    g_autoptr(GVariant) state = g_action_group_get_action_state(actions, name);
    g_assert_cmpuint(g_variant_get_uint32(state), ==, place);
    add_fact("value %s.%s %u means %s", page_name, name, place, list[place].name);
  }
}

static void describe_signals(void) {
  for (const TwName *signal = tw_signal_names; signal->name; signal++) {
    g_assert_true(gtk_widget_activate_action(window, "win.open-signal", "s", signal->name));
    tw_driver_await(g_str_has_prefix(gtk_window_get_title(GTK_WINDOW(window)), signal->label));
    add_fact("value win.open-signal %s", signal->name);
  }
}

static void describe_window(void) {
  TwSettings settings = tw_default_settings;
  g_assert_true(tw_options_set(&settings, "backend", "cpu", NULL));
  make_window(&settings);
  gtk_window_present(GTK_WINDOW(window));
  tw_driver_await(tw_driver_find(window, "pages"));

  describe_actions("app", G_ACTION_GROUP(application));
  describe_actions("win", G_ACTION_GROUP(window));
  describe_accelerators();
  describe_pages();
  describe_choices("compare", "sweep");
  describe_places("compare", "metric", tw_metric_names);
  describe_places("compare", "workload", tw_workload_names);
  describe_choices("learn", "scene");
  describe_controls("signal_controls", "learn.set-signal");
  describe_signals();
  g_autofree const char **options = tw_options_list(TW_RESULT_ALL);
  for (const char **option = options; *option; option++)
    add_fact("value analyse.set %s", *option);
  close_window();
}

static void print_description(void) {
  describe_window();
  g_autoptr(GList) lines = g_list_sort(g_hash_table_get_keys(facts), (GCompareFunc)strcmp);
  for (GList *line = lines; line; line = line->next)
    puts(line->data);
}

static void test_actions(gconstpointer release_dir) {
  g_autofree char *path = g_build_filename(release_dir, "window.txt", NULL);
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
  g_assert_nonnull(lines[0]);
  describe_window();
  for (char **line = lines; *line; line++)
    if (!g_hash_table_contains(facts, *line)) {
      g_test_message("Gone: %s", *line);
      g_test_fail();
    }
}

static GVariant *list_recent_menu(void) {
  g_autoptr(GMenuModel) menu = tw_open_menu_new(tw_open_menu_list_recent_files());
  GVariantBuilder paths;
  g_variant_builder_init(&paths, G_VARIANT_TYPE_BYTESTRING_ARRAY);
  for (int i = 0; i < g_menu_model_get_n_items(menu); i++) {
    g_autoptr(GVariant) path =
        g_menu_model_get_item_attribute_value(menu, i, G_MENU_ATTRIBUTE_TARGET, NULL);
    g_variant_builder_add_value(&paths, path);
  }
  return g_variant_builder_end(&paths);
}

/* A key's value, read from where it is used. The result is floating. */
static GVariant *get_value_in_use(const char *key) {
  int width = 0, height = 0;
  gtk_window_get_default_size(GTK_WINDOW(window), &width, &height);
  if (g_str_equal(key, "window-width"))
    return g_variant_new_int32(width);
  if (g_str_equal(key, "window-height"))
    return g_variant_new_int32(height);
  if (g_str_equal(key, "window-maximized"))
    return g_variant_new_boolean(gtk_window_is_maximized(GTK_WINDOW(window)));
  if (g_str_equal(key, "recent-files"))
    return list_recent_menu();
  TwDocument *document = tw_main_window_get_document(TW_MAIN_WINDOW(window));
  g_autofree char *text = tw_options_get(tw_document_get_settings(document), key);
  /* The record names it in the release's folder, wherever that is. */
  return g_str_equal(key, "microphone") ? g_variant_new_bytestring(strrchr(text, '/') + 1)
                                        : g_variant_new_string(text);
}

static void assert_solved(GVariant *progress) {
  g_autofree const char **parts = NULL;
  g_variant_get_child(progress, 1, "^a&s", &parts);
  g_assert_nonnull(parts[0]);
  for (const char **part = parts; *part; part++)
    g_assert_true(tw_progress_is_solved(*part));
}

static void test_settings(gconstpointer release_dir) {
  g_autofree char *path = g_build_filename(release_dir, "settings.ini", NULL);
  g_autoptr(GKeyFile) stored = g_key_file_new();
  g_assert_true(g_key_file_load_from_file(stored, path, G_KEY_FILE_NONE, NULL));
  g_auto(GStrv) keys = g_key_file_get_keys(stored, SETTINGS_GROUP, NULL, NULL);
  g_assert_nonnull(keys);

  /* It stays hidden, since a display with no window manager maximises nothing. */
  TwSettings settings = tw_store_load_settings();
  make_window(&settings);
  for (char **key = keys; *key; key++) {
    g_autofree char *text = g_key_file_get_value(stored, SETTINGS_GROUP, *key, NULL);
    g_autoptr(GVariant) expected = g_variant_parse(NULL, text, NULL, NULL, NULL);
    g_test_message("%s=%s", *key, text);
    if (g_str_equal(*key, "learn-progress")) {
      assert_solved(expected);
    } else if (!g_str_equal(*key, "settings-version")) {
      g_autoptr(GVariant) in_use = g_variant_ref_sink(get_value_in_use(*key));
      g_assert_cmpvariant(in_use, expected);
    }
  }
  gtk_window_destroy(GTK_WINDOW(window));
}

/* Into the empty folder that with-display made. The copy fails rather than replace a user's own. */
static void install_settings(const char *release_dir) {
  g_autofree char *folder = g_build_filename(g_get_user_config_dir(), "glib-2.0/settings", NULL);
  g_autoptr(GFile) from = g_file_new_build_filename(release_dir, "settings.ini", NULL);
  g_autoptr(GFile) to = g_file_new_build_filename(folder, "keyfile", NULL);
  g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
  g_assert_true(g_file_copy(from, to, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, NULL));
}

int main(int argc, char **argv) {
  gboolean is_describing = g_strcmp0(argv[1], "--describe") == 0;
  if (!is_describing) {
    g_setenv("GSETTINGS_BACKEND", "keyfile", TRUE);
    g_test_init(&argc, &argv, NULL);
    g_assert_cmpint(argc, ==, 2);
    install_settings(argv[1]);
    g_assert_no_errno(g_chdir(argv[1]));
  }
  facts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  application = GTK_APPLICATION(tw_application_new());
  g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
  if (is_describing) {
    print_description();
    return EXIT_SUCCESS;
  }
  g_test_add_data_func("/release/settings", argv[1], test_settings);
  g_test_add_data_func("/release/actions", argv[1], test_actions);
  return g_test_run();
}
