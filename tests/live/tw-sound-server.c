#include "tw-sound-server.h"

#include <math.h>
#include <pulse/pulseaudio.h>
#include <stdarg.h>
#include <sys/prctl.h>

#define COUNT_STEP 0x1p-30 /* so that the count is exact in a float, and quiet */

enum {
  COUNT_PERIOD = 1 << 23,
  BLOCK_FRAMES = 4800,
};

static char *folder;
static GSubprocess *server, *player;
static GThread *feeder;
static pa_mainloop *occupier_loop;
static pa_context *occupier;

gboolean tw_server_isolate(void) {
  g_autofree char *daemon = g_find_program_in_path("pulseaudio");
  g_autofree char *control = g_find_program_in_path("pactl");
  if (!daemon || !control)
    return FALSE;
  /* Not in TMPDIR, which may be too long for a socket's name. */
  folder = g_mkdtemp(g_strdup("/tmp/twiddle-sound-XXXXXX"));
  g_assert_nonnull(folder);
  g_autofree char *address = g_strconcat("unix:", folder, "/native", NULL);
  g_autofree char *cookie = g_build_filename(folder, "cookie", NULL);
  g_setenv("PULSE_SERVER", address, TRUE);
  g_setenv("PULSE_COOKIE", cookie, TRUE);
  for (const char **name = (const char *[]){"XDG_RUNTIME_DIR", "PULSE_RUNTIME_PATH",
                                            "PULSE_STATE_PATH", "PIPEWIRE_RUNTIME_DIR", NULL};
       *name; name++)
    g_setenv(*name, folder, TRUE);
  g_unsetenv("PULSE_SOURCE");
  g_unsetenv("PULSE_SINK");
  g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_setenv("GST_PLUGIN_FEATURE_RANK", "alsadeviceprovider:NONE,pipewiredeviceprovider:NONE", TRUE);
  g_setenv("TWIDDLE_AUDIO_SINK", "pulsesink", TRUE);
  /* One list of plugins for every run, since making it takes seconds. */
  g_autofree char *registry =
      g_build_filename(g_getenv("G_TEST_BUILDDIR") ?: folder, "gstreamer-registry.bin", NULL);
  g_setenv("GST_REGISTRY", registry, TRUE);
  signal(SIGPIPE, SIG_IGN);
  return TRUE;
}

static void die_with_parent(gpointer unused) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static GSubprocess *spawn(GSubprocessFlags flags, const char *line) {
  g_auto(GStrv) words = NULL;
  g_assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(flags);
  g_subprocess_launcher_set_child_setup(launcher, die_with_parent, NULL, NULL);
  g_subprocess_launcher_setenv(launcher, "HOME", folder, TRUE);
  g_subprocess_launcher_setenv(launcher, "XDG_CONFIG_HOME", folder, TRUE);
  g_subprocess_launcher_unsetenv(launcher, "DISPLAY");
  GSubprocess *process = g_subprocess_launcher_spawnv(launcher, (const char **)words, NULL);
  g_assert_nonnull(process);
  return process;
}

static gboolean is_answering(void) {
  g_autoptr(GSubprocess) pactl =
      spawn(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, "pactl info");
  return g_subprocess_wait_check(pactl, NULL, NULL);
}

void tw_server_start(int sample_rate) {
  g_autofree char *line = g_strdup_printf(
      "pulseaudio -n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --realtime=no "
      "--high-priority=no --disable-shm=yes "
      "-L 'module-null-sink sink_name=loop format=float32 channels=2 norewinds=1 rate=%d "
      "sink_properties=device.description=Loop' "
      "-L 'module-native-protocol-unix auth-anonymous=1 socket=%s/native'",
      sample_rate, folder);
  server = spawn(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, line);
  while (!is_answering()) {
    g_assert_nonnull(g_subprocess_get_identifier(server));
    g_usleep(10000);
  }
}

static void end(GSubprocess *process) {
  g_subprocess_force_exit(process);
  g_subprocess_wait(process, NULL, NULL);
}

void tw_server_stop(void) {
  if (occupier) {
    pa_context_disconnect(occupier);
    g_clear_pointer(&occupier, pa_context_unref);
    g_clear_pointer(&occupier_loop, pa_mainloop_free);
  }
  if (player) {
    end(player);
    g_thread_join(feeder);
    g_clear_object(&player);
  }
  end(server);
  g_clear_object(&server);
}

void tw_server_remove_folder(void) {
  g_autofree char *line = g_strconcat("rm -r ", folder, NULL);
  g_autoptr(GSubprocess) remover = spawn(G_SUBPROCESS_FLAGS_NONE, line);
  g_subprocess_wait(remover, NULL, NULL);
  g_clear_pointer(&folder, g_free);
}

int tw_server_do(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *line = g_strconcat("pactl ", text, NULL);
  g_autoptr(GSubprocess) pactl = spawn(G_SUBPROCESS_FLAGS_STDOUT_PIPE, line);
  g_autofree char *output = NULL;
  g_assert_true(g_subprocess_communicate_utf8(pactl, NULL, NULL, &output, NULL, NULL));
  g_assert_true(g_subprocess_get_successful(pactl));
  return (int)g_ascii_strtoll(output, NULL, 10);
}

static gboolean open_idle_stream(void) {
  pa_stream *stream =
      pa_stream_new(occupier, "Idle", &(pa_sample_spec){PA_SAMPLE_FLOAT32NE, 48000, 2}, NULL);
  g_assert_cmpint(pa_stream_connect_record(stream, NULL, NULL, PA_STREAM_START_CORKED), ==, 0);
  while (pa_stream_get_state(stream) == PA_STREAM_CREATING)
    pa_mainloop_iterate(occupier_loop, TRUE, NULL);
  gboolean is_open = pa_stream_get_state(stream) == PA_STREAM_READY;
  pa_stream_unref(stream); /* the context keeps it */
  return is_open;
}

void tw_server_occupy_input(void) {
  occupier_loop = pa_mainloop_new();
  occupier = pa_context_new(pa_mainloop_get_api(occupier_loop), "Occupier");
  pa_context_connect(occupier, NULL, PA_CONTEXT_NOAUTOSPAWN, NULL);
  while (pa_context_get_state(occupier) != PA_CONTEXT_READY) {
    g_assert_true(PA_CONTEXT_IS_GOOD(pa_context_get_state(occupier)));
    pa_mainloop_iterate(occupier_loop, TRUE, NULL);
  }
  while (open_idle_stream())
    continue;
}

static gpointer feed(gpointer rate) {
  float block[BLOCK_FRAMES][2];
  gint64 frame = 0;
  do
    for (int i = 0; i < BLOCK_FRAMES; i++, frame++) {
      block[i][0] = (float)((1 + frame % COUNT_PERIOD) * COUNT_STEP);
      block[i][1] = (float)(0.5 * sin(2 * G_PI * 1000 * frame / GPOINTER_TO_INT(rate)));
    }
  while (g_output_stream_write_all(g_subprocess_get_stdin_pipe(player), block, sizeof block, NULL,
                                   NULL, NULL));
  return NULL;
}

void tw_server_play_count(int sample_rate) {
  g_autofree char *line = g_strdup_printf(
      "pacat --device=loop --format=float32ne --channels=2 --latency-msec=2000 --rate=%d",
      sample_rate);
  player = spawn(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, line);
  feeder = g_thread_new("feeder", feed, GINT_TO_POINTER(sample_rate));
}

gint64 tw_server_check_count(const float *stereo, size_t frames, gint64 *last) {
  gint64 n_missing = 0;
  for (size_t i = 0; i < frames; i++) {
    gint64 count = llround(stereo[2 * i] / COUNT_STEP);
    if (count && *last)
      n_missing += ((count - *last - 1) % COUNT_PERIOD + COUNT_PERIOD) % COUNT_PERIOD;
    *last = count ?: *last;
  }
  return n_missing;
}
