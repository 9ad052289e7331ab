#include "ui/analyse/tw-analyse-page-private.h"

#include "ui/analyse/tw-calibration-dialog.h"
#include "ui/analyse/tw-channel-chooser.h"
#include "ui/analyse/tw-option-binding.h"
#include "ui/analyse/tw-option-field.h"
#include "ui/analyse/tw-plot-actions.h"
#include "ui/analyse/tw-sidebar.h"
#include "ui/analyse/tw-status-bar.h"
#include "ui/analyse/tw-welcome.h"
#include "ui/tw-page.h"
#include "ui/widgets/tw-context-menu.h"
#include "ui/widgets/tw-messages.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

static GActionGroup *get_actions(TwPage *page) {
  return G_ACTION_GROUP(TW_ANALYSE_PAGE(page)->actions);
}

static GMenuModel *get_export_menu(TwPage *page) {
  return TW_ANALYSE_PAGE(page)->export_menu;
}

static void page_init(TwPageInterface *iface) {
  iface->get_actions = get_actions;
  iface->get_export_menu = get_export_menu;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(TwAnalysePage, tw_analyse_page, TW_TYPE_DOCUMENT_BOX,
                              G_IMPLEMENT_INTERFACE(TW_TYPE_PAGE, page_init))

static void set_option(GSimpleAction *action, GVariant *parameter, gpointer self) {
  const char *name = NULL, *value = NULL;
  g_variant_get(parameter, "(&s&s)", &name, &value);
  tw_apply_option(self, TW_ANALYSE_PAGE(self)->document, name, value);
}

/* A calibration took work to make, so it goes only when it is removed by name. */
static void reset_settings(GSimpleAction *action, GVariant *parameter, gpointer self) {
  TwDocument *document = TW_ANALYSE_PAGE(self)->document;
  TwSettings settings = tw_default_settings;
  settings.view.min_level = settings.view.max_level = NAN;
  tw_scaling_copy_calibration(&settings.scaling, &tw_document_get_settings(document)->scaling);
  g_autoptr(GError) error = NULL;
  if (!tw_document_set_settings(document, &settings, &error))
    tw_show_error(self, error);
}

static void calibrate(GSimpleAction *action, GVariant *parameter, gpointer self) {
  tw_calibration_dialog_show(self, TW_ANALYSE_PAGE(self)->document);
}

static void set_reassigned(GSimpleAction *action, GVariant *state, gpointer self) {
  tw_apply_option(self, TW_ANALYSE_PAGE(self)->document, "method",
                  g_variant_get_boolean(state) ? "reassigned" : "plain");
}

static void set_log_frequency(GSimpleAction *action, GVariant *state, gpointer data) {
  TwAnalysePage *self = data;
  TwView view = tw_document_get_settings(self->document)->view;
  view.spacing = g_variant_get_boolean(state) ? TW_SPACING_LOG : TW_SPACING_LINEAR;
  tw_document_set_view(self->document, &view);
}

static void set_pinned(GSimpleAction *action, GVariant *state, gpointer self) {
  if (g_variant_get_boolean(state) && !tw_analyse_page_get_exact_findings(self))
    return;
  g_simple_action_set_state(action, state);
  tw_analyser_set_pinned(TW_ANALYSE_PAGE(self)->analyser, g_variant_get_boolean(state));
}

static void show_state(TwAnalysePage *self, const char *name, gboolean is_on) {
  GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self->actions), name);
  g_simple_action_set_state(G_SIMPLE_ACTION(action), g_variant_new_boolean(is_on));
}

static void show_fill(TwAnalysePage *self, const char *action, gpointer other_pane,
                      gboolean fills) {
  show_state(self, action, fills);
  gtk_widget_set_visible(other_pane, !fills);
}

static void set_filling(GSimpleAction *action, GVariant *state, gpointer data) {
  TwAnalysePage *self = data;
  gboolean fills = g_variant_get_boolean(state);
  gboolean is_timeline = g_str_equal(g_action_get_name(G_ACTION(action)), "fill-timeline");
  if (gtk_widget_get_visible(self->timeline_pane) &&
      gtk_widget_get_visible(GTK_WIDGET(self->frequency_pane)))
    self->had_sidebar = adw_flap_get_reveal_flap(self->flap);
  show_fill(self, "fill-timeline", self->frequency_pane, fills && is_timeline);
  show_fill(self, "fill-spectrum", self->timeline_pane, fills && !is_timeline);
  adw_flap_set_locked(self->flap, fills); /* or the room that a pane leaves would bring it back */
  adw_flap_set_reveal_flap(self->flap, !fills && self->had_sidebar);
  /* The page's keys need the focus inside it, and the pane that had it may be gone. */
  gtk_widget_grab_focus(is_timeline ? GTK_WIDGET(self->timeline)
                                    : GTK_WIDGET(tw_frequency_pane_get_plot(self->frequency_pane)));
}

static void play(GSimpleAction *action, GVariant *parameter, gpointer self) {
  tw_transport_toggle(TW_ANALYSE_PAGE(self)->transport);
}

static void select_all(GSimpleAction *action, GVariant *parameter, gpointer self) {
  tw_document_select(TW_ANALYSE_PAGE(self)->document, (TwSpan){0});
}

static void zoom_to_selection(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwAnalysePage *self = data;
  TwSpan span = tw_settings_get_span(tw_document_get_settings(self->document),
                                     tw_source_get_info(tw_document_get_source(self->document)));
  if (span.count > 0)
    tw_timeline_view_show(self->timeline, span);
}

static void zoom_out(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwAnalysePage *self = data;
  TW_PLOT_VIEW_GET_CLASS(self->timeline)->reset(TW_PLOT_VIEW(self->timeline));
  TW_PLOT_VIEW_GET_CLASS(self->spectrum)->reset(TW_PLOT_VIEW(self->spectrum));
}

static void stop(GSimpleAction *action, GVariant *parameter, gpointer self) {
  tw_analyser_stop(TW_ANALYSE_PAGE(self)->analyser);
}

static void resume(GSimpleAction *action, GVariant *parameter, gpointer self) {
  tw_analyser_resume(TW_ANALYSE_PAGE(self)->analyser);
}

/* Of an averaged selection, the middle frame is the one explained. */
static void explain_bin(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwAnalysePage *self = data;
  const TwOrigin *origin = &tw_analyser_get_findings(self->analyser)->curve->spectrum->origin;
  TwFrameGrid grid = tw_scan_get_grid(origin);
  int trace = 0;
  size_t bin = 0;
  tw_spectrum_view_get_bin(self->spectrum, &trace, &bin);
  gtk_widget_activate_action(data, "win.explain-bin", "(xix)",
                             grid.start + grid.count / 2 * grid.hop,
                             tw_settings_get_trace_channel(&origin->settings, trace), (gint64)bin);
}

static gboolean is_ready(TwAnalysePage *self, TwResults which) {
  return tw_analyser_get_layer_findings(
             self->analyser, 0, which == TW_RESULT_PEAKS ? TW_RESULT_CURVE : which, NULL) != NULL;
}

static void enable_actions(TwAnalysePage *self) {
  TwPage *page = TW_PAGE(self);
  const TwFindings *findings = tw_analyser_get_findings(self->analyser);
  const TwSpectrogram *spectrogram = tw_analyser_get_spectrogram(self->analyser);
  TwAnalyserState state = tw_analyser_get_state(self->analyser);
  gboolean has_source = tw_document_get_source(self->document) != NULL;
  gboolean is_still = !tw_document_is_live(self->document);
  for (const char **name = (const char *[]){"zoom-out", "fill-timeline", "fill-spectrum", NULL};
       *name; name++)
    tw_page_enable_action(page, *name, has_source);
  for (const char **name = (const char *[]){"play", "select-all", "zoom-to-selection", NULL}; *name;
       name++)
    tw_page_enable_action(page, *name, has_source && is_still);
  gtk_widget_set_visible(GTK_WIDGET(self->transport), is_still);
  tw_page_enable_action(page, "pin", findings != NULL);
  tw_page_enable_action(page, "export-peaks", findings && is_still);
  tw_page_enable_action(page, "explain-bin", findings && is_still && state != TW_ANALYSER_HALTED);
  gboolean has_plot = is_still && is_ready(self, tw_frequency_pane_get_shown(self->frequency_pane));
  gboolean has_table = is_still && is_ready(self, tw_readings_get_shown(self->readings));
  for (const char **name = (const char *[]){"export", "export-figure", "copy-figure", NULL}; *name;
       name++)
    tw_page_enable_action(page, *name, has_plot);
  tw_page_enable_action(page, "copy-command",
                        has_plot && findings && findings->spectrum->origin.path);
  tw_page_enable_action(page, "export-table", has_table);
  tw_page_enable_action(page, "copy-table-command", has_table);
  for (const char **name = (const char *[]){"export-spectrogram", "export-spectrogram-figure",
                                            "copy-spectrogram-figure", NULL};
       *name; name++)
    tw_page_enable_action(page, *name, spectrogram && is_still);
  tw_page_enable_action(page, "copy-spectrogram-command", spectrogram && spectrogram->origin.path);
  tw_page_enable_action(page, "stop", state == TW_ANALYSER_BUSY);
}

static void on_settings_changed(TwAnalysePage *self) {
  const TwSettings *settings = tw_document_get_settings(self->document);
  show_state(self, "log-frequency", settings->view.spacing == TW_SPACING_LOG);
  show_state(self, "reassign", settings->method == TW_METHOD_REASSIGNED);
  enable_actions(self);
}

static void on_source_changed(TwAnalysePage *self) {
  gtk_stack_set_visible_child_name(self->views, "plots");
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    gtk_widget_grab_focus(GTK_WIDGET(self->timeline));
}

/* Peaks belong to the spectrum, and a survey in bands goes with the overall levels. */
static void on_view_changed(TwAnalysePage *self) {
  if (tw_frequency_pane_get_shown(self->frequency_pane) == TW_RESULT_BANDS &&
      tw_readings_get_shown(self->readings) == TW_RESULT_PEAKS)
    g_action_group_change_action_state(G_ACTION_GROUP(self->actions), "readings",
                                       g_variant_new_string("levels"));
  enable_actions(self);
}

static void dispose(GObject *object) {
  TwAnalysePage *self = TW_ANALYSE_PAGE(object);
  if (self->analyser)
    g_signal_handlers_disconnect_by_data(self->analyser, self);
  G_OBJECT_CLASS(tw_analyse_page_parent_class)->dispose(object);
  g_clear_object(&self->actions);
  g_clear_object(&self->analyser);
}

static void connect_document(TwDocumentBox *box, TwDocument *document) {
  TwAnalysePage *self = TW_ANALYSE_PAGE(box);
  self->document = document;
  self->analyser = tw_analyser_new(document);
  tw_timeline_view_set_analyser(self->timeline, self->analyser);
  tw_frequency_pane_set_analyser(self->frequency_pane, self->analyser, G_ACTION_MAP(self->actions));
  TwSidebar *sidebar = g_object_new(TW_TYPE_SIDEBAR, "document", document, NULL);
  adw_flap_set_flap(self->flap, GTK_WIDGET(sidebar));
  gtk_overlay_add_overlay(self->timeline_overlay,
                          g_object_new(TW_TYPE_STATUS_BAR, "analyser", self->analyser, NULL));
  self->readings = tw_readings_new(self->analyser, G_ACTION_MAP(self->actions));
  tw_sidebar_append(sidebar, GTK_WIDGET(self->readings));
  tw_notices_set_analyser(self->notices, self->analyser);
  g_signal_connect_object(self->timeline, "held", G_CALLBACK(tw_notices_hold), self->notices,
                          G_CONNECT_SWAPPED);
  gtk_stack_set_visible_child(
      self->views, gtk_stack_page_get_child(gtk_stack_add_child(self->views, tw_welcome_new())));

  g_signal_connect_object(document, "source-changed", G_CALLBACK(on_source_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "settings-changed", G_CALLBACK(on_settings_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_swapped(self->analyser, "activity", G_CALLBACK(enable_actions), self);
  g_signal_connect_swapped(self->actions, "action-state-changed::view", G_CALLBACK(on_view_changed),
                           self);
  g_signal_connect_swapped(self->analyser, "failed", G_CALLBACK(tw_show_error), self);
  on_settings_changed(self);
}

static void tw_analyse_page_class_init(TwAnalysePageClass *klass) {
  static const struct {
    guint key;
    GdkModifierType modifiers;
    const char *action;
  } keys[] = {
      {GDK_KEY_space, 0, "analyse.play"},
      {GDK_KEY_F9, 0, "analyse.sidebar"},
      {GDK_KEY_Escape, 0, "analyse.stop"},
      {GDK_KEY_a, GDK_CONTROL_MASK, "analyse.select-all"},
      {GDK_KEY_l, GDK_CONTROL_MASK, "analyse.log-frequency"},
      {GDK_KEY_r, GDK_CONTROL_MASK, "analyse.pin"},
      {GDK_KEY_0, GDK_CONTROL_MASK, "analyse.zoom-out"},
      {GDK_KEY_1, GDK_CONTROL_MASK, "analyse.zoom-to-selection"},
      {GDK_KEY_j, GDK_CONTROL_MASK, "analyse.reassign"},
      {GDK_KEY_2, GDK_CONTROL_MASK, "analyse.fill-timeline"},
      {GDK_KEY_3, GDK_CONTROL_MASK, "analyse.fill-spectrum"},
      {GDK_KEY_C, GDK_CONTROL_MASK | GDK_SHIFT_MASK, "analyse.copy-command"},
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  TW_DOCUMENT_BOX_CLASS(klass)->connect_document = connect_document;
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    gtk_widget_class_add_binding_action(widget_class, keys[i].key, keys[i].modifiers,
                                        keys[i].action, NULL);
  g_type_ensure(TW_TYPE_NOTICES);
  g_type_ensure(TW_TYPE_OPTION_FIELD);
  g_type_ensure(TW_TYPE_TRANSPORT);
  g_type_ensure(TW_TYPE_TIMELINE_VIEW);
  g_type_ensure(TW_TYPE_FREQUENCY_PANE);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/analyse/tw-analyse-page.ui");
  gtk_widget_class_bind_template_child(widget_class, TwAnalysePage, export_menu);
  gtk_widget_class_bind_template_child(widget_class, TwAnalysePage, flap);
  gtk_widget_class_bind_template_child(widget_class, TwAnalysePage, views);
  gtk_widget_class_bind_template_child(widget_class, TwAnalysePage, timeline_overlay);
  gtk_widget_class_bind_template_child(widget_class, TwAnalysePage, timeline_pane);
  gtk_widget_class_bind_template_child(widget_class, TwAnalysePage, notices);
  gtk_widget_class_bind_template_child(widget_class, TwAnalysePage, timeline_menu);
  gtk_widget_class_bind_template_child(widget_class, TwAnalysePage, transport);
  gtk_widget_class_bind_template_child(widget_class, TwAnalysePage, timeline);
  gtk_widget_class_bind_template_child(widget_class, TwAnalysePage, frequency_pane);
  gtk_widget_class_bind_template_callback(widget_class, gtk_label_set_text);
}

static void tw_analyse_page_init(TwAnalysePage *self) {
  static const GActionEntry actions[] = {
      {.name = "calibrate", .activate = calibrate},
      {.name = "reassign", .state = "false", .change_state = set_reassigned},
      {.name = "set", .activate = set_option, .parameter_type = "(ss)"},
      {.name = "reset", .activate = reset_settings},
      {.name = "log-frequency", .state = "false", .change_state = set_log_frequency},
      {.name = "pin", .state = "false", .change_state = set_pinned},
      {.name = "fill-timeline", .state = "false", .change_state = set_filling},
      {.name = "fill-spectrum", .state = "false", .change_state = set_filling},
      {.name = "play", .activate = play},
      {.name = "select-all", .activate = select_all},
      {.name = "zoom-to-selection", .activate = zoom_to_selection},
      {.name = "zoom-out", .activate = zoom_out},
      {.name = "stop", .activate = stop},
      {.name = "resume", .activate = resume},
      {.name = "explain-bin", .activate = explain_bin},
  };
  gtk_widget_init_template(GTK_WIDGET(self));
  self->spectrum = tw_frequency_pane_get_spectrum(self->frequency_pane);
  tw_add_context_menu(self->timeline, self->timeline_pane, self->timeline_menu);
  self->actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions),
                                  self);
  tw_analyse_page_add_export_actions(self);
  tw_add_property_action(G_ACTION_MAP(self->actions), "sidebar", self->flap, "reveal-flap");
  tw_transport_add_actions(self->transport, G_ACTION_MAP(self->actions));
  tw_plot_actions_add(G_ACTION_MAP(self->actions), self->timeline, self->spectrum);
  gtk_overlay_add_overlay(self->timeline_overlay, tw_channel_chooser_new(self->timeline));
}

GtkWidget *tw_analyse_page_new(TwDocument *document) {
  return g_object_new(TW_TYPE_ANALYSE_PAGE, "document", document, NULL);
}

TwAnalyser *tw_analyse_page_get_analyser(TwAnalysePage *self) {
  return self->analyser;
}
