#pragma once

#include "analysis/tw-origin.h"
#include "analysis/tw-traces.h"

/* Integrated loudness after ITU-R BS.1770 and its range after EBU Tech 3342, by libebur128. */
typedef struct TwLoudness TwLoudness;

TwLoudness *tw_loudness_new(const TwOrigin *origin, const TwSourceInfo *info);
void tw_loudness_free(TwLoudness *loudness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwLoudness, tw_loudness_free)

/* The next `count` samples of every trace. */
void tw_loudness_add(TwLoudness *loudness, const TwTraces *traces, size_t count);

/* Returns why one or both are NAN, or NULL. */
const char *tw_loudness_read(TwLoudness *loudness, double *lufs, double *range_lu);
