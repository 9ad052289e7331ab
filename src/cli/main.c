#include "base/tw-locale.h"
#include "bench/kernel/tw-kernel-worker.h"
#include "cli/tw-cli.h"
#include "compute/gpu/tw-gpu-compiler.h"
#include "config.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

enum {
  EXIT_USAGE = 2,
  GRACE_US = 2 * G_USEC_PER_SEC
};

static const struct {
  const char *name;
  TwCommand *run;
  const char *help;
} commands[] = {
    {"spectrum", tw_command_spectrum, N_("The spectrum of a recording")},
    {"spectrogram", tw_command_spectrogram, N_("Its spectrum over time")},
    {"peaks", tw_command_peaks, N_("Its tones")},
    {"levels", tw_command_levels, N_("Its RMS and peak levels, loudness and bandwidth")},
    {"bands", tw_command_bands, N_("Its level in octave bands, or finer ones")},
    {"distortion", tw_command_distortion, N_("The distortion and noise of its test tone")},
    {"response", tw_command_response, N_("The gain, phase and delay between two signals")},
    {"info", tw_command_info, N_("Its format, length and faults")},
    {"generate", tw_command_generate, N_("Write a test signal")},
    {"window", tw_command_window, N_("A window’s coefficients or figures")},
    {"transform", tw_command_transform, N_("One complex DFT")},
    {"lesson", tw_command_lesson, N_("List the lessons, or draw one")},
    {"devices", tw_command_devices, N_("The devices that can compute")},
    {"bench", tw_command_bench, N_("Time algorithms and devices against each other")},
    {"kernel", tw_command_kernel, N_("Check and time a GPU kernel of your own")},
};

static gboolean print_help(GError **error) {
  g_autoptr(GString) help = g_string_new(_("Usage: twiddle-cli COMMAND [OPTION…] [FILE]"));
  g_string_append(help, "\n\n");
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    g_string_append_printf(help, "  %-13s%s\n", commands[i].name, _(commands[i].help));
  g_string_append_printf(
      help, "\n%s\n",
      _("“twiddle-cli COMMAND --help” lists a command’s options. Options with no "
        "command mean “transform”. --version prints the version."));
  return tw_cli_print(help->str, error);
}

static gboolean dispatch(char **argv, GError **error) {
  if (!argv[1])
    return tw_fail(error, TW_ERROR_USAGE, _("Name a command. “twiddle-cli --help” lists them."));
  char *help_of_command[] = {argv[0], argv[2], "--help", NULL};
  if (g_str_equal(argv[1], "help") && argv[2])
    argv = help_of_command;
  if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1]))
    return print_help(error);
  if (g_str_equal(argv[1], "--version"))
    return tw_cli_print("twiddle-cli " TW_VERSION "\n", error);

  gboolean has_command = argv[1][0] != '-';
  const char *name = has_command ? argv[1] : "transform";
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(name, commands[i].name)) {
      g_autofree char *program = g_strconcat("twiddle-cli ", name, NULL);
      g_set_prgname(program);
      return commands[i].run(argv + has_command, error);
    }
  g_autofree char *shown = g_filename_display_name(name);
  return tw_fail(error, TW_ERROR_USAGE,
                 _("“%s” is not a command. “twiddle-cli --help” lists them."), shown);
}

/* Cancelling lets the work wind down and leave no half-written file. A read from a stalled pipe
 * cannot wind down, so the wait is bounded. */
static gpointer await_interrupt(gpointer signals) {
  int received = 0;
  sigwait(signals, &received);
  g_cancellable_cancel(tw_cli_get_cancellable());
  g_usleep(GRACE_US);
  fprintf(stderr, "twiddle-cli: %s\n", _("Interrupted."));
  _exit(EXIT_FAILURE);
}

static void handle_signals(void) {
  /* These two become ordinary write errors, with a message. */
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);

  static sigset_t interrupts;
  sigemptyset(&interrupts);
  sigaddset(&interrupts, SIGINT);
  sigaddset(&interrupts, SIGTERM);
  struct sigaction hangup;
  if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* as under nohup */
    sigaddset(&interrupts, SIGHUP);
  tw_cli_get_cancellable();
  pthread_sigmask(SIG_BLOCK, &interrupts, NULL);
  GThread *watcher = g_thread_try_new("interrupts", await_interrupt, &interrupts, NULL);
  if (watcher)
    g_thread_unref(watcher);
  else
    pthread_sigmask(SIG_UNBLOCK, &interrupts, NULL);
}

/* Each thread's own heap reserves 64 MiB, which under `ulimit -v` leaves none for the work. */
static void spare_address_space(void) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
    mallopt(M_ARENA_MAX, 1);
}

/* A standard stream that is closed would give its number to the next file opened, and output would
 * go there. Each is held open in the wrong direction, so that using it still fails. */
static void hold_closed_streams(void) {
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
    if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY) != fd)
      _exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
  hold_closed_streams();
  spare_address_space();
  tw_locale_init();
  tw_kernel_worker_serve_if_asked(argv);
  tw_gpu_compiler_init(argc, argv);
  handle_signals();
  g_autoptr(GError) error = NULL;
  gboolean succeeded = dispatch(argv, &error);
  tw_cli_clear_progress();
  if (succeeded)
    return EXIT_SUCCESS;
  tw_cli_report_error(tw_error_is_cancelled(error) ? _("Interrupted.") : error->message);
  return g_error_matches(error, TW_ERROR, TW_ERROR_USAGE) ? EXIT_USAGE : EXIT_FAILURE;
}
