/* Random actions in the real window, with animations on. Any warning is fatal. `-m thorough` does
 * 5,000 of them, and TWIDDLE_TEST_SEED picks other ones. */
#include "analysis/tw-test-signal.h"
#include "document/tw-options.h"
#include "tw-driver.h"
#include "ui/analyse/tw-plot-view.h"
#include "ui/widgets/tw-value-entry.h"

enum {
  SHORT_RUN = 150,
  THOROUGH_RUN = 5000,
  N_FILES = 5
};

static GtkWidget *window;
static GRand *dice;
static char *files[N_FILES];

static int roll(int count) {
  return g_rand_int_range(dice, 0, count);
}

#define PICK(array) (array)[roll(G_N_ELEMENTS(array))]

static char *save_recording(const char *name, int rate, int channels, gint64 frames,
                            double amplitude) {
  TwTestSignal signal = tw_test_signal_new(rate, channels, frames);
  for (int channel = 0; channel < channels; channel++) {
    tw_test_add_tone(&signal, channel, 440 * (1 + channel % 4), amplitude);
    tw_test_add_noise(&signal, channel, (TwSpan){0, frames}, amplitude / 100);
  }
  return tw_test_signal_save(&signal, name);
}

/* An open popover holds the pointer and the keyboard, so a person has to close it first. */
static void close_popovers(void) {
  for (GtkPopover *popover = NULL; (popover = tw_driver_find_popover());)
    gtk_widget_set_visible(GTK_WIDGET(popover), FALSE);
}

static void activate_action(void) {
  static const char *const actions[] = {"analyse.view::spectrum",
                                        "analyse.view::spectrum",
                                        "analyse.view::bands",
                                        "analyse.view::response",
                                        "analyse.readings::peaks",
                                        "analyse.readings::levels",
                                        "analyse.readings::distortion",
                                        "analyse.copy-command",
                                        "analyse.copy-spectrogram-command",
                                        "analyse.copy-table",
                                        "analyse.copy-table-command",
                                        "analyse.log-frequency",
                                        "analyse.reassign",
                                        "analyse.pin",
                                        "analyse.play",
                                        "analyse.box-view",
                                        "analyse.mark-cursor",
                                        "analyse.clear-cursors",
                                        "analyse.harmonic-ruler",
                                        "analyse.select-all",
                                        "analyse.zoom-to-selection",
                                        "analyse.zoom-out",
                                        "analyse.stop",
                                        "analyse.resume",
                                        "analyse.reset",
                                        "analyse.sidebar",
                                        "analyse.fill-timeline",
                                        "analyse.fill-spectrum",
                                        "analyse.explain-bin",
                                        "analyse.calibrate",
                                        "win.page::compare",
                                        "win.page::learn",
                                        "win.open-signal::sweep"};
  g_autofree char *name = NULL;
  g_autoptr(GVariant) target = NULL;
  const char *action = PICK(actions);
  g_test_message("%s", action);
  close_popovers();
  g_assert_true(g_action_parse_detailed_name(action, &name, &target, NULL));
  g_assert_true(gtk_widget_activate_action_variant(window, name, target));
}

static const char *pick_typed_value(void) {
  static const char *const values[] = {"",     "0",    "1",    "2",    "0,5",   "-60",
                                       "94",   "256",  "1000", "8192", "30000", "whole",
                                       "auto", "side", "all",  "<b>"};
  return PICK(values);
}

static void set_option(void) {
  g_autofree const char **options = tw_options_list(TW_RESULT_ALL);
  const char *option = options[roll(g_strv_length((char **)options))];
  const TwName *choices = tw_options_get_choices(option);
  int n_choices = 0;
  while (choices && choices[n_choices].name)
    n_choices++;
  const char *value = n_choices > 0 ? choices[roll(n_choices)].name : pick_typed_value();
  g_test_message("%s=%s", option, value);
  gtk_widget_activate_action(window, "analyse.set", "(ss)", option, value);
}

static void open_files(void) {
  char *paths[4] = {0};
  for (int i = roll(3); i >= 0; i--)
    paths[i] = PICK(files);
  g_test_message("Opening %s", paths[0]);
  tw_main_window_open_all(TW_MAIN_WINDOW(window), paths, &(TwOpenOptions){0});
}

static void collect(GtkWidget *widget, GType type, GPtrArray *found) {
  if (!gtk_widget_get_mapped(widget) || !gtk_widget_is_sensitive(widget))
    return;
  if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type))
    g_ptr_array_add(found, widget);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    collect(child, type, found);
}

/* One of that type that a person could reach on the Analyse page, or NULL. */
static gpointer pick_widget(GType type) {
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  AdwFlap *flap = tw_driver_find_even_hidden(window, "flap");
  tw_driver_await(!gtk_widget_get_mapped(GTK_WIDGET(flap)) ||
                  adw_flap_get_reveal_progress(flap) == adw_flap_get_reveal_flap(flap));
  collect((gpointer)tw_driver_find_popover() ?: flap, type, found);
  GtkWidget *widget = found->len > 0 ? found->pdata[roll(found->len)] : NULL;
  if (widget)
    g_test_message("%s %s", gtk_widget_get_name(widget),
                   gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)) ?: "");
  return widget;
}

/* Those include the buttons that open a menu or a list. */
static void press_toggle(void) {
  GtkWidget *button = pick_widget(GTK_TYPE_TOGGLE_BUTTON);
  if (button)
    g_signal_emit_by_name(button, "clicked");
}

static void type_value(void) {
  GtkWidget *entry = pick_widget(TW_TYPE_VALUE_ENTRY);
  if (!entry)
    return;
  gtk_editable_set_text(GTK_EDITABLE(entry), pick_typed_value());
  g_signal_emit_by_name(entry, "activate");
}

static void close_popups(void) {
  close_popovers();
  g_autoptr(GList) toplevels = gtk_window_list_toplevels();
  for (GList *toplevel = toplevels; toplevel; toplevel = toplevel->next)
    if (toplevel->data != window)
      gtk_window_close(toplevel->data);
  gtk_widget_activate_action(window, "win.page", "s", "analyse");
}

static void use_pointer(void) {
  static const char *const gestures[] = {"click 1",
                                         "click 4 click 4",
                                         "click 5",
                                         "keydown ctrl click 4 keyup ctrl",
                                         "keydown shift click 1 keyup shift",
                                         "mousedown 1 mousemove_relative 40 20 mouseup 1",
                                         "mousedown 2 mousemove_relative 30 10 mouseup 2",
                                         "click 1 key ctrl+Right ctrl+Right",
                                         "click 1 key plus Right Up",
                                         "click 1 key Home"};
  close_popups();
  tw_driver_do("sleep 0"); /* for the layout to settle */
  GtkWidget *plot = pick_widget(TW_TYPE_PLOT_VIEW);
  if (!plot)
    return;
  double x = g_rand_double(dice), y = g_rand_double(dice);
  tw_driver_point(plot, 0.8 * x * gtk_widget_get_width(plot),
                  0.8 * y * gtk_widget_get_height(plot));
  tw_driver_do("%s", PICK(gestures));
}

static void resize(void) {
  int width = 300 + roll(1000), height = 300 + roll(550);
  g_test_message("%d × %d", width, height);
  close_popovers();
  gtk_window_set_default_size(GTK_WINDOW(window), width, height);
  tw_driver_pause(0.1);
}

static void test_random_actions(void) {
  static void (*const moves[])(void) = {
      activate_action, activate_action, activate_action, activate_action, set_option,   set_option,
      set_option,      set_option,      press_toggle,    press_toggle,    press_toggle, type_value,
      close_popups,    close_popups,    open_files,      use_pointer,     resize};
  g_setenv("TWIDDLE_AUDIO_SINK", "fakesink sync=true", TRUE);
  dice = g_rand_new_with_seed(g_ascii_strtoull(g_getenv("TWIDDLE_TEST_SEED") ?: "2026", NULL, 10));
  files[0] = save_recording("stereo.wav", RATE, 2, 2 * RATE, 0.5);
  files[1] = save_recording("<mono>.wav", 8000, 1, 9000, 0.05);
  files[2] = save_recording("many.wav", 44100, 64, 3000, 0.5);
  files[3] = save_recording("silent.wav", RATE, 2, 3, 0);
  files[4] = fixture_path("missing.wav");
  window = tw_driver_start(&tw_default_settings, files[0]);
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", TRUE, NULL);
  for (int i = 0; i < (g_test_thorough() ? THOROUGH_RUN : SHORT_RUN); i++) {
    PICK(moves)();
    tw_driver_pause(roll(10) == 0 ? 0.1 : roll(10) / 1000.0);
    if (roll(200) == 0)
      g_usleep(G_USEC_PER_SEC / 2); /* a frame that outlasts the animations */
  }

  /* After all that, it still gives the right answer. */
  close_popups();
  TwDocument *document = tw_main_window_get_document(TW_MAIN_WINDOW(window));
  tw_main_window_open(TW_MAIN_WINDOW(window), files[0]);
  tw_driver_await(!gtk_spinner_get_spinning(tw_driver_find_even_hidden(window, "opening_spinner")));
  g_assert_true(tw_document_set_settings(document, &tw_default_settings, NULL));
  tw_driver_settle();
  const TwPeak *peak = (TwPeak *)tw_analyser_get_findings(tw_driver_get_analyser())->peaks->data;
  g_assert_cmpfloat_with_epsilon(peak->level, -6.02, 0.05);
  tw_driver_stop();
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/random/actions", test_random_actions);
  return fixture_run();
}
