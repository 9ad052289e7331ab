#pragma once

#include "document/tw-document.h"

#include <adwaita.h>

/* Sets the document's calibration, from a number or a calibrator's recording, with its unit and the
 * microphone's file. Each change applies at once. */
#define TW_TYPE_CALIBRATION_DIALOG (tw_calibration_dialog_get_type())
G_DECLARE_FINAL_TYPE(TwCalibrationDialog, tw_calibration_dialog, TW, CALIBRATION_DIALOG, AdwWindow)

/* `widget` is any widget in the window. */
void tw_calibration_dialog_show(GtkWidget *widget, TwDocument *document);
