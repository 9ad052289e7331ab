#pragma once

#include <gio/gio.h>
#include <locale.h>
#include <stdio.h>

/* The content of a data file, printed into memory. Between begin and end this thread writes numbers
 * with a decimal point, and running out of memory is an error rather than an abort. */
typedef struct {
  FILE *file;
  GOutputStream *memory;
  locale_t previous_locale;
} TwBuffer;

FILE *tw_buffer_begin(TwBuffer *buffer);
/* Leaves the locale alone, for a picture whose labels are meant for people. */
FILE *tw_buffer_begin_binary(TwBuffer *buffer);
GBytes *tw_buffer_end(TwBuffer *buffer, GError **error);
