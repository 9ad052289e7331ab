#pragma once

#include "document/tw-analyser.h"
#include "ui/widgets/tw-figure-dialog.h"

/* Exports of levels, distortion, bands and responses as they are at the moment of the call. `which`
 * is one of TW_RESULT_MEASUREMENTS, or TW_RESULT_CURVE for the numbers of several spectra, and must
 * be ready. Overlaid files go in unless they are hidden.
 */

void tw_export_measurement(GtkWidget *widget, TwAnalyser *analyser, TwResults which);

/* Bands and responses: the dialog for a figure, or the clipboard. The picture has `plot`'s size. */
void tw_offer_measurement_figure(GtkWidget *plot, TwAnalyser *analyser, TwResults which,
                                 TwFigureFunc use);

/* The twiddle-cli line that makes the same numbers or, with TW_RESULT_PICTURE in `which`, the same
 * picture. NULL if there is none. */
char *tw_export_measurement_command(TwAnalyser *analyser, TwResults which);
