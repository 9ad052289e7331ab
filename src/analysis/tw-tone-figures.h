#pragma once

#include "analysis/tw-energy.h"
#include "analysis/tw-test-tone.h"

/* The figures of a test tone whose lines have been through tw_energy_new(). */
TwToneReading tw_tone_figures_compute(const TwTestTone *tone, const TwEnergy *energy, int trace,
                                      TwBand band);
