/* The turn of each file, and all that goes to the terminal. */
#include "cli/tw-cli.h"

#include "base/tw-clock.h"
#include "base/tw-number.h"
#include "base/tw-output.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

#define PROGRESS_DELAY_S 0.5
#define PROGRESS_INTERVAL_S 0.1

static gboolean is_progress_shown;

gboolean tw_cli_for_each_file(char **paths, TwCliFileFunc *func, gpointer data, GError **error) {
  guint n_done = 0;
  for (char **path = paths; *path; path++) {
    g_autofree char *name = g_filename_display_name(*path);
    g_autoptr(GError) failure = NULL;
    if (func(*path, name, data, &failure)) {
      n_done++;
    } else if (!paths[1] || tw_error_is_cancelled(failure)) {
      g_propagate_error(error, g_steal_pointer(&failure));
      return FALSE;
    } else {
      g_autofree char *message = g_strdup_printf("%s: %s", name, failure->message);
      /* Most messages name the file, but none its folder. A name with no ending may be any word. */
      gboolean is_named = strchr(name, '.') && strstr(failure->message, name);
      tw_cli_report_error(is_named ? failure->message : message);
    }
  }
  return n_done > 0 || tw_cli_check_all_done(paths, 0, error);
}

gboolean tw_cli_check_all_done(char **paths, guint n_done, GError **error) {
  guint count = g_strv_length(paths);
  return n_done == count || tw_fail(error, TW_ERROR_AUDIO,
                                    ngettext("%u of the %u files was left out.",
                                             "%u of the %u files were left out.", count - n_done),
                                    count - n_done, count);
}

static void on_progress(double fraction, double seconds_left, gpointer unused) {
  tw_cli_show_progress(fraction, seconds_left);
}

const TwMonitor *tw_cli_get_monitor(void) {
  static TwMonitor monitor = {.on_progress = on_progress};
  monitor.cancellable = tw_cli_get_cancellable();
  return &monitor;
}

GCancellable *tw_cli_get_cancellable(void) {
  static GCancellable *cancellable;
  if (!cancellable)
    cancellable = g_cancellable_new();
  return cancellable;
}

static gboolean write_out(const void *data, size_t size, GError **error) {
  tw_cli_clear_progress();
  if (g_cancellable_set_error_if_cancelled(tw_cli_get_cancellable(), error))
    return FALSE;
  FILE *out = tw_output_claim_stdout();
  if (fwrite(data, 1, size, out) == size && fflush(out) == 0)
    return TRUE;
  return tw_fail(error, TW_ERROR_FILE, _("Could not write to standard output: %s."),
                 g_strerror(errno));
}

gboolean tw_cli_emit(const char *path, GBytes *content, const char *input_path, GError **error) {
  if (!path)
    return write_out(g_bytes_get_data(content, NULL) ?: "", g_bytes_get_size(content), error);
  return !g_cancellable_set_error_if_cancelled(tw_cli_get_cancellable(), error) &&
         tw_output_save(path, content, input_path, error);
}

gboolean tw_cli_print(const char *text, GError **error) {
  return write_out(text, strlen(text), error);
}

void tw_cli_warn(const char *sentence) {
  tw_cli_clear_progress();
  fprintf(stderr, "warning: %s\n", sentence); /* scripts look for this word, so it stays English */
}

void tw_cli_report_error(const char *message) {
  tw_cli_clear_progress();
  fprintf(stderr, "twiddle-cli: %s\n", message);
}

void tw_cli_warn_all(const char *file, char **sentences) {
  for (; *sentences; sentences++) {
    g_autofree char *named = file ? g_strdup_printf("%s: %s", file, *sentences) : NULL;
    tw_cli_warn(named ? named : *sentences);
  }
}

const char *tw_cli_warn_of_option(const char *option) {
  g_autofree char *warning = g_strdup_printf(_("--%s has no effect here, and is ignored."), option);
  tw_cli_warn(warning);
  return g_intern_string(warning);
}

void tw_cli_show_progress(double fraction, double seconds_left) {
  static double next_due;
  double now = tw_clock_now();
  if (next_due == 0)
    next_due = now + PROGRESS_DELAY_S;
  if (now < next_due || !isatty(STDERR_FILENO))
    return;
  next_due = now + PROGRESS_INTERVAL_S;
  is_progress_shown = TRUE;
  fprintf(stderr, "\r\033[K%3.0f%%  ", 100 * fraction);
  if (seconds_left >= 1) {
    g_autofree char *left = tw_number_format_duration((gint64)seconds_left);
    fprintf(stderr, _("about %s left"), left);
  }
}

void tw_cli_clear_progress(void) {
  if (is_progress_shown)
    fputs("\r\033[K", stderr);
  is_progress_shown = FALSE;
}
