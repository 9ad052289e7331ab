#pragma once

#include "audio/repair/tw-layout.h"

typedef enum {
  TW_FAULT_UNDERSTATED,
  TW_FAULT_CUT,
  TW_FAULT_DAMAGED,
  TW_FAULT_BROKEN_CHUNK,
  TW_FAULT_JOINED,
  TW_FAULT_MIXED,
  TW_FAULT_UNREAD,
  TW_FAULT_LOW_BITS,
  TW_FAULT_MAYBE_LOW_BITS,
  TW_FAULT_SLOT_SIZE,
  TW_FAULT_VOC_BLOCKS,
  TW_FAULT_HEADERLESS,
  TW_N_FAULTS,
} TwFault;

/* The making of a layout. */
typedef struct {
  TwLayout *layout;
  gint64 end; /* of the file, less the tags that close it */
  gboolean faults[TW_N_FAULTS];
  gboolean stopped; /* nothing further can be used */
  char *refusal;    /* why a part cannot be read */
  TwScan scan;
} TwSurvey;

/* Probes and measures a part and adds it to the layout, taking its header. `part->frames`, unless
 * 0, is an upper bound on its length. */
void tw_survey_add(TwSurvey *survey, TwPart *part);

/* How many frames of a probed part decode, from `frame` on and up to `limit` of them. `met_damage`
 * may be NULL. */
gint64 tw_survey_count(TwSurvey *survey, const TwPart *part, gint64 frame, gint64 limit,
                       gboolean *met_damage);

/* Keeps the first reason given. */
void tw_survey_refuse(TwSurvey *survey, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Starts a part's header as a copy of its first bytes, or adds more of the file to it. */
void tw_survey_copy(TwSurvey *survey, TwPart *part, gint64 offset, gint64 count);

void tw_part_patch(TwPart *part, gint64 offset, int size, gboolean big_endian, guint64 number);

/* Each of these adds the stream that begins at `start` and returns where it ends, or returns
 * `start` if the stream is not of its kind. */
gint64 tw_chunks_survey(TwSurvey *survey, gint64 start);
gint64 tw_au_survey(TwSurvey *survey, gint64 start);
gint64 tw_flac_survey(TwSurvey *survey, gint64 start);
gint64 tw_ogg_survey(TwSurvey *survey, gint64 start);
gint64 tw_mpeg_survey(TwSurvey *survey, gint64 start, gint64 end);

/* These take the rest of the file, if libsndfile knows it by its header or else by its name. */
gboolean tw_rare_survey(TwSurvey *survey, gint64 start);
gboolean tw_headerless_survey(TwSurvey *survey, const char *path);

/* Where MPEG frames first follow each other in [from, to), or else `to`. */
gint64 tw_mpeg_find(TwScan *scan, gint64 from, gint64 to, gint64 end);

/* Settles what integer samples in slots wider than themselves mean. `format` is where the body of
 * the WAV format chunk lies in the file, and `copy` where it lies in the part's header. */
void tw_slots_survey(TwSurvey *survey, TwPart *part, gint64 format, gint64 copy,
                     gboolean big_endian);

/* The end of the ID3 or APE tag at `offset`, or `offset` if there is none. */
gint64 tw_tags_skip(TwScan *scan, gint64 offset);

/* The end of the file less the tags that can be found from its end. */
gint64 tw_tags_trim(TwScan *scan);

/* Refuses what begins at `start` if it is a known kind of file that libsndfile cannot read. */
gboolean tw_foreign_refuse(TwSurvey *survey, gint64 start);

/* Refuses audio in `encoding`, with a way to convert it. */
void tw_foreign_refuse_as(TwSurvey *survey, const char *encoding);
