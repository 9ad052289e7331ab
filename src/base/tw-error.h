#pragma once

#include <gio/gio.h>

#define TW_ERROR (tw_error_quark())

/* Messages are whole sentences that name the cause and the way out. Cancellation is
 * G_IO_ERROR_CANCELLED. */
typedef enum {
  TW_ERROR_USAGE,       /* a value that cannot be right; the command line exits with 2 */
  TW_ERROR_UNAVAILABLE, /* a backend, device or library that this machine lacks */
  TW_ERROR_DEVICE,      /* a device failed to compile, allocate or run */
  TW_ERROR_MEMORY,
  TW_ERROR_AUDIO, /* audio that cannot be opened or read */
  TW_ERROR_FILE,  /* any other file that cannot be read or written */
} TwErrorCode;

GQuark tw_error_quark(void);

/* Sets a TW_ERROR and evaluates to FALSE, for `return tw_fail(...)`. */
#define tw_fail(error, code, ...) (g_set_error(error, TW_ERROR, code, __VA_ARGS__), FALSE)

static inline gboolean tw_error_is_cancelled(const GError *error) {
  return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}
