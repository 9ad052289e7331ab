#pragma once

#include "document/tw-options.h"

/* A twiddle-cli line for a shell, with each option of those results that differs from its default.
 */
char *tw_command_line_format(const char *command, const char *path, const TwSettings *settings,
                             TwResults results);

/* An absolute path as one word of such a line. */
char *tw_command_line_quote_path(const char *path);
