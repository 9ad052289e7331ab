#pragma once

#include "analysis/tw-settings.h"

/* What the window does when β changes: the exact spectrum and spectrogram of all of a source. */
typedef struct TwRedraw TwRedraw;

/* The settings give all but β, the backend and the algorithm. */
TwRedraw *tw_redraw_new(TwSource *source, const TwSettings *settings);
void tw_redraw_free(TwRedraw *redraw);

/* With a new β each time, on the plan's device and by its algorithm. It cannot be timed in parts,
 * so all of it counts as compute. Unless `is_resident`, audio that the device keeps is not used. */
gboolean tw_redraw_run(TwRedraw *redraw, const TwPlan *plan, gboolean is_resident, const TwRun *run,
                       GError **error);

/* Whether that plan is the CPU's tuned one, which the others are held against. */
gboolean tw_redraw_is_reference(const TwPlan *plan);

/* The relative L2 error of the last run's powers, in the spectrum or the spectrogram, whichever is
 * worse. */
gboolean tw_redraw_check(const TwRedraw *redraw, GCancellable *cancellable, double *relative_error,
                         GError **error);
