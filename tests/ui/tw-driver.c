#include "tw-driver.h"

#include "document/tw-job.h"
#include "ui/analyse/tw-analyse-page.h"
#include "ui/tw-application.h"
#include "ui/widgets/tw-table-view.h"

#include <stdio.h>
#include <stdlib.h>
#include <sysexits.h>
#include <unistd.h>

static TwApplication *application;
static GtkWidget *window, *front_dialog;
static TwAnalyser *analyser;
static int n_presses;

static void set_flag(gpointer flag) {
  *(gboolean *)flag = TRUE;
}

void tw_driver_pause(double seconds) {
  gboolean is_over = FALSE;
  g_timeout_add_once((guint)(1000 * seconds), set_flag, &is_over);
  while (!is_over)
    g_main_context_iteration(NULL, TRUE);
}

gboolean tw_driver_is_waiting(gboolean has_come, double deadline, const char *condition) {
  if (!has_come && tw_clock_now() > deadline) {
    printf("Bail out! Waited in vain for %s\n", condition);
    fflush(stdout);
    _exit(EX_TEMPFAIL); /* with-display tries once more */
  }
  return !has_come;
}

/* Twice, so that whatever the first frame's layout sets off has been drawn too. */
static void await_frames(void) {
  gdk_display_sync(gdk_display_get_default());
  for (int i = 0; i < 2 && window && gtk_widget_get_mapped(window); i++) {
    GdkFrameClock *clock = gtk_widget_get_frame_clock(window);
    gint64 frame = gdk_frame_clock_get_frame_counter(clock);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_PAINT);
    tw_driver_await(!window || gdk_frame_clock_get_frame_counter(clock) > frame);
  }
}

void tw_driver_do(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *line = g_strconcat("xdotool ", text, NULL);
  g_auto(GStrv) words = NULL;
  g_assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
  g_test_message("%.100s", line);
  g_autoptr(GSubprocess) xdotool =
      g_subprocess_newv((const char **)words, G_SUBPROCESS_FLAGS_NONE, NULL);
  /* The main loop stands still for a click. After a layout, GDK makes up a motion from the server's
   * buttons, and one that overtakes the release cancels the click. */
  if (!g_strv_contains((const char **)words, "click"))
    tw_driver_await(!g_subprocess_get_identifier(xdotool));
  g_assert_true(g_subprocess_wait_check(xdotool, NULL, NULL));
  await_frames();
}

/* No window manager runs, so nothing else hands out the focus. */
static void focus(GtkWindow *toplevel) {
  tw_driver_await(gtk_widget_get_mapped(GTK_WIDGET(toplevel)));
  await_frames();
  const char *title = gtk_window_get_title(toplevel);
  tw_driver_do("search --sync --onlyvisible --name '%s' windowfocus",
               g_str_has_suffix(title, "Twiddle") ? "Twiddle$" : title);
  tw_driver_await(gtk_window_is_active(toplevel));
}

static gboolean count_press(GtkEventControllerLegacy *controller, GdkEvent *event) {
  n_presses += gdk_event_get_event_type(event) == GDK_BUTTON_PRESS;
  return GDK_EVENT_PROPAGATE;
}

/* GTest stops at a warning with SIGTRAP, which the handler of PoCL's LLVM swallows. */
static GLogWriterOutput abort_at_warning(GLogLevelFlags level, const GLogField *fields,
                                         gsize n_fields, gpointer unused) {
  if (!(level & (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL)))
    return g_log_writer_default(level, fields, n_fields, NULL);
  g_log_writer_standard_streams(level, fields, n_fields, NULL);
  abort();
}

GtkWidget *tw_driver_start(const TwSettings *settings, const char *path) {
  if (!application) {
    g_log_set_writer_func(abort_at_warning, NULL, NULL);
    application = tw_application_new();
    g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE,
                 "gtk-recent-files-enabled", FALSE, NULL);
  }
  /* GTK leaks if a window closes after the pointer has rested on something with a tooltip. */
  tw_driver_do("mousemove 9999 9999");
  g_set_weak_pointer(&window,
                     GTK_WIDGET(tw_main_window_new(GTK_APPLICATION(application), settings)));
  if (path)
    tw_main_window_open(TW_MAIN_WINDOW(window), path);
  GtkEventController *counter = gtk_event_controller_legacy_new();
  gtk_event_controller_set_propagation_phase(counter, GTK_PHASE_CAPTURE);
  g_signal_connect(counter, "event", G_CALLBACK(count_press), NULL);
  gtk_widget_add_controller(window, counter);
  gtk_window_present(GTK_WINDOW(window));
  tw_driver_await(tw_driver_find(window, "TwAnalysePage"));
  analyser = tw_analyse_page_get_analyser(tw_driver_find(window, "TwAnalysePage"));
  focus(GTK_WINDOW(window));
  return window;
}

void tw_driver_stop(void) {
  if (window)
    gtk_window_close(GTK_WINDOW(window));
  tw_driver_await(!window);
  g_assert_true(tw_job_wait_for_all(120));
}

TwAnalyser *tw_driver_get_analyser(void) {
  return analyser;
}

static gboolean is_named(GtkWidget *widget, const char *name) {
  return g_str_equal(gtk_widget_get_name(widget), name) ||
         g_strcmp0(gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)), name) == 0;
}

static gpointer search(GtkWidget *parent, GType type, const char *name, gboolean must_show) {
  if (must_show && !gtk_widget_get_mapped(parent))
    return NULL;
  if (G_TYPE_CHECK_INSTANCE_TYPE(parent, type) && is_named(parent, name))
    return parent;
  GtkWidget *match = NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(parent); child && !match;
       child = gtk_widget_get_next_sibling(child))
    match = search(child, type, name, must_show);
  return match;
}

gpointer tw_driver_find(GtkWidget *parent, const char *name) {
  return search(parent, GTK_TYPE_WIDGET, name, TRUE);
}

gpointer tw_driver_find_of_type(GtkWidget *parent, GType type, const char *name) {
  return search(parent, type, name, TRUE);
}

gpointer tw_driver_find_even_hidden(GtkWidget *parent, const char *name) {
  return search(parent, GTK_TYPE_WIDGET, name, FALSE);
}

static gpointer find_in_front(const char *name) {
  return (front_dialog ? tw_driver_find(front_dialog, name) : NULL) ?: tw_driver_find(window, name);
}

void tw_driver_settle(void) {
  await_frames();
  tw_driver_await(tw_analyser_get_findings(analyser) &&
                  tw_analyser_get_state(analyser) != TW_ANALYSER_BUSY);
  await_frames();
}

void tw_driver_point(gpointer widget, double x, double y) {
  double frame_x = 0, frame_y = 0;
  graphene_point_t point;
  GtkNative *native = gtk_widget_get_native(widget);
  gtk_native_get_surface_transform(native, &frame_x, &frame_y);
  g_assert_true(
      gtk_widget_compute_point(widget, GTK_WIDGET(native), &GRAPHENE_POINT_INIT(x, y), &point));
  /* With no window manager, every window lies at the screen's corner. A popover does not. */
  for (GdkSurface *surface = gtk_native_get_surface(native); GDK_IS_POPUP(surface);
       surface = gdk_popup_get_parent(GDK_POPUP(surface))) {
    frame_x += gdk_popup_get_position_x(GDK_POPUP(surface));
    frame_y += gdk_popup_get_position_y(GDK_POPUP(surface));
  }
  tw_driver_do("mousemove %d %d", (int)(frame_x + point.x + 0.5), (int)(frame_y + point.y + 0.5));
}

void tw_driver_click(const char *name) {
  tw_driver_await(find_in_front(name));
  await_frames();
  GtkWidget *widget = find_in_front(name);
  tw_driver_point(widget, gtk_widget_get_width(widget) / 2.0, gtk_widget_get_height(widget) / 2.0);
  if (GTK_WIDGET(gtk_widget_get_native(widget)) != window) { /* which counts only its own presses */
    tw_driver_do("click 1");
    return;
  }
  /* After a drop-down's list has been open, GDK sometimes spends a press on dismissing it. */
  for (int before = n_presses, n_tries = 0; n_presses == before; n_tries++) {
    g_assert_cmpint(n_tries, <, 5);
    tw_driver_do("click 1");
  }
}

void tw_driver_type(const char *name, const char *text) {
  tw_driver_click(name);
  tw_driver_do("key ctrl+a type --delay 1 -- '%s'", text);
  tw_driver_do("key Return");
}

void tw_driver_choose(const char *name, guint row) {
  GtkWidget *drop_down = tw_driver_find(window, name);
  tw_driver_open_popover(name);
  tw_driver_do("key Home");
  for (guint i = 0; i < row; i++)
    tw_driver_do("key Down");
  tw_driver_do("key Return");
  tw_driver_await(!tw_driver_find(drop_down, "GtkListView"));
  g_assert_cmpuint(gtk_drop_down_get_selected(GTK_DROP_DOWN(drop_down)), ==, row);
}

static GtkWindow *find_dialog(void) {
  g_autoptr(GList) toplevels = gtk_window_list_toplevels();
  for (GList *toplevel = toplevels; toplevel; toplevel = toplevel->next)
    if (GTK_IS_FILE_CHOOSER(toplevel->data) && gtk_widget_get_mapped(toplevel->data))
      return toplevel->data;
  return NULL;
}

void tw_driver_answer_dialog(const char *path) {
  tw_driver_await(find_dialog());
  GtkWindow *dialog = find_dialog();
  focus(dialog);
  if (gtk_file_chooser_get_action(GTK_FILE_CHOOSER(dialog)) == GTK_FILE_CHOOSER_ACTION_OPEN)
    tw_driver_do("key ctrl+l");
  /* Set whole: typed key by key, a path races the dialog's completion. */
  tw_driver_await(GTK_IS_EDITABLE(gtk_window_get_focus(dialog)));
  gtk_editable_set_text(GTK_EDITABLE(gtk_window_get_focus(dialog)), path);
  tw_driver_await(gtk_widget_is_sensitive(gtk_window_get_default_widget(dialog)));
  tw_driver_pause(0.3);
  tw_driver_do("key Return");
  tw_driver_await(!find_dialog());
  focus(GTK_WINDOW(front_dialog ?: window));
}

static guint count_selected(GtkWindow *dialog) {
  g_autoptr(GListModel) files = gtk_file_chooser_get_files(GTK_FILE_CHOOSER(dialog));
  return g_list_model_get_n_items(files);
}

void tw_driver_open_all(const char *folder, guint count) {
  tw_driver_await(find_dialog());
  GtkWindow *dialog = find_dialog();
  focus(dialog);
  g_autoptr(GFile) file = g_file_new_for_path(folder);
  gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(dialog), file, NULL);
  for (int n_tries = 0; count_selected(dialog) != count; n_tries++) { /* while the folder loads */
    g_assert_cmpint(n_tries, <, 100);
    tw_driver_do("sleep 0.2 key ctrl+a");
  }
  gtk_widget_activate(gtk_window_get_default_widget(dialog));
  tw_driver_await(!find_dialog());
  focus(GTK_WINDOW(window));
}

static gboolean has_text(const char *label_name, const char *words) {
  GtkLabel *label = find_in_front(label_name);
  return label && strstr(gtk_label_get_text(label), words);
}

void tw_driver_await_text(const char *label_name, const char *words) {
  g_test_message("Waiting for “%s” in %s", words, label_name);
  tw_driver_await(has_text(label_name, words));
}

static gboolean has_table_text(const char *words) {
  TwTableView *table = tw_driver_find(window, "TwTableView");
  g_autofree char *text = table ? tw_table_view_dup_text(table) : NULL;
  return text && strstr(text, words);
}

void tw_driver_await_table(const char *words) {
  g_test_message("Waiting for “%s” in the table", words);
  tw_driver_await(has_table_text(words));
}

static GtkWidget *find_window(const char *name) {
  g_autoptr(GList) toplevels = gtk_window_list_toplevels();
  for (GList *toplevel = toplevels; toplevel; toplevel = toplevel->next)
    if (is_named(toplevel->data, name))
      return toplevel->data;
  return NULL;
}

GtkWindow *tw_driver_await_dialog(const char *name) {
  tw_driver_await(find_window(name));
  g_set_weak_pointer(&front_dialog, find_window(name));
  focus(GTK_WINDOW(front_dialog));
  return GTK_WINDOW(front_dialog);
}

void tw_driver_close_dialog(GtkWindow *dialog) {
  g_clear_weak_pointer(&front_dialog);
  gtk_window_close(dialog);
  focus(GTK_WINDOW(window));
}

static GtkPopover *search_popover(GtkWidget *parent) {
  if (!gtk_widget_get_mapped(parent))
    return NULL;
  if (GTK_IS_POPOVER(parent) && gtk_popover_get_autohide(GTK_POPOVER(parent)))
    return GTK_POPOVER(parent);
  GtkPopover *match = NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(parent); child && !match;
       child = gtk_widget_get_next_sibling(child))
    match = search_popover(child);
  return match;
}

GtkPopover *tw_driver_find_popover(void) {
  return search_popover(window);
}

void tw_driver_close_popover(void) {
  tw_driver_do("key Escape");
  tw_driver_await(!tw_driver_find_popover());
}

void tw_driver_open_popover(const char *button_name) {
  /* With no window manager, it sometimes closes again as it opens. */
  for (int n_clicks = 0; !tw_driver_find_popover(); n_clicks++) {
    g_assert_cmpint(n_clicks, <, 5);
    if (button_name)
      tw_driver_click(button_name);
    else
      tw_driver_do("click 3");
    tw_driver_pause(0.2 + n_clicks);
  }
}
