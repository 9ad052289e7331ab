#pragma once

#include "audio/files/tw-part.h"
#include "audio/tw-source.h"

/* What the formats' parsers share while a file is opened. */
typedef struct {
  const TwOpenOptions *options;
  GArray *parts; /* TwPart, all of one rate */
  gint64 frames; /* in those */
  gint64 end;    /* of the file, less the tags that close it */
  gboolean faults[TW_N_FAULTS];
  gboolean stopped; /* nothing further can be used */
  char *refusal;    /* why a part cannot be read */
  double tagged_expansion;
  GArray *gaps; /* TwGap */
  TwInput input;
} TwParser;

TwParser *tw_parser_new(const TwFile *file, const TwOpenOptions *options,
                        GCancellable *cancellable);
void tw_parser_free(TwParser *parser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwParser, tw_parser_free)

/* Finds a decoder for the part and adds it to the others, taking all that it holds. */
void tw_parser_add(TwParser *parser, TwPart *part);

/* The same, but if no decoder takes the part, that is no refusal, and `error` may be set. */
gboolean tw_parser_try(TwParser *parser, TwPart *part, GError **error);

/* Keeps the first reason given. */
void tw_parser_refuse(TwParser *parser, const char *format, ...) G_GNUC_PRINTF(2, 3);
