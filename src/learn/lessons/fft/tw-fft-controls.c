#include "learn/lessons/fft/tw-fft-controls.h"

#include "learn/lessons/fft/tw-fft-model.h"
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
