#include "analysis/tw-reassigned-frame.h"

#include "base/tw-memory.h"
#include "compute/cpu/tw-isa.h"

#include <math.h>

/* Keeps the quotients finite. The samples are scaled so that no real power comes near it. */
#define LEAST_POWER 1e-32F
#define TONE_WIDTH 0.25F
/* A window that ends higher than this share of its centre leaks so much that a tone's bins do not
 * land together. Every bin then counts as a tone's. */
#define HIGHEST_TAPERED_END 0.1
/* Of the window's length. Noise makes a steady tone's time waver, which would leave gaps in its
 * line where frames are close together. So a tone is not moved by less than this. */
#define LEAST_TONE_DELAY (1 / 32.0F)

#define CACHE_LINE_FLOATS ((size_t)16)

/* Compiles a function once more, with all that it calls, for wider vectors. */
#ifdef __x86_64__
#define FOR_AVX2 __attribute__((target("avx2,fma"), flatten))
#else
#define FOR_AVX2
#endif

/* The share of a tone's power that a bin `distance` bins away receives. */
static double get_response(const TwReassigner *self, double distance) {
  double re = 0, im = 0, sum = 0;
  for (size_t n = 0; n < self->length; n++) {
    double angle = 2 * G_PI * distance * n / self->size;
    re += self->window[n] * cos(angle);
    im += self->window[n] * sin(angle);
    sum += self->window[n];
  }
  return (re * re + im * im) / (sum * sum);
}

/* Exact for a tone on a bin and for one halfway between two. */
static void fit_shares(TwReassigner *self) {
  double halfway = get_response(self, 0.5), next = get_response(self, 1);
  double ratio = halfway - next > 1e-6 ? (1 - halfway) / (halfway - next) : 0;
  self->own_share = (float)(1 / (1 + ratio * next));
  self->neighbour_share = (float)ratio * self->own_share;
}

TwReassigner *tw_reassigner_new(const TwOrigin *origin, gint64 hop, GError **error) {
  size_t length = origin->window_length;
  float *window = tw_new(float, 3 * length, error);
  if (!window)
    return NULL;
  TwReassigner *self = g_new(TwReassigner, 1);
  *self = (TwReassigner){.size = origin->settings.size,
                         .length = length,
                         .hop = hop,
                         .reach = (int)((length + hop) / (2 * hop)),
                         .window = window,
                         .slope = window + length,
                         .ramp = window + 2 * length};
  g_autofree double *exact = tw_new(double, length, error);
  if (!exact) {
    tw_reassigner_free(self);
    return NULL;
  }
  TwWindow shape = tw_origin_get_window(origin);
  tw_window_fill_double(&shape, length, exact);
  double centre = shape.kind == TW_WINDOW_KAISER || shape.kind == TW_WINDOW_RECTANGULAR
                      ? (length - 1) / 2.0
                      : length / 2.0;
  /* All three are scaled to about the same size, so that none drowns in another's rounding. The
   * slope includes the steps at the window's ends. */
  for (size_t n = 0; n < length; n++) {
    double before = n > 0 ? (exact[n - 1] + exact[n]) / 2 : 0;
    double after = n + 1 < length ? (exact[n] + exact[n + 1]) / 2 : 0;
    self->window[n] = (float)exact[n];
    self->slope[n] = (float)((after - before) * length / (2 * G_PI));
    self->ramp[n] = (float)(exact[n] * (n - centre) / length);
  }
  fit_shares(self);
  self->tone_width = exact[0] > HIGHEST_TAPERED_END * exact[length / 2] ? INFINITY : TONE_WIDTH;
  TwScale scale = origin->settings.scaling.scale;
  self->edge_gain = (float)(tw_scale_get_gain(scale, origin->sums, origin->sample_rate, FALSE) /
                            tw_scale_get_gain(scale, origin->sums, origin->sample_rate, TRUE));
  self->has_avx2 = tw_isa_get() >= TW_ISA_AVX2;
  return self;
}

void tw_reassigner_free(TwReassigner *reassigner) {
  g_free(reassigner->window);
  g_free(reassigner);
}

static void pack(const TwReassigner *self, const float *restrict re_window,
                 const float *restrict re, const float *restrict im_window,
                 const float *restrict im, float gain, TwComplex *restrict points) {
  for (size_t n = 0; n < self->length; n++)
    points[n] = (TwComplex){re_window[n] * (gain * re[n]), im_window[n] * (gain * im[n])};
  memset(points + self->length, 0, (self->size - self->length) * sizeof *points);
}

static void pack_pair(const TwReassigner *self, const float *first, const float *second, float gain,
                      TwComplex *points) {
  pack(self, self->window, first, self->slope, first, gain, points);
  pack(self, self->window, second, self->slope, second, gain, points + self->size);
  pack(self, self->ramp, first, self->ramp, second, gain, points + 2 * self->size);
}

FOR_AVX2 static void pack_pair_avx2(const TwReassigner *self, const float *first,
                                    const float *second, float gain, TwComplex *points) {
  pack_pair(self, first, second, gain, points);
}

void tw_reassigner_pack(const TwReassigner *self, const float *first, const float *second,
                        float gain, TwComplex *points) {
  (self->has_avx2 ? pack_pair_avx2 : pack_pair)(self, first, second, gain, points);
}

/* From one array of floats to the next. Arrays a power of two apart would compete for the same few
 * places in the cache. */
static size_t get_pitch(size_t count) {
  return (tw_divide_up(count, CACHE_LINE_FLOATS) + 5) * CACHE_LINE_FLOATS;
}

gboolean tw_places_init(TwPlaces *places, size_t size, GError **error) {
  size_t pitch = get_pitch(tw_bin_count(size)); /* leaves a zero beyond each end */
  places->memory =
      tw_new0(float, 2 * CACHE_LINE_FLOATS + 5 * pitch + 4 * get_pitch(size + 1), error);
  places->bin = places->memory ? tw_new(int, 2 * pitch, error) : NULL;
  if (!places->bin)
    return FALSE;
  places->frame = places->bin + pitch;
  places->shift = places->memory + 2 * CACHE_LINE_FLOATS -
                  (guintptr)places->memory / sizeof(float) % CACHE_LINE_FLOATS;
  places->delay = places->shift + pitch;
  places->power = places->delay + pitch;
  places->width = places->power + pitch;
  places->bin_power = places->width + pitch;
  places->parts = places->bin_power + pitch;
  return TRUE;
}

void tw_places_clear(TwPlaces *places) {
  g_free(places->memory);
  g_free(places->bin);
}

/* Real parts, then imaginary parts, each with bin 0 once more at its end as its own mirror image.
 * The compiler vectorises a loop that reads floats backwards, but not pairs of them. */
static void split(const TwComplex *restrict points, size_t size, float *restrict re,
                  float *restrict im) {
  for (size_t k = 0; k < size; k++) {
    re[k] = points[k].re;
    im[k] = points[k].im;
  }
  re[size] = re[0];
  im[size] = im[0];
}

/* Of a transform Z of two real signals, the real one's bin k is (Z[k] + conj Z[N − k]) / 2, and the
 * imaginary one's is the same of −i·Z. */
static void find_centres(const TwReassigner *self, const float *restrict parts, gboolean is_second,
                         float *restrict shift, float *restrict delay, float *restrict powers) {
  size_t size = self->size, pitch = get_pitch(size + 1);
  const float *re = parts, *im = re + pitch, *ramp_re = im + pitch, *ramp_im = ramp_re + pitch;
  const float *even = is_second ? ramp_im : ramp_re, *odd = is_second ? ramp_re : ramp_im;
  float length = (float)self->length, padding = (float)size / length, sign = is_second ? -1 : 1;
  for (size_t k = 0; k < tw_bin_count(size); k++) {
    TwComplex plain = {re[k] + re[size - k], im[k] - im[size - k]};
    TwComplex sloped = {im[k] + im[size - k], re[size - k] - re[k]};
    TwComplex ramped = {even[k] + even[size - k], sign * (odd[k] - odd[size - k])};
    float power = plain.re * plain.re + plain.im * plain.im, inverse = 1 / (power + LEAST_POWER);
    powers[k] = power / 4;
    shift[k] = (sloped.re * plain.im - sloped.im * plain.re) * inverse * padding;
    delay[k] = (ramped.re * plain.re + ramped.im * plain.im) * inverse * length;
  }
}

/* Here and below, a factor of 0 or 1 stands in for a branch, which would keep the loop from being
 * vectorised. */
static void settle_tones(const TwReassigner *self, const float *restrict shift,
                         const float *restrict bin_power, float *restrict delay,
                         float *restrict power, float *restrict width) {
  gssize n_bins = (gssize)tw_bin_count(self->size);
  float least_delay = LEAST_TONE_DELAY * (float)self->length, tone_width = self->tone_width;
  float own_excess = self->own_share - 1, neighbour_share = self->neighbour_share;
  for (gssize k = 0; k < n_bins; k++) {
    float below = fabsf(1 + shift[k] - shift[k - 1]), above = fabsf(1 + shift[k + 1] - shift[k]);
    float gap = MIN(below, above), neighbour = MAX(bin_power[k - 1], bin_power[k + 1]);
    int is_tone = gap < tone_width, stays = is_tone & (fabsf(delay[k]) < least_delay);
    float excess = own_excess * bin_power[k] + neighbour_share * MIN(neighbour, bin_power[k]);
    width[k] = MIN(gap, 1.0F);
    delay[k] = stays ? 0 : delay[k];
    power[k] = bin_power[k] + (float)is_tone * excess;
  }
}

/* A bin that would land outside its frame or the spectrum holds only rounding or interference, and
 * is dropped. */
static void round_places(const TwReassigner *self, const float *restrict shift,
                         const float *restrict delay, float lateness, float *restrict power,
                         int *restrict bins, int *restrict frames) {
  int n_bins = (int)tw_bin_count(self->size), last_frame = 2 * self->reach;
  int nyquist = self->size % 2 == 0 ? n_bins - 1 : 0;
  float end = (float)n_bins, half_length = (float)self->length / 2,
        per_sample = 1 / (float)self->hop;
  float middle = (float)self->reach + 0.5F + lateness * per_sample,
        edge_excess = self->edge_gain - 1;
  for (int k = 0; k < n_bins; k++) {
    float landing = (float)k + 0.5F + shift[k];
    float is_inside = (float)((landing >= 0) & (landing < end) & (fabsf(delay[k]) <= half_length));
    int bin = (int)(is_inside * landing), frame = (int)(middle + is_inside * delay[k] * per_sample);
    power[k] *= is_inside * (1 + (float)((bin == 0) | (bin == nyquist)) * edge_excess);
    bins[k] = bin;
    frames[k] = CLAMP(frame, 0, last_frame);
  }
}

static void place(const TwReassigner *self, const TwComplex *transforms, gboolean is_second,
                  float lateness, TwPlaces *places) {
  size_t size = self->size, pitch = get_pitch(size + 1);
  float *parts = places->parts;
  split(transforms + (is_second ? size : 0), size, parts, parts + pitch);
  if (!is_second)
    split(transforms + 2 * size, size, parts + 2 * pitch, parts + 3 * pitch);
  find_centres(self, parts, is_second, places->shift, places->delay, places->bin_power);
  settle_tones(self, places->shift, places->bin_power, places->delay, places->power, places->width);
  round_places(self, places->shift, places->delay, lateness, places->power, places->bin,
               places->frame);
}

FOR_AVX2 static void place_avx2(const TwReassigner *self, const TwComplex *transforms,
                                gboolean is_second, float lateness, TwPlaces *places) {
  place(self, transforms, is_second, lateness, places);
}

void tw_reassigner_place(const TwReassigner *self, const TwComplex *transforms, gboolean is_second,
                         float lateness, TwPlaces *places) {
  (self->has_avx2 ? place_avx2 : place)(self, transforms, is_second, lateness, places);
}
