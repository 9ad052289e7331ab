#include "learn/lessons/fft/tw-fft-model.h"

/* The size of the transforms that are finished before a stage. */
static int stride_of(const TwFftModel *graph, int stage) {
  int stride = 1;
  for (int earlier = 0; earlier < stage; earlier++)
    stride *= graph->radices[earlier];
  return stride;
}

static int digit_of(const TwFftModel *graph, int stage, int row) {
  return row / stride_of(graph, stage) % graph->radices[stage];
}

TwButterfly tw_fft_model_get_butterfly(const TwFftModel *graph, int stage, int number) {
  int radix = graph->radices[stage], stride = stride_of(graph, stage), span = radix * stride;
  int place = number % stride;
  TwButterfly butterfly = {
      .radix = radix, .first = number / stride * span + place, .stride = stride};
  for (int leg = 0; leg < radix; leg++)
    butterfly.twiddles[leg] = leg * place * graph->size / span;
  return butterfly;
}

int tw_fft_model_butterfly_number_at(const TwFftModel *graph, int stage, int row) {
  int stride = stride_of(graph, stage);
  return row / (stride * graph->radices[stage]) * stride + row % stride;
}

void tw_butterfly_apply(const TwButterfly *butterfly, int size, const double complex *in,
                        double complex *out) {
  for (int k = 0; k < butterfly->radix; k++) {
    double complex sum = 0;
    for (int leg = 0; leg < butterfly->radix; leg++) {
      double complex twiddle = tw_turn(-(double)butterfly->twiddles[leg] / size);
      double complex sign = tw_turn(-(double)leg * k / butterfly->radix); /* ±1 or ±i */
      sum += sign * twiddle * in[tw_butterfly_row(butterfly, leg)];
    }
    out[tw_butterfly_row(butterfly, k)] = sum;
  }
}

void tw_fft_model_init(TwFftModel *graph, const TwLessonSignal *signal, int radix) {
  g_assert(signal->size <= TW_FFT_MAX_SIZE && tw_is_power_of_two(signal->size));

  int size = signal->size, bits = g_bit_nth_msf(size, -1);
  *graph = (TwFftModel){.size = size, .n_stages = radix == 2 ? bits : (bits + 1) / 2};
  for (int stage = 0; stage < graph->n_stages; stage++)
    graph->radices[stage] = stage == 0 && bits % 2 ? 2 : radix;

  for (int row = 0; row < size; row++) {
    for (int stage = 0; stage < graph->n_stages; stage++)
      graph->source[row] = graph->source[row] * graph->radices[stage] + digit_of(graph, stage, row);
    graph->input[row] = signal->samples[row];
    graph->values[0][row] = signal->samples[graph->source[row]];
  }

  for (int stage = 0; stage < graph->n_stages; stage++)
    for (int number = 0; number < size / graph->radices[stage]; number++) {
      TwButterfly butterfly = tw_fft_model_get_butterfly(graph, stage, number);
      tw_butterfly_apply(&butterfly, size, graph->values[stage], graph->values[stage + 1]);
    }
}

gboolean tw_fft_model_feeds(const TwFftModel *graph, int stage, int row, int output) {
  int stride = stride_of(graph, stage);
  return row % stride == output % stride;
}

int tw_fft_model_destination(const TwFftModel *graph, int sample) {
  int row = 0;
  while (graph->source[row] != sample)
    row++;
  return row;
}

void tw_fft_model_format_digits(const TwFftModel *graph, int row,
                                char row_digits[TW_FFT_MAX_STAGES + 1],
                                char source_digits[TW_FFT_MAX_STAGES + 1]) {
  int count = graph->n_stages;
  for (int stage = 0; stage < count; stage++)
    row_digits[count - 1 - stage] = source_digits[stage] = '0' + digit_of(graph, stage, row);
  row_digits[count] = source_digits[count] = '\0';
}

TwOperations tw_fft_model_count(const TwFftModel *graph, int n_stages) {
  TwOperations count = {.multiplications = 0};
  for (int stage = 0; stage < n_stages; stage++) {
    int radix = graph->radices[stage];
    count.multiplications += graph->size / radix * (radix - 1);
    count.additions += graph->size * g_bit_nth_msf(radix, -1);
  }
  return count;
}

TwOperations tw_fft_model_count_direct(const TwFftModel *graph) {
  return (TwOperations){.multiplications = graph->size * graph->size,
                        .additions = graph->size * (graph->size - 1)};
}
