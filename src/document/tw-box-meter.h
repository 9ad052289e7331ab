#pragma once

#include "document/tw-document.h"

/* Keeps the RMS level of the document's box up to date, from the audio itself. It emits "changed".
 */
#define TW_TYPE_BOX_METER (tw_box_meter_get_type())
G_DECLARE_FINAL_TYPE(TwBoxMeter, tw_box_meter, TW, BOX_METER, GObject)

TwBoxMeter *tw_box_meter_new(TwDocument *document);

/* For people: a trace's level with its unit, or why there is none. NULL while it is measured. */
char *tw_box_meter_describe(TwBoxMeter *self, int trace);
