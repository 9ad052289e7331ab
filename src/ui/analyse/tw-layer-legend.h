#pragma once

#include "document/tw-analyser.h"
#include "plot/tw-legend.h"

#include <gtk/gtk.h>

/* The pointer on the legend of several files' `which`: a name hides its file, and a tag matches it.
 * Each returns FALSE if the hit is on no such entry. */
gboolean tw_layer_legend_explain(TwAnalyser *analyser, TwResults which, TwLegendHit hit,
                                 GtkTooltip *tooltip);
gboolean tw_layer_legend_click(TwAnalyser *analyser, TwResults which, TwLegendHit hit);
