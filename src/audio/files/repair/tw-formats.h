#pragma once

#include "audio/files/repair/tw-parser.h"

/* Each of these adds the stream that begins at `start` and returns where it ends, or returns
 * `start` if the stream is not of its kind. */
gint64 tw_chunked_parse(TwParser *parser, gint64 start);
gint64 tw_au_parse(TwParser *parser, gint64 start);
gint64 tw_flac_parse(TwParser *parser, gint64 start);
gint64 tw_ogg_parse(TwParser *parser, gint64 start);
gint64 tw_mpeg_parse(TwParser *parser, gint64 start, gint64 end);

/* The same for FLAC frames without a header, of which the first lies from `start` to `latest`. */
gint64 tw_flac_parse_frames(TwParser *parser, gint64 start, gint64 latest);

/* Where MPEG frames first follow each other in [from, to), or else `to`. */
gint64 tw_mpeg_find(TwInput *input, gint64 from, gint64 to, gint64 end);

/* These take the rest of the file, if a decoder knows it by its header or else by its name.
 * A decoder that knows the kind of file but cannot read this one gives its reason. */
gboolean tw_other_parse(TwParser *parser, gint64 start, GError **reason);
gboolean tw_headerless_parse(TwParser *parser, const char *path);
