#pragma once

#include "analysis/tw-settings.h"
#include "document/tw-results.h"

/* The one table that ties each setting to its text. Command lines, the window's controls, stored
 * settings and the notes in exported files all go through it. */

/* The long names, such as "size", of the options that affect those results. Free the array only. */
const char **tw_options_list(TwResults results);

/* The results that a change from one to the other makes stale. */
TwResults tw_options_compare(const TwSettings *a, const TwSettings *b);

/* Fails with TW_ERROR_USAGE, or TW_ERROR_FILE for a microphone's file, and then leaves the settings
 * as they were. */
gboolean tw_options_set(TwSettings *settings, const char *name, const char *text, GError **error);

/* Text that tw_options_set() reads back exactly, in any locale; empty for a setting left open. */
char *tw_options_get(const TwSettings *settings, const char *name);

/* The choices of an option that has a fixed list of them, or NULL. */
const TwName *tw_options_get_choices(const char *name);

TwResults tw_options_get_affected(const char *name);

/* Whether, among these settings, that option has any effect on those results. */
gboolean tw_options_is_used(const TwSettings *settings, const char *name, TwResults results);

/* A group that parses every option into `settings`, which must outlive it, and lists in its help
 * those of `results` that are not `unlisted`. It adds the long name of each option that it meets to
 * `given`. Either may be NULL. */
GOptionGroup *tw_options_new_group(TwSettings *settings, TwResults results,
                                   const char *const *unlisted, GPtrArray *given);

/* After parsing: one whole frame is rectangular, unless a window was named too. */
void tw_options_settle_window(TwSettings *settings, GPtrArray *given);
