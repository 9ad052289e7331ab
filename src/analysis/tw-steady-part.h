#pragma once

#include "analysis/tw-origin.h"

/* Where a test tone lies in a capture that has silence, fades or dropouts too: the part of the
 * origin's span with the most energy over which a trace keeps one level. Its count is 0 if there is
 * none. */
gboolean tw_steady_part_find(TwSource *source, const TwOrigin *origin, int trace, TwSpan *part,
                             GCancellable *cancellable, GError **error);
