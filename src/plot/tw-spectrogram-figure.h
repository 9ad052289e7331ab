#pragma once

#include "analysis/tw-spectrogram.h"
#include "plot/tw-figure.h"

/* A saved picture of the spectrogram of the settings' selection. The figure's size is that of one
 * channel's panel; axes and the colours' legend add to it. */

/* With a cell for each pixel of the figure, and frames chosen as for the window. */
TwSpectrogram *tw_spectrogram_figure_compute(TwSource *source, const TwSettings *settings,
                                             const TwFigure *figure, const TwMonitor *monitor,
                                             GError **error);

/* As tw_picture_render(). For a preview, the spectrogram may have been computed for another size.
 */
GBytes *tw_spectrogram_figure_render(TwSource *source, const TwSettings *settings,
                                     const TwFigure *figure, const TwSpectrogram *spectrogram,
                                     const char *path, GError **error);
