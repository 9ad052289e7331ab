#pragma once

#include "analysis/tw-origin.h"
#include "plot/tw-axis.h"

/* The axes and words that the analysis plots share. */

TwAxis tw_frequency_axis(const TwSettings *settings, double sample_rate);

/* An end that the view leaves open is NAN: see tw-level-fit.h. */
TwAxis tw_level_axis(const TwView *view, const TwScaling *scaling);

/* For people: "1000.25 Hz", with as many decimals as `resolution` in Hz calls for. */
char *tw_caption_frequency(double frequency, double resolution);

/* For people: "A4 +3 ¢". */
char *tw_caption_note(double frequency);

/* The file, its rate and the selection. */
char *tw_caption_describe_audio(const TwOrigin *origin);

/* Adds the weighting and the calibration, each after a dot, where they apply. */
void tw_caption_append_scaling(GString *text, const TwScaling *scaling);

/* Adds a file's gain after a dot, unless it has none. */
void tw_caption_append_gain(GString *text, double gain_db);

/* The audio and every setting behind a result. `is_averaged` is for a spectrum. */
char *tw_caption_describe(const TwOrigin *origin, gboolean is_averaged);

/* For a cursor: "440.0 Hz · −6.02 dBFS · A4 +0 ¢". The level may be NAN, and is then left out. */
char *tw_caption_point(double frequency, double resolution, double level, const TwScaling *scaling);
