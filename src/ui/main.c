#include "base/tw-error.h"
#include "base/tw-locale.h"
#include "base/tw-output.h"
#include "bench/kernel/tw-kernel-worker.h"
#include "compute/gpu/tw-gpu-compiler.h"
#include "config.h"
#include "document/tw-job.h"
#include "document/tw-open-options.h"
#include "document/tw-options.h"
#include "document/tw-store.h"
#include "learn/tw-lesson.h"
#include "live/tw-recorder.h"
#include "ui/tw-application.h"
#include "ui/tw-main-window.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

enum {
  EXIT_USAGE = 2,
  JOB_WAIT_S = 5
};

typedef struct {
  TwSettings settings;
  GStrv paths;
  TwOpenOptions open_options;
  const char *page;
  const TwScene *scene;
  gboolean wants_version, is_live;
  char *input, *record_path;
} Arguments;

static gboolean check_live(const Arguments *arguments, GError **error) {
  if (arguments->record_path && !arguments->is_live)
    return tw_fail(error, TW_ERROR_USAGE, _("--record writes what is heard, so it needs --live."));
  if (arguments->is_live && arguments->paths)
    return tw_fail(error, TW_ERROR_USAGE,
                   _("--live listens in place of a file. Leave out one of the two."));
  return !arguments->record_path ||
         (tw_output_check_extension(arguments->record_path, (const char *[]){".wav", NULL},
                                    error) &&
          tw_recorder_check_path(arguments->record_path, error));
}

static gboolean parse_arguments(char **argv, Arguments *arguments, GError **error) {
  g_autofree char *page = NULL;
  g_autofree char *lesson = NULL;
  const GOptionEntry entries[] = {
      {"page", 0, 0, G_OPTION_ARG_STRING, &page, N_("analyse, compare or learn (analyse)"),
       N_("NAME")},
      {"lesson", 0, 0, G_OPTION_ARG_STRING, &lesson, N_("Start on this part of a lesson"),
       N_("NAME")},
      {"live", 0, 0, G_OPTION_ARG_NONE, &arguments->is_live, N_("Start listening at once"), NULL},
      {"input", 0, 0, G_OPTION_ARG_STRING, &arguments->input,
       N_("What to listen to (the desktop’s default)"), N_("DEVICE")},
      {"record", 0, 0, G_OPTION_ARG_FILENAME, &arguments->record_path,
       N_("Write what is heard to this new WAV file"), N_("FILE")},
      {"version", 0, 0, G_OPTION_ARG_NONE, &arguments->wants_version, N_("Print the version"),
       NULL},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->paths, NULL,
       N_("[FILE…]")},
      {0},
  };
  g_autoptr(GPtrArray) given = g_ptr_array_new();
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  g_option_context_set_summary(context,
                               _("See spectra, compare CPU and GPU timings, and learn the DFT."));
  g_option_context_set_main_group(
      context, tw_options_new_group(&arguments->settings, TW_RESULT_ALL, NULL, given));
  g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
  g_auto(TwOpenTexts) open_texts = {0};
  tw_open_texts_add_options(&open_texts, context);
  g_auto(GStrv) rest = g_strdupv(argv);
  if (!g_option_context_parse_strv(context, &rest, error) ||
      !tw_open_texts_parse(&open_texts, &arguments->open_options, error))
    return FALSE;
  tw_options_settle_window(&arguments->settings, given);
  if (lesson && !(arguments->scene = tw_scene_find(lesson, NULL, error)))
    return FALSE;
  int index = page ? tw_names_parse(tw_page_names, page, _("Page"), error) : 0;
  arguments->page = index > 0 ? tw_page_names[index].name : NULL;
  return index >= 0 && check_live(arguments, error) &&
         tw_settings_check(&arguments->settings, NULL, error);
}

static gboolean names_deck(char **paths) {
  g_autofree char *name = paths && !paths[1] ? g_ascii_strdown(paths[0], -1) : NULL;
  return name && g_str_has_suffix(name, ".json");
}

static void show_window(GtkApplication *application, const Arguments *arguments) {
  TwMainWindow *window = tw_main_window_new(application, &arguments->settings);
  if (arguments->scene) {
    gtk_widget_activate_action(GTK_WIDGET(window), "win.page", "s", "learn");
    gtk_widget_activate_action(GTK_WIDGET(window), "learn.scene", "s", arguments->scene->name);
  }
  if (arguments->page)
    gtk_widget_activate_action(GTK_WIDGET(window), "win.page", "s", arguments->page);
  if (names_deck(arguments->paths)) {
    gtk_widget_activate_action(GTK_WIDGET(window), "win.page", "s", "learn");
    gtk_widget_activate_action(GTK_WIDGET(window), "learn.open-deck", "^ay", arguments->paths[0]);
  } else if (arguments->paths)
    tw_main_window_open_all(window, arguments->paths, &arguments->open_options);
  tw_main_window_prepare_live(window, arguments->input, arguments->record_path);
  if (arguments->is_live)
    gtk_widget_activate_action(GTK_WIDGET(window), "live.listen", NULL);
  gtk_window_present(GTK_WINDOW(window));
}

static gboolean on_interrupt(gpointer application) {
  /* Nobody may be there to answer a question. */
  for (GList *window = gtk_application_get_windows(application); window; window = window->next)
    gtk_widget_activate_action(window->data, "live.give-up", NULL);
  g_action_group_activate_action(application, "quit", NULL);
  return G_SOURCE_REMOVE;
}

static int fail(int status, const char *message) {
  fprintf(stderr, "twiddle: %s\n", message);
  return status;
}

int main(int argc, char **argv) {
  tw_locale_init();
  tw_gpu_compiler_init(argc, argv);
  tw_kernel_worker_serve_if_asked(argv);
  g_set_prgname("twiddle");
  g_set_application_name("Twiddle");
  Arguments arguments = {.settings =
                             tw_store_get() ? tw_store_load_settings() : tw_default_settings};
  g_autoptr(GError) error = NULL;
  gboolean is_understood = parse_arguments(argv, &arguments, &error);
  G_GNUC_UNUSED g_auto(GStrv) paths = arguments.paths;
  G_GNUC_UNUSED g_autofree char *input = arguments.input;
  G_GNUC_UNUSED g_autofree char *record_path = arguments.record_path;
  if (!is_understood)
    return fail(EXIT_USAGE, error->message);
  if (arguments.wants_version)
    return puts("twiddle " TW_VERSION) < 0;
  if (!tw_store_get())
    return fail(EXIT_FAILURE,
                _("The settings schema is missing. Install Twiddle with “meson install”, or set "
                  "GSETTINGS_SCHEMA_DIR to the build’s data folder."));
  if (!gtk_init_check())
    return fail(EXIT_FAILURE,
                _("There is no display. twiddle-cli does the same work without one."));

  g_autoptr(TwApplication) application = tw_application_new();
  g_signal_connect(application, "activate", G_CALLBACK(show_window), &arguments);
  signal(SIGXFSZ, SIG_IGN); /* an export that is too large becomes an ordinary error */
  g_unix_signal_add(SIGINT, on_interrupt, application);
  g_unix_signal_add(SIGTERM, on_interrupt, application);
  struct sigaction hangup;
  if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* as under nohup */
    g_unix_signal_add(SIGHUP, on_interrupt, application);
  int status = g_application_run(G_APPLICATION(application), 0, NULL);
  /* Libraries' exit handlers must not run under a worker that is stuck in a driver. */
  if (!tw_job_wait_for_all(JOB_WAIT_S))
    _exit(status);
  return status;
}
