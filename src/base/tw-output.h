#pragma once

#include <glib.h>
#include <stdio.h>

/* Writes a file whole or not at all: on failure the old file survives. Its permissions are kept,
 * and a symbolic link stays a link. `input_path`, if not NULL,
 * names a file that must not be overwritten under any of its names; "-" is standard input. */
gboolean tw_output_save(const char *path, GBytes *content, const char *input_path, GError **error);

/* What tw_output_save() can know beforehand, so that a long job is not run in vain. */
gboolean tw_output_check(const char *path, const char *input_path, GError **error);

/* Returns standard output, and from the first call on discards what goes to `stdout`. Libraries
 * print notes there, as libsndfile does on some damaged files, which would corrupt CSV or JSON.
 * Only for the main thread. */
FILE *tw_output_claim_stdout(void);

/* Whether `path` ends in `extension` (such as ".csv"), in any case. */
gboolean tw_output_has_extension(const char *path, const char *extension);

/* Refuses with TW_ERROR_USAGE a path that ends in none of `extensions`, which end in NULL. */
gboolean tw_output_check_extension(const char *path, const char *const *extensions, GError **error);
