#include "ui/tw-main-window.h"

#include "document/tw-opening.h"
#include "document/tw-store.h"
#include "ui/analyse/tw-analyse-page.h"
#include "ui/compare/tw-compare-page.h"
#include "ui/learn/tw-learn-page.h"
#include "ui/live/tw-live-bar.h"
#include "ui/live/tw-take-keeper.h"
#include "ui/tw-open-menu.h"
#include "ui/tw-page.h"
#include "ui/tw-shortcuts.h"
#include "ui/widgets/tw-file-dialog.h"
#include "ui/widgets/tw-messages.h"

#include <glib/gi18n.h>

struct _TwMainWindow {
  AdwApplicationWindow parent;
  TwDocument *document;
  TwSettings last_settings;
  TwJobSlot *opener;
  GtkWidget *header_bar, *sidebar_button;
  AdwWindowTitle *file_title;
  AdwViewSwitcherTitle *switcher;
  AdwViewSwitcherBar *switcher_bar;
  AdwButtonContent *live_content;
  guint narrowing_idle;
  GtkSpinner *opening_spinner;
  GtkMenuButton *export_button, *inputs_button;
  TwLiveBar *live_bar;
  AdwViewStack *pages;
  GMenu *open_menu, *file_choices;
  gboolean is_starting_race;
};

G_DEFINE_FINAL_TYPE(TwMainWindow, tw_main_window, ADW_TYPE_APPLICATION_WINDOW)

enum {
  PROP_DOCUMENT = 1
};

enum {
  NARROW_WIDTH = 1150 /* pixels */
};

static const TwOpenOptions default_options;

const TwName tw_page_names[] = {
    {"analyse", N_("Analyse")}, {"compare", N_("Compare")}, {"learn", N_("Learn")}, {0}};

/* "44.1 kHz · 16 bit · stereo". A lossy codec has no depth. */
static char *describe_audio(const TwSourceInfo *info) {
  g_autofree char *depth = !info->bits      ? g_strdup(_("lossy"))
                           : info->is_float ? g_strdup_printf(_("%d bit float"), info->bits)
                                            : g_strdup_printf(_("%d bit"), info->bits);
  g_autofree char *channels =
      info->channels > 2
          ? g_strdup_printf(ngettext("%d channel", "%d channels", info->channels), info->channels)
          : g_strdup(info->channels == 1 ? _("mono") : _("stereo"));
  return g_strdup_printf("%.10g kHz · %s · %s", info->sample_rate / 1000, depth, channels);
}

static void show_title(TwMainWindow *self) {
  const TwSourceInfo *info = tw_source_get_info(tw_document_get_source(self->document));
  g_autofree char *title = g_strdup_printf("%s – Twiddle", info->name);
  g_autofree char *subtitle = describe_audio(info);
  gtk_window_set_title(GTK_WINDOW(self), title);
  adw_view_switcher_title_set_title(self->switcher, info->name);
  g_object_set(self->file_title, "title", info->name, "subtitle", subtitle, "tooltip-text",
               info->format, NULL);
}

static void on_opened(gpointer owner, gpointer result, gboolean is_final) {
  TwMainWindow *self = owner;
  g_autoptr(TwOpened) opened = result;
  gtk_spinner_stop(self->opening_spinner);
  tw_clear_message(owner);
  g_autoptr(GError) error = NULL;
  if (!tw_opened_apply(opened, self->document, &error))
    tw_show_error(owner, error);
}

static void start_opening(GtkWidget *widget, gpointer opening) {
  TwMainWindow *self = TW_MAIN_WINDOW(widget);
  gtk_spinner_start(self->opening_spinner);
  tw_job_slot_run(self->opener, opening);
}

static void replace_audio(TwMainWindow *self, TwOpening *opening) {
  TwDeed deed = {
      .run = start_opening, .data = opening, .free_data = (GDestroyNotify)tw_opening_free};
  tw_take_ask_before(GTK_WIDGET(self), tw_live_bar_get_listener(self->live_bar), deed);
}

static void on_files_chosen(GtkWidget *self, char **paths) {
  tw_main_window_open_all(TW_MAIN_WINDOW(self), paths, &default_options);
}

static void on_overlays_chosen(GtkWidget *widget, char **paths) {
  TwMainWindow *self = TW_MAIN_WINDOW(widget);
  start_opening(widget, tw_opening_new_for_files(paths, &default_options,
                                                 tw_document_count_layers(self->document)));
}

static void choose_file(GSimpleAction *action, GVariant *parameter, gpointer self) {
  tw_choose_files(self, _("Open an Audio File"), tw_audio_filter_new(), on_files_chosen);
}

static void choose_overlays(GSimpleAction *action, GVariant *parameter, gpointer self) {
  tw_choose_files(self, _("Overlay Audio Files"), tw_audio_filter_new(), on_overlays_chosen);
}

static void open_file(GSimpleAction *action, GVariant *path, gpointer self) {
  tw_main_window_open(self, g_variant_get_bytestring(path));
}

static void open_signal(GSimpleAction *action, GVariant *name, gpointer self) {
  int signal = tw_names_parse(tw_signal_names, g_variant_get_string(name, NULL), "", NULL);
  if (signal >= 0)
    replace_audio(self, tw_opening_new_for_signal(signal));
}

static void reopen(TwMainWindow *self, int track, gboolean toggles_expansion) {
  TwSource *source = tw_document_get_source(self->document);
  const TwSourceInfo *info = source ? tw_source_get_info(source) : NULL;
  if (!info || !info->path)
    return;
  TwOpenOptions options = {.track = track > 0 ? track : info->track,
                           .time_expansion = info->time_expansion};
  if (toggles_expansion)
    options.time_expansion = info->time_expansion > 1 ? 0 : TW_TIME_EXPANSION_AUTO;
  start_opening(GTK_WIDGET(self), tw_opening_new_again(info->path, &options));
}

/* The states of these two follow what was opened, in show_file_choices(). */
static void choose_track(GSimpleAction *action, GVariant *track, gpointer self) {
  reopen(self, g_variant_get_int32(track), FALSE);
}

static void toggle_true_frequencies(GSimpleAction *action, GVariant *parameter, gpointer self) {
  reopen(self, 0, TRUE);
}

static void set_action_state(TwMainWindow *self, const char *name, GVariant *state) {
  g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name)),
                            state);
}

static void show_file_choices(TwMainWindow *self) {
  const TwSourceInfo *info = tw_source_get_info(tw_document_get_source(self->document));
  set_action_state(self, "track", g_variant_new_int32(info->track));
  set_action_state(self, "true-frequencies", g_variant_new_boolean(info->time_expansion > 1));
  tw_open_menu_fill_file_choices(self->file_choices, info);
}

static gboolean on_drop(TwMainWindow *self, const GValue *value) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (GSList *file = g_value_get_boxed(value); file; file = file->next) {
    g_autofree char *path = tw_dup_local_path(GTK_WIDGET(self), file->data);
    if (!path)
      return FALSE;
    g_strv_builder_add(builder, path);
  }
  g_auto(GStrv) paths = g_strv_builder_end(builder);
  tw_main_window_open_all(self, paths, &default_options);
  return TRUE;
}

static gpointer show_page(TwMainWindow *self, const char *name) {
  adw_view_stack_set_visible_child_name(self->pages, name);
  return adw_view_stack_get_visible_child(self->pages);
}

static TwPage *get_visible_page(TwMainWindow *self) {
  return TW_PAGE(adw_view_stack_get_visible_child(self->pages));
}

static void go_to_page(GSimpleAction *action, GVariant *name, gpointer self) {
  show_page(self, g_variant_get_string(name, NULL));
}

static void show_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer self) {
  tw_shortcuts_show(self);
}

static void export_page(GSimpleAction *action, GVariant *parameter, gpointer self) {
  g_action_group_activate_action(tw_page_get_actions(get_visible_page(self)), "export", NULL);
}

static void explain_bin(GSimpleAction *action, GVariant *parameter, gpointer self) {
  gint64 frame_start = 0, bin = 0;
  int channel = 0;
  g_variant_get(parameter, "(xix)", &frame_start, &channel, &bin);
  tw_learn_page_explain_bin(show_page(self, "learn"), frame_start, channel, bin);
}

/* A race is part of a lecture, so presenting goes on. The header bar shows the way back. */
static void race(GSimpleAction *action, GVariant *size, gpointer data) {
  TwMainWindow *self = data;
  self->is_starting_race = TRUE;
  tw_compare_page_race(show_page(self, "compare"), g_variant_get_int64(size));
  self->is_starting_race = FALSE;
}

static void ask(GSimpleAction *action, GVariant *id, gpointer data) {
  TwMainWindow *self = data;
  self->is_starting_race = TRUE;
  g_action_group_activate_action(tw_page_get_actions(show_page(self, "compare")), "question", id);
  self->is_starting_race = FALSE;
}

static void set_presenting(GSimpleAction *action, GVariant *state, gpointer data) {
  TwMainWindow *self = data;
  gboolean is_presenting = g_variant_get_boolean(state);
  g_autoptr(GVariant) before = g_action_get_state(G_ACTION(action));
  if (g_variant_equal(before, state))
    return;
  g_simple_action_set_state(action, state);
  if (is_presenting && !TW_IS_COMPARE_PAGE(get_visible_page(self)))
    show_page(self, "learn");
  gtk_widget_set_visible(self->header_bar, !is_presenting);
  if (is_presenting)
    gtk_window_fullscreen(GTK_WINDOW(self));
  else
    gtk_window_unfullscreen(GTK_WINDOW(self));
  tw_learn_page_set_presenting(
      TW_LEARN_PAGE(adw_view_stack_get_child_by_name(self->pages, "learn")), is_presenting);
  tw_compare_page_set_presenting(
      TW_COMPARE_PAGE(adw_view_stack_get_child_by_name(self->pages, "compare")), is_presenting);
}

static void on_page_changed(TwMainWindow *self) {
  TwPage *page = get_visible_page(self);
  gtk_menu_button_set_menu_model(self->export_button, page ? tw_page_get_export_menu(page) : NULL);
  gtk_widget_set_visible(self->sidebar_button, TW_IS_ANALYSE_PAGE(page));
  g_autoptr(GVariant) presenting = g_action_group_get_action_state(G_ACTION_GROUP(self), "present");
  if (presenting && g_variant_get_boolean(presenting))
    gtk_widget_set_visible(self->header_bar, !TW_IS_LEARN_PAGE(page));
  if (page && !TW_IS_LEARN_PAGE(page) && !self->is_starting_race)
    g_action_group_change_action_state(G_ACTION_GROUP(self), "present",
                                       g_variant_new_boolean(FALSE));
}

static gboolean is_narrow(TwMainWindow *self) {
  return gtk_widget_get_width(GTK_WIDGET(self)) < NARROW_WIDTH;
}

/* In a narrow window the file's name takes the place of the pages' buttons, which go below. With a
 * large font they also go below in a wider one. */
static void follow_width(gpointer data) {
  TwMainWindow *self = data;
  gboolean is_wide = !is_narrow(self);
  adw_view_switcher_title_set_view_switcher_enabled(self->switcher, is_wide);
  gtk_widget_set_visible(GTK_WIDGET(self->file_title), is_wide);
  adw_button_content_set_label(self->live_content, is_wide ? _("Live") : "");
  gboolean are_below = adw_view_switcher_title_get_title_visible(self->switcher);
  self->narrowing_idle = 0;
  adw_view_switcher_bar_set_reveal(self->switcher_bar, are_below);
  gtk_widget_set_opacity(GTK_WIDGET(self->file_title), !are_below); /* hiding would make room */
}

/* This comes in the middle of a layout, where a bar that appeared would get a height of −1. */
static void on_room_changed(TwMainWindow *self) {
  if (!self->narrowing_idle)
    self->narrowing_idle = g_timeout_add_once(0, follow_width, self);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  TwMainWindow *self = TW_MAIN_WINDOW(widget);
  GTK_WIDGET_CLASS(tw_main_window_parent_class)->size_allocate(widget, width, height, baseline);
  if (is_narrow(self) == gtk_widget_get_visible(GTK_WIDGET(self->file_title)))
    on_room_changed(self);
}

static void on_settings_changed(TwMainWindow *self, TwDocument *document) {
  tw_store_save_calibration(&self->last_settings, tw_document_get_settings(document));
  self->last_settings = *tw_document_get_settings(document);
}

static void close_anyway(GtkWidget *window, gpointer unused) {
  gtk_widget_activate_action(window, "live.give-up", NULL);
  gtk_window_close(GTK_WINDOW(window));
}

static gboolean close_request(GtkWindow *window) {
  TwListener *listener = tw_live_bar_get_listener(TW_MAIN_WINDOW(window)->live_bar);
  if (tw_take_is_at_risk(listener)) {
    tw_take_ask_before(GTK_WIDGET(window), listener, (TwDeed){.run = close_anyway});
    return TRUE;
  }
  tw_store_save_settings(tw_document_get_settings(TW_MAIN_WINDOW(window)->document));
  return GTK_WINDOW_CLASS(tw_main_window_parent_class)->close_request(window);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_object(value, TW_MAIN_WINDOW(object)->document);
}

static void dispose(GObject *object) {
  TwMainWindow *self = TW_MAIN_WINDOW(object);
  if (self->opener) {
    g_signal_handlers_disconnect_by_data(self->pages, self);
    g_signal_handlers_disconnect_by_data(self->switcher, self);
  }
  g_clear_handle_id(&self->narrowing_idle, g_source_remove);
  g_clear_pointer(&self->opener, tw_job_slot_free);
  G_OBJECT_CLASS(tw_main_window_parent_class)->dispose(object);
  g_clear_object(&self->document);
}

static void tw_main_window_class_init(TwMainWindowClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  G_OBJECT_CLASS(klass)->get_property = get_property;
  widget_class->size_allocate = size_allocate;
  GTK_WINDOW_CLASS(klass)->close_request = close_request;
  g_object_class_install_property(
      G_OBJECT_CLASS(klass), PROP_DOCUMENT,
      g_param_spec_object("document", NULL, NULL, TW_TYPE_DOCUMENT, G_PARAM_READABLE));
  g_type_ensure(TW_TYPE_LIVE_BAR);
  g_type_ensure(TW_TYPE_MESSAGES);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/tw-main-window.ui");
  gtk_widget_class_bind_template_child(widget_class, TwMainWindow, header_bar);
  gtk_widget_class_bind_template_child(widget_class, TwMainWindow, opening_spinner);
  gtk_widget_class_bind_template_child(widget_class, TwMainWindow, export_button);
  gtk_widget_class_bind_template_child(widget_class, TwMainWindow, inputs_button);
  gtk_widget_class_bind_template_child(widget_class, TwMainWindow, live_bar);
  gtk_widget_class_bind_template_child(widget_class, TwMainWindow, sidebar_button);
  gtk_widget_class_bind_template_child(widget_class, TwMainWindow, file_title);
  gtk_widget_class_bind_template_child(widget_class, TwMainWindow, switcher);
  gtk_widget_class_bind_template_child(widget_class, TwMainWindow, switcher_bar);
  gtk_widget_class_bind_template_child(widget_class, TwMainWindow, live_content);
  gtk_widget_class_bind_template_child(widget_class, TwMainWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, TwMainWindow, open_menu);
  gtk_widget_class_bind_template_child(widget_class, TwMainWindow, file_choices);
}

static void tw_main_window_init(TwMainWindow *self) {
  static const TwJobClass opener = {
      .run = tw_opening_run,
      .free_request = (GDestroyNotify)tw_opening_free,
      .free_result = (GDestroyNotify)tw_opened_free,
      .deliver = on_opened,
  };
  static const GActionEntry actions[] = {
      {.name = "open", .activate = choose_file},
      {.name = "overlay", .activate = choose_overlays},
      {.name = "open-file", .activate = open_file, .parameter_type = "ay"},
      {.name = "open-signal", .activate = open_signal, .parameter_type = "s"},
      {.name = "track", .activate = choose_track, .parameter_type = "i", .state = "0"},
      {.name = "true-frequencies", .activate = toggle_true_frequencies, .state = "false"},
      {.name = "export", .activate = export_page},
      {.name = "page", .activate = go_to_page, .parameter_type = "s"},
      {.name = "explain-bin", .activate = explain_bin, .parameter_type = "(xix)"},
      {.name = "race", .activate = race, .parameter_type = "x"},
      {.name = "ask", .activate = ask, .parameter_type = "s"},
      {.name = "present", .state = "false", .change_state = set_presenting},
      {.name = "show-help-overlay", .activate = show_shortcuts},
  };
  gtk_widget_init_template(GTK_WIDGET(self));
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  self->opener = tw_job_slot_new(&opener, self);

  g_autoptr(GMenuModel) recent_files = tw_open_menu_new(tw_open_menu_list_recent_files());
  g_autoptr(GMenuModel) signals = tw_open_menu_new(tw_open_menu_list_signals());
  g_menu_append_section(self->open_menu, _("Recent Files"), recent_files);
  g_menu_append_section(self->open_menu, _("Built-in Signals"), signals);

  GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(drop), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));

  g_signal_connect_swapped(self->pages, "notify::visible-child", G_CALLBACK(on_page_changed), self);
  g_signal_connect_swapped(self->switcher, "notify::title-visible", G_CALLBACK(on_room_changed),
                           self);
  g_settings_bind(tw_store_get(), "window-width", self, "default-width",
                  G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_GET_NO_CHANGES);
  g_settings_bind(tw_store_get(), "window-height", self, "default-height",
                  G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_GET_NO_CHANGES);
}

TwMainWindow *tw_main_window_new(GtkApplication *application, const TwSettings *settings) {
  static const struct {
    GtkWidget *(*create)(TwDocument *document);
    const char *icon;
  } pages[] = {
      {tw_analyse_page_new, "tw-analyse-symbolic"},
      {tw_compare_page_new, "tw-compare-symbolic"},
      {tw_learn_page_new, "tw-learn-symbolic"},
  };
  TwMainWindow *self = g_object_new(TW_TYPE_MAIN_WINDOW, "application", application, NULL);
  /* Not in init: GTK sets "maximized" to its default after that. */
  g_settings_bind(tw_store_get(), "window-maximized", self, "maximized",
                  G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_GET_NO_CHANGES);
  self->document = tw_document_new(settings);
  self->last_settings = *settings;
  g_signal_connect_object(self->document, "settings-changed", G_CALLBACK(on_settings_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "source-changed", G_CALLBACK(show_title), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "source-changed", G_CALLBACK(show_file_choices), self,
                          G_CONNECT_SWAPPED);
  for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
    const TwName *name = &tw_page_names[i];
    GtkWidget *page = pages[i].create(self->document);
    gtk_widget_insert_action_group(GTK_WIDGET(self), name->name,
                                   tw_page_get_actions(TW_PAGE(page)));
    adw_view_stack_add_titled_with_icon(self->pages, page, name->name, _(name->label),
                                        pages[i].icon);
  }
  GtkWidget *plots = adw_view_stack_get_child_by_name(self->pages, "analyse");
  tw_live_bar_connect(self->live_bar, tw_analyse_page_get_analyser(TW_ANALYSE_PAGE(plots)), plots,
                      self->inputs_button);
  return self;
}

void tw_main_window_prepare_live(TwMainWindow *self, const char *input, const char *record_path) {
  tw_live_bar_choose_input(self->live_bar, input ?: "");
  tw_listener_record_to(tw_live_bar_get_listener(self->live_bar), record_path);
}

TwDocument *tw_main_window_get_document(TwMainWindow *self) {
  return self->document;
}

void tw_main_window_open(TwMainWindow *self, const char *path) {
  tw_main_window_open_all(self, (char *[]){(char *)path, NULL}, &default_options);
}

void tw_main_window_open_all(TwMainWindow *self, char **paths, const TwOpenOptions *options) {
  replace_audio(self, tw_opening_new_for_files(paths, options, 0));
}
