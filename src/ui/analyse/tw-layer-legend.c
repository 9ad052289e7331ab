#include "ui/analyse/tw-layer-legend.h"

#include <glib/gi18n.h>

/* The document's layer, or −1. A plot leaves out those that have no result. */
static int find_layer(TwAnalyser *analyser, TwResults which, TwLegendHit hit) {
  TwLayerResult layers[TW_MAX_LAYERS];
  return hit.layer >= 0 && tw_analyser_list_layers(analyser, which, layers) > 1
             ? layers[hit.layer].index
             : -1;
}

gboolean tw_layer_legend_explain(TwAnalyser *analyser, TwResults which, TwLegendHit hit,
                                 GtkTooltip *tooltip) {
  int index = find_layer(analyser, which, hit);
  if (index < 0)
    return FALSE;
  const TwLayer *layer = tw_document_get_layer(tw_analyser_get_document(analyser), index);
  g_autofree char *text =
      g_strdup_printf(hit.is_on_tag ? _("Match “%s” in loudness to the first file, or undo that")
                                    : _("Hide or show “%s”"),
                      tw_source_get_info(layer->source)->name);
  gtk_tooltip_set_text(tooltip, text);
  return TRUE;
}

gboolean tw_layer_legend_click(TwAnalyser *analyser, TwResults which, TwLegendHit hit) {
  int index = find_layer(analyser, which, hit);
  if (index < 0)
    return FALSE;
  TwDocument *document = tw_analyser_get_document(analyser);
  const TwLayer *layer = tw_document_get_layer(document, index);
  if (hit.is_on_tag)
    tw_document_set_layer_matched(document, index, !layer->is_matched);
  else
    tw_document_set_layer_hidden(document, index, !layer->is_hidden);
  return TRUE;
}
