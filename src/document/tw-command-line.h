#pragma once

#include "analysis/tw-origin.h"
#include "document/tw-options.h"

/* A twiddle-cli line for a shell, for the origin's file, with each option of those results that
 * differs from its default in `settings`. */
char *tw_command_line_format(const char *command, const TwOrigin *origin,
                             const TwSettings *settings, TwResults results);

/* An absolute path as one word of such a line. */
char *tw_command_line_quote_path(const char *path);
