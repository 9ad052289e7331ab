#pragma once

#include "analysis/tw-power-scan.h"

/* Does the frames of a power scan whose samples are kept on a device, and sets `done` to their
 * numbers on the grid. They may be none, and are fewer if the device fails. */
gboolean tw_resident_scan_run(const TwPowerScan *scan, TwOrigin *origin, const TwMonitor *monitor,
                              TwSpan *done, GError **error);

/* Whether it would do all of the frames, and so soon that a draft would show nothing earlier. */
gboolean tw_resident_scan_is_quick(const TwPowerScan *scan, const TwOrigin *origin);

/* After a scan that had to read frames, so that the next may not have to. */
void tw_resident_scan_invite(const TwPowerScan *scan, const TwOrigin *origin);
