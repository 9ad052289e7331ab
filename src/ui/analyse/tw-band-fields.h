#pragma once

#include "ui/widgets/tw-document-box.h"

/* The frequencies of the document's box, as two fields. Typing into one makes a box. */
#define TW_TYPE_BAND_FIELDS (tw_band_fields_get_type())
G_DECLARE_FINAL_TYPE(TwBandFields, tw_band_fields, TW, BAND_FIELDS, TwDocumentBox)
