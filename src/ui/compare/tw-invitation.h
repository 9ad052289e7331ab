#pragma once

#include "bench/tw-bench-report.h"

#include <adwaita.h>

/* What the page shows in place of a plot: what a run would tell, and the questions to start from.
 */
#define TW_TYPE_INVITATION (tw_invitation_get_type())
G_DECLARE_FINAL_TYPE(TwInvitation, tw_invitation, TW, INVITATION, AdwBin)

void tw_invitation_show(TwInvitation *self, TwSweep sweep, gboolean is_running);
