#include "ui/compare/tw-timing-bars.h"

GtkWidget *tw_timing_bars_new(TwDocument *document) {
  return gtk_label_new(NULL);
}
