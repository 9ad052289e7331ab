#include "learn/tw-glossary.h"

#include <glib/gi18n.h>

const TwName tw_glossary[] = {
    {"imaginary", N_("The upward direction of the plane. Its unit is i, and multiplying by i turns "
                     "an arrow by 90°, so that i² = −1.")},
    {"phasor", N_("An arrow that turns at a steady rate. Its real part draws a cosine.")},
    {"sample", N_("The value of a signal at one instant.")},
    {"frame", N_("The N samples that are analysed together.")},
    {"amplitude", N_("The height of a wave, from its middle to a crest.")},
    {"phase", N_("The angle at which a wave’s phasor starts.")},
    {"probe", N_("A wave of known frequency that the signal is multiplied by.")},
    {"correlation", N_("The sum of the products of two signals, sample by sample.")},
    {"magnitude", N_("The length of a complex number’s arrow: √(real² + imaginary²).")},
    {"bin", N_("One output of the DFT: the sum for a whole number of cycles a frame.")},
    {"DFT", N_("The discrete Fourier transform, which turns N samples into N bins.")},
    {"spectrum", N_("How much a signal holds of each frequency.")},
    {"sample rate", N_("How many samples are taken in a second.")},
    {"Nyquist", N_("Half the sample rate.")},
    {"component", N_("The tone that a bin and its mirror image make together.")},
    {"coefficient", N_("A component’s amplitude and phase, as one complex number.")},
    {"energy", N_("The sum of the squares of the samples.")},
    {"decibel",
     N_("20·log₁₀ of a ratio of amplitudes: −20 dB is a tenth, and −40 dB a hundredth.")},
    {"leakage", N_("The spread of one tone over bins that are not its own.")},
    {"window", N_("Weights that fade a frame in and out before the DFT.")},
    {"main lobe", N_("The wide peak that a tone makes in a spectrum.")},
    {"sidelobe", N_("One of the smaller ripples on either side of the main lobe.")},
    {"alias", N_("The slower tone that has the same samples as a faster one.")},
    {"beat", N_("One swell and fade of two close tones. As many come in a second as the tones "
                "differ in hertz.")},
    {"convolution", N_("A sliding weighted sum: each output mixes a sample with those before it.")},
    {"tap", N_("One weight of a filter.")},
    {"gain", N_("The factor by which a filter multiplies the amplitude at a frequency.")},
    {"dBFS", N_("Decibels from full scale: a tone of amplitude 1 is at 0 dBFS.")},
    {"cutoff", N_("The frequency at which a filter goes from passing to stopping.")},
    {"transition", N_("The band round the cutoff in which a filter’s gain falls.")},
    {"stopband", N_("The frequencies that a filter all but removes.")},
    {"spectrogram", N_("The spectra of successive frames, side by side, with level as colour.")},
    {"twiddle",
     N_("A power of W = exp(−2πi/N). Multiplying by it turns an arrow and keeps its length.")},
    {"butterfly", N_("The step that makes a + W·b and a − W·b from a and b.")},
    {"FFT", N_("The fast Fourier transform: the same bins as the DFT, for far less work.")},
    {"radix", N_("How many short DFTs a stage of the FFT joins into one.")},
    {"thread", N_("One of the many workers that run the same program on a GPU.")},
    {"block", N_("A group of threads that share a fast memory, and can wait for each other.")},
    {"barrier", N_("A point where each thread waits until its whole block has arrived.")},
    {"kernel", N_("A program that a GPU runs on many threads at once.")},
    {"stride", N_("The distance in memory between the values that neighbouring threads read.")},
    {0},
};

const char *tw_glossary_define(const char *term) {
  for (const TwName *entry = tw_glossary; entry->name; entry++)
    if (g_str_equal(entry->name, term))
      return _(entry->label);
  return NULL;
}

static gboolean append_link(const GMatchInfo *match, GString *markup, gpointer unused) {
  g_autofree char *word = g_match_info_fetch(match, 1);
  g_autofree char *name = g_match_info_fetch(match, 2);
  const char *term = name && *name ? name : word;
  g_autofree char *definition = g_markup_escape_text(tw_glossary_define(term) ?: "", -1);
  g_string_append_printf(markup, "<a href=\"%s\" title=\"%s\">%s</a>", term, definition, word);
  return FALSE;
}

char *tw_glossary_link_terms(const char *markup) {
  g_autoptr(GRegex) term = g_regex_new("\\{([^|}]+)\\|?([^}]*)\\}", 0, 0, NULL);
  return g_regex_replace_eval(term, markup, -1, 0, 0, append_link, NULL, NULL);
}
