/* Analyses of audio that is kept on a device, held against the CPU's. They run on the first device
 * of each backend, with buffers so small that the audio takes many pages and a call many tasks. */

#include "analysis/tw-one-pass.h"
#include "analysis/tw-residence.h"
#include "analysis/tw-test-signal.h"
#include "audio/tw-source-kind.h"
#include "base/tw-activity.h"
#include "base/tw-error.h"
#include "compute/gpu/tw-gpu-fault.h"
#include "gpu/tw-test-gpu.h"

#include <math.h>

enum {
  FRAMES = 700001,
  LONG_FRAMES = 4300000, /* enough to be worth keeping */
  ENDS_FRAMES = 1 << 16, /* more than a spectrum reads for its coverage */
  N_COLUMNS = 37,
  N_ROWS = 300,
};
#define POWER_TOLERANCE 1e-5
#define LEVEL_TOLERANCE_DB 0.01

/* Noise whose level varies, in steps of `step`. It counts the frames that are read. */
typedef struct {
  int channels;
  float step;
  _Atomic gint64 n_read;
} Noise;

typedef struct {
  const char *backend;
  TwDevice *device;
  Noise noise;
  TwSource *source;
  size_t memory_bytes;
} Fixture;

static gboolean read_noise(gpointer state, gpointer cursor, gint64 start, gint64 end,
                           TwDestination to, GCancellable *cancellable, GError **error) {
  Noise *noise = state;
  noise->n_read += end - start;
  for (int c = 0; c < noise->channels; c++)
    for (gint64 n = start; to.channels[c] && n < end; n++) {
      guint64 hash = (2 * n + c + 1) * 0x9e3779b97f4a7c15;
      hash = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9;
      gint64 steps = (gint16)(hash >> 48) / (1 + c + n / 9000 % 7);
      to.channels[c][to.offset + n - start] = (float)steps * noise->step;
    }
  return TRUE;
}

static void keep_state(gpointer state) {
}

static TwGpu *gpu_of(const Fixture *fixture) {
  return fixture->device->state;
}

static gboolean open_noise(Fixture *fixture, int channels, gint64 frames, float step) {
  static const TwSourceKind kind = {.read = read_noise, .free = keep_state};
  if (!(fixture->device = tw_test_find_device(fixture->backend)))
    return FALSE;
  g_assert_true(tw_device_open(fixture->device, NULL));
  fixture->memory_bytes = gpu_of(fixture)->limits.memory_bytes;
  fixture->noise = (Noise){.channels = channels, .step = step};
  fixture->source = tw_source_new(&kind, &fixture->noise,
                                  (TwSourceInfo){.name = g_strdup("noise"),
                                                 .sample_rate = RATE,
                                                 .channels = channels,
                                                 .frames = frames,
                                                 .bits = 16,
                                                 .seeks_quickly = TRUE});
  return TRUE;
}

static void set_up(Fixture *fixture, gconstpointer backend) {
  fixture->backend = backend;
}

static size_t count_resident_bytes(const Fixture *fixture) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&gpu_of(fixture)->mutex);
  return gpu_of(fixture)->resident_bytes;
}

static void tear_down(Fixture *fixture, gconstpointer backend) {
  tw_gpu_fault_inject(TW_GPU_FAULT_NONE, 0);
  g_unsetenv("TWIDDLE_AUTO_DEVICE");
  if (!fixture->source)
    return;
  while (count_resident_bytes(fixture) > 0) /* it is given back in the background */
    g_usleep(1000);
  gpu_of(fixture)->limits.memory_bytes = fixture->memory_bytes;
  tw_source_unref(fixture->source);
}

static TwResidence *keep(const Fixture *fixture) {
  g_autoptr(GError) error = NULL;
  TwResidence *residence = tw_residence_new_on(fixture->source, fixture->device, 0, NULL, &error);
  g_assert_no_error(error);
  return residence;
}

static TwSettings settings_on(const char *backend, const char *options) {
  TwSettings settings = tw_test_settings(options);
  g_strlcpy(settings.backend, backend, sizeof settings.backend);
  return settings;
}

static void assert_spectra_agree(const TwSpectrum *spectrum, const TwSpectrum *right) {
  for (size_t i = 0; i < right->n_bins * right->origin.n_traces; i++)
    g_assert_cmpfloat_with_epsilon(spectrum->powers[i] / right->powers[i], 1, POWER_TOLERANCE);
  g_assert_cmpfloat_with_epsilon(spectrum->coverage, right->coverage, POWER_TOLERANCE);
}

static void assert_spectrograms_agree(const TwSpectrogram *spectrogram,
                                      const TwSpectrogram *right) {
  size_t n_columns = (size_t)right->origin.n_traces * right->n_columns;
  g_assert_cmpmem(spectrogram->states, n_columns, right->states, n_columns);
  for (size_t i = 0; i < n_columns * right->n_rows; i++)
    g_assert_cmpfloat_with_epsilon(spectrogram->db[i], right->db[i], LEVEL_TOLERANCE_DB);
}

/* Each check returns how many frames that backend's analysis read. */
static gint64 check_spectrum(Fixture *fixture, const char *backend, const char *options) {
  TwSettings on_cpu = settings_on("cpu", options), on_device = settings_on(backend, options);
  g_autoptr(GError) error = NULL;
  g_autoptr(TwSpectrum) right =
      tw_spectrum_compute(fixture->source, &on_cpu, &(TwMonitor){0}, NULL);
  fixture->noise.n_read = 0;
  g_autoptr(TwSpectrum) spectrum =
      tw_spectrum_compute(fixture->source, &on_device, &(TwMonitor){0}, &error);
  g_assert_no_error(error);
  assert_spectra_agree(spectrum, right);
  return fixture->noise.n_read;
}

static TwSpectrogram *new_spectrogram(const Fixture *fixture, const char *backend,
                                      const char *options) {
  TwSettings settings = settings_on(backend, options);
  g_autoptr(GError) error = NULL;
  TwSpectrogram *spectrogram =
      tw_spectrogram_new(fixture->source, &settings, N_COLUMNS, N_ROWS, NULL);
  tw_spectrogram_fill(spectrogram, fixture->source, &(TwMonitor){0}, &error);
  g_assert_no_error(error);
  return spectrogram;
}

static gint64 check_spectrogram(Fixture *fixture, const char *backend, const char *options) {
  g_autoptr(TwSpectrogram) right = new_spectrogram(fixture, "cpu", options);
  fixture->noise.n_read = 0;
  g_autoptr(TwSpectrogram) spectrogram = new_spectrogram(fixture, backend, options);
  assert_spectrograms_agree(spectrogram, right);
  return fixture->noise.n_read;
}

/* The waveform comes only if all is read. */
static gint64 check_one_pass(Fixture *fixture, const char *backend, const char *options) {
  const TwSourceInfo *info = tw_source_get_info(fixture->source);
  const TwMonitor unwatched = {0};
  TwSettings on_cpu = settings_on("cpu", options);
  TwSpan span = tw_settings_get_span(&on_cpu, info);
  g_autoptr(TwSpectrogram) cells = new_spectrogram(fixture, "cpu", options);
  g_autoptr(TwSpectrum) bins = tw_spectrum_compute(fixture->source, &on_cpu, &unwatched, NULL);
  g_autofree TwWaveform *extents = tw_waveform_new(info, on_cpu.channel, span, N_ROWS);
  g_autofree TwWaveform *waveform = tw_waveform_copy(extents);
  g_assert_true(tw_waveform_fill(extents, fixture->source, &unwatched, NULL));

  fixture->noise.n_read = 0;
  TwOnePass pass = {.source = fixture->source,
                    .settings = settings_on(backend, options),
                    .most_columns = N_COLUMNS,
                    .most_rows = N_ROWS,
                    .byproducts = {.spectrum_settings = &pass.settings, .waveform = waveform}};
  g_autoptr(GError) error = NULL;
  g_autoptr(TwSpectrogram) spectrogram = tw_one_pass_run(&pass, &unwatched, &error);
  g_autoptr(TwSpectrum) spectrum = pass.byproducts.spectrum;
  g_assert_no_error(error);
  assert_spectrograms_agree(spectrogram, cells);
  assert_spectra_agree(spectrum, bins);
  size_t bytes = sizeof(TwExtent) * N_ROWS * extents->n_traces;
  g_assert_cmpint(waveform->n_filled, ==, fixture->noise.n_read > span.count ? N_ROWS : 0);
  if (waveform->n_filled > 0)
    g_assert_cmpmem(waveform->extents, bytes, extents->extents, bytes);
  return fixture->noise.n_read;
}

static void test_one_read(Fixture *fixture, gconstpointer backend) {
  static const char *const cases[] = {"overlap=75", "channel=side overlap=10 average=max"};
  if (!open_noise(fixture, 2, FRAMES, 0x1p-15F))
    return;
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_assert_cmpint(check_one_pass(fixture, "cpu", cases[i]), <, FRAMES + ENDS_FRAMES);
    g_assert_cmpint(check_one_pass(fixture, backend, cases[i]), <, FRAMES + ENDS_FRAMES);
  }
}

static void test_nothing_is_read(Fixture *fixture, gconstpointer backend) {
  static const char *const cases[] = {
      "overlap=75",
      "channel=2 start=1.2345 duration=9.87 beta=5 average=max",
      "channel=mid overlap=0 weighting=a frequency-axis=log",
      "channel=side start=3 duration=0.25 window=hann",
  };
  if (!open_noise(fixture, 2, FRAMES, 0x1p-15F))
    return;
  g_autoptr(TwResidence) residence = keep(fixture);
  g_assert_cmpuint(count_resident_bytes(fixture), ==, 2 * FRAMES * sizeof(gint16));
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_assert_cmpint(check_spectrum(fixture, backend, cases[i]), <, ENDS_FRAMES);
    g_assert_cmpint(check_spectrogram(fixture, backend, cases[i]), ==, 0);
    if (i < 2)
      g_assert_cmpint(check_one_pass(fixture, backend, cases[i]), <, ENDS_FRAMES);
  }
}

/* As in a joined file whose later parts have more bits than its first. */
static void test_wider_than_said(Fixture *fixture, gconstpointer backend) {
  if (!open_noise(fixture, 1, FRAMES, 0x1p-23F))
    return;
  g_autoptr(TwResidence) residence = keep(fixture);
  g_assert_cmpuint(count_resident_bytes(fixture), ==, FRAMES * TW_WIDTH_24_BITS);
  g_assert_cmpint(check_spectrum(fixture, backend, "overlap=0"), <, ENDS_FRAMES);
}

static void test_too_loud(Fixture *fixture, gconstpointer backend) {
  if (!open_noise(fixture, 1, FRAMES, 0x1p45F))
    return;
  g_autoptr(GError) error = NULL;
  g_assert_null(tw_residence_new_on(fixture->source, fixture->device, 0, NULL, &error));
  g_assert_error(error, TW_ERROR, TW_ERROR_AUDIO);
}

static TwSpan await_kept_span(const Fixture *fixture) {
  guint stamp = 0;
  g_assert_true(tw_activity_wait_for_quiet(&stamp, NULL, NULL));
  g_autoptr(TwKeptAudio) audio = tw_residence_find_audio(fixture->source, fixture->backend);
  return audio ? audio->span : (TwSpan){0};
}

static void test_follows_view(Fixture *fixture, gconstpointer backend) {
  const gint64 room = LONG_FRAMES + RATE;
  if (!open_noise(fixture, 1, 2 * room, 0x1p-15F))
    return;
  gpu_of(fixture)->limits.memory_bytes = 2 * room * sizeof(gint16);
  g_autoptr(TwResidence) residence = tw_residence_new(fixture->source);
  check_spectrum(fixture, backend, "duration=1");
  g_assert_cmpint(await_kept_span(fixture).count, ==, 0);

  g_assert_cmpint(check_spectrum(fixture, backend, "overlap=0"), >=, 2 * room);
  TwSpan middle = await_kept_span(fixture);
  g_assert_cmpint(middle.start, ==, room / 2);
  g_assert_cmpint(middle.count, ==, room);
  g_assert_cmpint(check_spectrum(fixture, backend, "overlap=10"), <, room + 4 * ENDS_FRAMES);
  g_assert_cmpint(check_spectrogram(fixture, backend, "overlap=0"), <, room + ENDS_FRAMES);
  g_assert_cmpint(check_one_pass(fixture, backend, "overlap=1"), <, room + 4 * ENDS_FRAMES);
  g_assert_cmpint(await_kept_span(fixture).start, ==, middle.start);

  const char *late = "overlap=0 start=92";
  g_assert_cmpint(check_spectrogram(fixture, backend, late), >, 0);
  g_assert_cmpint(await_kept_span(fixture).start, ==, room);
  g_assert_cmpint(check_spectrogram(fixture, backend, late), ==, 0);
}

static void test_lost_device(Fixture *fixture, gconstpointer backend) {
  if (!open_noise(fixture, 2, FRAMES, 0x1p-15F))
    return;
  g_autoptr(TwResidence) residence = keep(fixture);
  g_setenv("TWIDDLE_AUTO_DEVICE", backend, TRUE);
  g_assert_cmpint(check_spectrogram(fixture, TW_BACKEND_AUTO, "overlap=0"), ==, 0);
  tw_gpu_fault_inject(TW_GPU_FAULT_LOST, 3);
  g_assert_cmpint(check_spectrogram(fixture, TW_BACKEND_AUTO, "overlap=0"), >, 0);
  g_assert_cmpuint(count_resident_bytes(fixture), ==, 0);
  g_autoptr(TwSpectrogram) after = new_spectrogram(fixture, TW_BACKEND_AUTO, "overlap=0");
  g_assert_cmpstr(after->origin.device->id, ==, "cpu");
  g_assert_nonnull(strstr(after->origin.warnings[0], "went on with the CPU"));
}

static void test_full_device(Fixture *fixture, gconstpointer backend) {
  if (!open_noise(fixture, 1, LONG_FRAMES, 0x1p-15F))
    return;
  g_autoptr(TwResidence) residence = tw_residence_new(fixture->source);
  g_setenv("TWIDDLE_AUTO_DEVICE", backend, TRUE);
  tw_gpu_fault_inject(TW_GPU_FAULT_MEMORY, 0);
  check_spectrum(fixture, TW_BACKEND_AUTO, "overlap=0");
  g_assert_cmpint(await_kept_span(fixture).count, ==, 0);
  g_assert_cmpuint(count_resident_bytes(fixture), ==, 0);
}

static void test_after_refused_size(Fixture *fixture, gconstpointer backend) {
  if (!open_noise(fixture, 1, LONG_FRAMES, 0x1p-15F))
    return;
  g_autoptr(TwResidence) residence = tw_residence_new(fixture->source);
  TwSettings too_large = settings_on(backend, "algorithm=dft size=2^18 overlap=0");
  g_assert_null(tw_spectrum_compute(fixture->source, &too_large, &(TwMonitor){0}, NULL));
  g_assert_cmpint(await_kept_span(fixture).count, ==, 0);
  check_spectrum(fixture, backend, "overlap=0");
  g_assert_cmpint(await_kept_span(fixture).count, ==, LONG_FRAMES);
}

int main(int argc, char **argv) {
  static const char *const backends[] = {"cuda", "opencl"};
  static const struct {
    const char *name;
    void (*run)(Fixture *fixture, gconstpointer backend);
  } tests[] = {
      {"one-read", test_one_read},
      {"nothing-is-read", test_nothing_is_read},
      {"wider-than-said", test_wider_than_said},
      {"too-loud", test_too_loud},
      {"follows-view", test_follows_view},
      {"lost-device", test_lost_device},
      {"full-device", test_full_device},
      {"after-refused-size", test_after_refused_size},
  };
  g_setenv("TWIDDLE_GPU_BUFFER_BYTES", "2^20", TRUE);
  g_test_init(&argc, &argv, NULL);
  for (size_t b = 0; b < G_N_ELEMENTS(backends); b++)
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++) {
      g_autofree char *path = g_strdup_printf("/residence/%s/%s", backends[b], tests[i].name);
      g_test_add(path, Fixture, backends[b], set_up, tests[i].run, tear_down);
    }
  return g_test_run();
}
