#include "analysis/tw-reassigned-frame.h"

#include "analysis/tw-signal-pair.h"
#include "base/tw-memory.h"

#include <float.h>
#include <math.h>

/* A bin that lands this close to a neighbour, in bins, is part of a tone. */
#define TONE_WIDTH 0.25F
/* Of the window's length. Noise makes a steady tone's time waver, which would leave gaps in its
 * line where frames are close together. So a tone is not moved by less than this. */
#define LEAST_TONE_DELAY (1 / 32.0F)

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

TwReassigner *tw_reassigner_new(const TwOrigin *origin, GError **error) {
  size_t length = origin->window_length;
  float *window = tw_new(float, 3 * length, error);
  if (!window)
    return NULL;
  TwReassigner *self = g_new(TwReassigner, 1);
  *self = (TwReassigner){.size = origin->settings.size,
                         .length = length,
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

void tw_reassigner_pack(const TwReassigner *self, const float *first, const float *second,
                        float gain, TwComplex *points) {
  pack(self, self->window, first, self->slope, first, gain, points);
  pack(self, self->window, second, self->slope, second, gain, points + self->size);
  pack(self, self->ramp, first, self->ramp, second, gain, points + 2 * self->size);
}

gboolean tw_places_init(TwPlaces *places, size_t size, GError **error) {
  size_t n_bins = tw_bin_count(size), pitch = n_bins + 2; /* a neighbour beyond each end */
  places->memory = tw_new0(float, 5 * pitch, error);
  places->mirrors = places->memory ? tw_new(TwComplex, 2 * n_bins, error) : NULL;
  if (!places->mirrors)
    return FALSE;
  places->shift = places->memory + 1;
  places->delay = places->shift + pitch;
  places->power = places->delay + pitch;
  places->width = places->power + pitch;
  places->bin_powers = places->width + pitch;
  return TRUE;
}

void tw_places_clear(TwPlaces *places) {
  g_free(places->memory);
  g_free(places->mirrors);
}

/* In rising order: the compiler does not vectorise a loop that reads pairs of floats backwards. */
static void copy_mirrors(const TwComplex *restrict points, size_t size,
                         TwComplex *restrict mirrors) {
  mirrors[0] = points[0];
  for (size_t k = 1; k < tw_bin_count(size); k++)
    memcpy(&mirrors[k], &points[size - k], sizeof *mirrors);
}

static void find_centres(const TwReassigner *self, const TwComplex *restrict own,
                         const TwComplex *restrict ramps, const TwComplex *restrict mirrors,
                         gboolean is_second, float *restrict shift, float *restrict delay,
                         float *restrict powers) {
  size_t n_bins = tw_bin_count(self->size);
  float length = (float)self->length, padding = (float)self->size / length;
  float of_first = is_second ? 0 : length, of_second = is_second ? length : 0;
  for (size_t k = 0; k < n_bins; k++) {
    TwBinPair bin = tw_bin_pair_separate(own[k], mirrors[k]);
    TwBinPair timed = tw_bin_pair_separate(ramps[k], mirrors[n_bins + k]);
    TwComplex plain = bin.reference, sloped = bin.measured;
    TwComplex ramped = {of_first * timed.reference.re + of_second * timed.measured.re,
                        of_first * timed.reference.im + of_second * timed.measured.im};
    powers[k] = plain.re * plain.re + plain.im * plain.im;
    float inverse = 1 / (powers[k] + FLT_MIN);
    shift[k] = (sloped.re * plain.im - sloped.im * plain.re) * inverse * padding;
    delay[k] = (ramped.re * plain.re + ramped.im * plain.im) * inverse;
  }
}

static void weigh_bins(const TwReassigner *self, const float *restrict shift,
                       const float *restrict powers, float *restrict delay, float *restrict power,
                       float *restrict width) {
  gssize n_bins = (gssize)tw_bin_count(self->size);
  float least_delay = LEAST_TONE_DELAY * (float)self->length;
  float own_share = self->own_share, neighbour_share = self->neighbour_share;
  for (gssize k = 0; k < n_bins; k++) {
    float below = fabsf(1 + shift[k] - shift[k - 1]), above = fabsf(1 + shift[k + 1] - shift[k]);
    float gap = MIN(below, above), neighbour = MAX(powers[k - 1], powers[k + 1]);
    width[k] = MIN(gap, 1.0F);
    delay[k] = (gap < TONE_WIDTH) & (fabsf(delay[k]) < least_delay) ? 0 : delay[k];
    neighbour = MIN(neighbour, powers[k]);
    power[k] = own_share * powers[k] + neighbour_share * neighbour;
  }
}

void tw_reassigner_place(const TwReassigner *self, const TwComplex *transforms, gboolean is_second,
                         TwPlaces *places) {
  size_t n_bins = tw_bin_count(self->size);
  const TwComplex *own = transforms + (is_second ? self->size : 0),
                  *ramps = transforms + 2 * self->size;
  copy_mirrors(own, self->size, places->mirrors);
  if (!is_second)
    copy_mirrors(ramps, self->size, places->mirrors + n_bins);
  find_centres(self, own, ramps, places->mirrors, is_second, places->shift, places->delay,
               places->bin_powers);
  weigh_bins(self, places->shift, places->bin_powers, places->delay, places->power, places->width);
}
