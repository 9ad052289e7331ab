#pragma once

#include "audio/files/tw-part.h"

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
  TW_FAULT_SAMPLE_SIZE,
  TW_FAULT_VOC_BLOCKS,
  TW_FAULT_HEADERLESS,
  TW_N_FAULTS,
} TwFault;

/* What the formats' parsers share while a file is opened. */
typedef struct {
  GArray *parts; /* TwPart, all of one rate and channel count */
  gint64 frames; /* in those */
  gint64 end;    /* of the file, less the tags that close it */
  gboolean faults[TW_N_FAULTS];
  gboolean stopped; /* nothing further can be used */
  char *refusal;    /* why a part cannot be read */
  TwInput input;
} TwParser;

TwParser *tw_parser_new(const TwFile *file, GCancellable *cancellable);
void tw_parser_free(TwParser *parser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwParser, tw_parser_free)

/* Finds a decoder for the part and adds it to the others, taking all that it holds. */
void tw_parser_add(TwParser *parser, TwPart *part);

/* Keeps the first reason given. */
void tw_parser_refuse(TwParser *parser, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A sentence for each fault that was found. */
GPtrArray *tw_parser_list_warnings(const TwParser *parser);
