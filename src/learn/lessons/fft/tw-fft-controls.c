#include "learn/lessons/fft/tw-fft-controls.h"

#include "learn/tw-example.h"

#include <glib/gi18n.h>

static const TwName sizes[] = {{"4", "4"},   {"8", "8"},   {"16", "16"},
                               {"32", "32"}, {"64", "64"}, {0}};
static const TwName radices[] = {{"2", "2"}, {"4", "4"}, {0}};

const TwControl tw_fft_size_control = {
    .name = "size",
    .label = N_("Size N"),
    .offset = offsetof(TwFftState, size),
    .kind = TW_CONTROL_CHOICE,
    .choices = sizes,
};
const TwControl tw_fft_radix_control = {
    .name = "radix",
    .label = N_("Radix"),
    .offset = offsetof(TwFftState, radix),
    .kind = TW_CONTROL_CHOICE,
    .choices = radices,
};

int tw_fft_state_get_radix(const TwFftState *state) {
  return 2 << (int)state->radix;
}

void tw_fft_prepare_signal(const TwSceneContext *context, TwSignalSpec *spec) {
  size_t size = TW_FFT_MIN_SIZE << (int)((const TwFftState *)context->state)->size;
  /* Most bins of two tones are zero, so a wrong answer is plain to see. */
  if (context->is_preset)
    *spec = (TwSignalSpec){.kind = size <= TW_EXAMPLE_SIZE ? TW_SIGNAL_FROM_EXAMPLE
                                                           : TW_SIGNAL_FROM_GENERATOR,
                           .waves = {tw_cosine(3, 1), {.frequency = 6, .amplitude = 0.5}}};
  spec->size = size;
}

void tw_fft_tabulate(const double complex (*values)[TW_FFT_MAX_SIZE], int n_stages, int size,
                     TwTable *table) {
  for (int stage = 0; stage <= n_stages; stage++) {
    g_autofree char *real = g_strdup_printf("stage_%d_real", stage);
    g_autofree char *imaginary = g_strdup_printf("stage_%d_imaginary", stage);
    for (int row = 0; row < size; row++) {
      tw_scene_add_point(table, real, row, creal(values[stage][row]));
      tw_scene_add_point(table, imaginary, row, cimag(values[stage][row]));
    }
  }
}
