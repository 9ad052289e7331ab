#pragma once

#include "audio/files/tw-input.h"

#define TW_OGG_HEADER_SIZE 27

enum {
  TW_OGG_CONTINUED = 1,
  TW_OGG_FIRST_PAGE = 2,
  TW_OGG_LAST_PAGE = 4
};

typedef struct {
  gint64 start, body, end;
  int flags;
  guint32 serial, sequence;
  gint64 granule; /* the position after the page, or −1 */
} TwOggPage;

/* FALSE unless a whole page with the right checksum begins at `start`. */
gboolean tw_ogg_page_read(TwInput *input, gint64 start, TwOggPage *page);

/* Corrects the checksum of a page in memory that was changed. */
void tw_ogg_page_update_checksum(guint8 *page, size_t size);
