#pragma once

#include "audio/files/decoders/tw-decoder.h"

#include <sndfile.h>

extern const TwDecoderKind tw_sndfile_decoder;

/* The rest serves header repair, which asks libsndfile what it makes of a header. */

/* FALSE if libsndfile does not know the part. `log`, unless NULL, gets its notes on the header. */
gboolean tw_sndfile_read_header(TwInput *input, const TwPart *part, SF_INFO *info, char **log);

/* The same for what libsndfile knows only by its name or its resource fork. */
gboolean tw_sndfile_read_header_at(const char *path, SF_INFO *info);

/* Says that the part is bare samples of this format and byte order, with no header. */
void tw_sndfile_set_raw(TwPart *part, SF_INFO info);

/* Makes the part bare samples, so that no size field limits it, if its encoding allows. */
gboolean tw_sndfile_drop_header(TwInput *input, TwPart *part);
