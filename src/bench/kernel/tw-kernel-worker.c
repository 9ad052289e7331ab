/* The child's standard input is a socket. The parent sends it the file once, and then a trial at a
 * time. The child answers with a byte as each step begins, and a Reply after the last. */

#include "bench/kernel/tw-kernel-worker.h"

#include "base/tw-error.h"
#include "base/tw-number.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>

#define WORKER_FLAG "--kernel-worker"
#define LEAST_PREPARING_S 60.0 /* a compiler can be slow, and can hang too */

typedef enum {
  STEP_PREPARING,
  STEP_RUNNING,
  STEP_DONE,
} Step;

typedef struct {
  int failure; /* a TwErrorCode, whose message is the result's; or −1 */
  TwKernelResult result;
} Reply;

struct TwKernelWorker {
  TwKernelFile *file;
  char *device_id;
  GSubprocess *child;
  GSocket *socket;
  int log; /* a file in memory, which is the child's standard error; or −1 */
};

static gboolean send_all(GSocket *socket, const void *bytes, size_t length,
                         GCancellable *cancellable) {
  for (gssize sent = 0; length > 0; length -= sent, bytes = (const char *)bytes + sent)
    if ((sent = g_socket_send(socket, bytes, length, cancellable, NULL)) < 0)
      return FALSE;
  return TRUE;
}

/* Waits `seconds` for each piece, or for ever if that is negative. Sets no error at the end of the
 * stream. */
static gboolean receive_all(GSocket *socket, void *bytes, size_t length, double seconds,
                            GCancellable *cancellable, GError **error) {
  gint64 microseconds = seconds < 0 ? -1 : (gint64)(seconds * G_USEC_PER_SEC);
  for (gssize received = 0; length > 0; length -= received, bytes = (char *)bytes + received)
    if (!g_socket_condition_timed_wait(socket, G_IO_IN, microseconds, cancellable, error) ||
        (received = g_socket_receive(socket, bytes, length, NULL, NULL)) <= 0)
      return FALSE;
  return TRUE;
}

static GSocket *parent;

static void announce(Step step) {
  send_all(parent, &(char){(char)step}, 1, NULL);
}

static void on_preparing(void) {
  announce(STEP_PREPARING);
}

static void on_running(void) {
  announce(STEP_RUNNING);
}

static void answer(const TwKernelFile *file, const char *device_id, const TwKernelTrial *trial) {
  g_autofree Reply *reply = g_new0(Reply, 1);
  g_autofree TwKernelResult *result = tw_kernel_result_new(trial->size);
  g_autoptr(GError) error = NULL;
  TwDevice *device = tw_device_find(device_id, &error);
  if (!device ||
      !tw_kernel_trial_run(trial, file, device, &(TwKernelListener){on_preparing, on_running},
                           result, &error)) {
    tw_kernel_result_judge(result, TW_VERDICT_CRASHED, TW_DIAGNOSIS_NONE);
    tw_kernel_result_say(result, "%s", error->message);
  }
  reply->failure = error ? error->code : -1;
  reply->result = *result;
  fflush(stdout); /* a kernel's printf() */
  announce(STEP_DONE);
  send_all(parent, reply, sizeof *reply, NULL);
}

void tw_kernel_worker_serve_if_asked(char **argv) {
  if (g_strv_length(argv) != 4 || !g_str_equal(argv[1], WORKER_FLAG))
    return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  size_t length = 0;
  parent = g_socket_new_from_fd(STDIN_FILENO, NULL);
  if (!parent || !receive_all(parent, &length, sizeof length, -1, NULL, NULL))
    _exit(EXIT_FAILURE);
  TwKernelFile file = {
      .name = argv[3], .text = g_malloc0(length + 1), .backend = tw_kernel_find_backend(argv[3])};
  TwKernelTrial trial;
  if (receive_all(parent, file.text, length, -1, NULL, NULL))
    while (receive_all(parent, &trial, sizeof trial, -1, NULL, NULL))
      answer(&file, argv[2], &trial);
  _exit(EXIT_SUCCESS);
}

TwKernelWorker *tw_kernel_worker_new(TwKernelFile *file, const char *device_id) {
  TwKernelWorker *self = g_new0(TwKernelWorker, 1);
  self->file = tw_kernel_file_ref(file);
  self->device_id = g_strdup(device_id);
  self->log = -1;
  return self;
}

const TwKernelFile *tw_kernel_worker_get_file(const TwKernelWorker *self) {
  return self->file;
}

/* PoCL's compiler counts its messages on standard error, out of place, and the verdict has them
 * all. */
static void pass_on_log(const TwKernelWorker *self) {
  g_autoptr(GMappedFile) log = g_mapped_file_new_from_fd(self->log, FALSE, NULL);
  if (!log || g_mapped_file_get_length(log) == 0)
    return;
  g_autoptr(GRegex) tally = g_regex_new("^\\d+ (warning|error).* generated\\.\n",
                                        G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autofree char *rest =
      g_regex_replace_literal(tally, g_mapped_file_get_contents(log),
                              (gssize)g_mapped_file_get_length(log), 0, "", 0, NULL);
  fputs(rest, stderr);
  if (ftruncate(self->log, 0) == 0)
    lseek(self->log, 0, SEEK_SET);
}

/* Returns the signal that ended the child, or 0. */
static int stop_child(TwKernelWorker *self) {
  g_autoptr(GSubprocess) child = g_steal_pointer(&self->child);
  g_clear_object(&self->socket);
  if (self->log >= 0)
    close(g_steal_fd(&self->log));
  if (!child)
    return 0;
  g_subprocess_force_exit(child);
  g_subprocess_wait(child, NULL, NULL);
  return g_subprocess_get_if_signaled(child) ? g_subprocess_get_term_sig(child) : 0;
}

void tw_kernel_worker_free(TwKernelWorker *self) {
  stop_child(self);
  tw_kernel_file_unref(self->file);
  g_free(self->device_id);
  g_free(self);
}

static gboolean start_child(TwKernelWorker *self, GCancellable *cancellable, GError **error) {
  int ends[2];
  self->log = memfd_create("kernel-log", MFD_CLOEXEC);
  if (self->log < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return tw_fail(error, TW_ERROR_UNAVAILABLE, _("No process can be started for the kernel: %s."),
                   g_strerror(errno));
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
  g_subprocess_launcher_take_stdin_fd(launcher, ends[1]);
  /* What a kernel prints must not get into our JSON. */
  g_subprocess_launcher_take_stdout_fd(launcher, fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3));
  g_subprocess_launcher_take_stderr_fd(launcher, fcntl(self->log, F_DUPFD_CLOEXEC, 3));
  if (!(self->socket = g_socket_new_from_fd(ends[0], error)) ||
      !(self->child = g_subprocess_launcher_spawn(launcher, error, "/proc/self/exe", WORKER_FLAG,
                                                  self->device_id, self->file->name, NULL)))
    return FALSE;
  g_subprocess_launcher_close(launcher);
  size_t length = strlen(self->file->text);
  if (send_all(self->socket, &length, sizeof length, cancellable))
    send_all(self->socket, self->file->text, length, cancellable);
  return TRUE;
}

/* On a processor the kernel shares the child's memory, and may have written anywhere in it. */
static gboolean is_sound(const Reply *reply, const TwKernelTrial *trial) {
  const TwKernelResult *result = &reply->result;
  if (result->size != trial->size || (guint)result->verdict >= TW_N_VERDICTS ||
      (guint)result->diagnosis > TW_DIAGNOSIS_NONE || result->n_cells > TW_KERNEL_MAX_CELLS ||
      !memchr(result->message, 0, sizeof result->message) ||
      !g_utf8_validate(result->message, -1, NULL))
    return FALSE;
  for (guint i = 0; i < result->n_cells; i++)
    if ((guint)result->cells[i].state >= TW_N_BIN_STATES)
      return FALSE;
  return TRUE;
}

typedef struct {
  Step step;
  double limit; /* of this step, in seconds */
} Progress;

static gboolean await_reply(TwKernelWorker *self, const TwKernelTrial *trial, Progress *progress,
                            Reply *reply, GCancellable *cancellable, GError **error) {
  for (guchar step = STEP_PREPARING; step != STEP_DONE;) {
    progress->step = step;
    progress->limit = MAX(trial->timeout, step == STEP_RUNNING ? 0 : LEAST_PREPARING_S);
    if (!receive_all(self->socket, &step, 1, progress->limit, cancellable, error))
      return FALSE;
  }
  return receive_all(self->socket, reply, sizeof *reply, progress->limit, cancellable, error) &&
         is_sound(reply, trial);
}

static void explain_silence(TwKernelResult *result, const Progress *progress, gboolean is_late,
                            int fatal_signal) {
  g_autofree char *limit = tw_number_format_duration(progress->limit);
  const char *cause = fatal_signal ? g_strsignal(fatal_signal) : _("it exited");
  tw_kernel_result_judge(result, is_late ? TW_VERDICT_TIMEOUT : TW_VERDICT_CRASHED,
                         TW_DIAGNOSIS_NONE);
  if (is_late && progress->step == STEP_RUNNING)
    tw_kernel_result_say(result,
                         _("The kernel was stopped after %s. Look for a loop that never ends, or a "
                           "barrier that only some threads reach. If it is only slow, raise the "
                           "time limit."),
                         limit);
  else if (is_late)
    tw_kernel_result_say(result, _("The driver or its compiler was stopped after %s."), limit);
  else
    tw_kernel_result_say(result,
                         _("The kernel’s process ended (%s). Look for an index outside its array, "
                           "or an array too large for the device."),
                         cause);
}

TwKernelResult *tw_kernel_worker_try(TwKernelWorker *self, const TwKernelTrial *trial,
                                     GCancellable *cancellable, GError **error) {
  if (!self->child && !start_child(self, cancellable, error)) {
    stop_child(self);
    return NULL;
  }
  g_autofree Reply *reply = g_new0(Reply, 1);
  g_autoptr(GError) failure = NULL;
  Progress progress = {0};
  gboolean has_answered = send_all(self->socket, trial, sizeof *trial, cancellable) &&
                          await_reply(self, trial, &progress, reply, cancellable, &failure);
  pass_on_log(self);
  if (!has_answered) {
    int fatal_signal = stop_child(self);
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return NULL;
    TwKernelResult *result = tw_kernel_result_new(trial->size);
    tw_kernel_shape_read(self->file, trial->size, 1, trial->block, &result->shape, NULL);
    explain_silence(result, &progress, g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_TIMED_OUT),
                    fatal_signal);
    return result;
  }

  const TwKernelResult *result = &reply->result;
  if (result->verdict == TW_VERDICT_CRASHED || result->diagnosis == TW_DIAGNOSIS_OUT_OF_BOUNDS)
    stop_child(self);
  if (reply->failure < 0)
    return g_memdup2(result, sizeof *result);
  g_set_error_literal(error, TW_ERROR, reply->failure, result->message);
  return NULL;
}
