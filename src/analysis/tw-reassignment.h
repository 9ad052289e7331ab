#pragma once

#include "analysis/tw-power-scan.h"

/* The scan behind a reassigned spectrogram: each bin of each frame is moved to the time and
 * frequency at which its energy is centred. docs/mathematics.md has the formulas. */

/* As tw_power_scan_run() for the highest power, with the scan's groups as columns. But a TwRow's
 * powers are one for each of `n_rows`, and with its gain they are on the origin's scaling. The
 * rows' edges are in bins; rows that are narrower than a bin must be the lowest. */
gboolean tw_reassignment_run(const TwPowerScan *scan, const double *row_edges, int n_rows,
                             TwOrigin *origin, const TwMonitor *monitor, GError **error);
