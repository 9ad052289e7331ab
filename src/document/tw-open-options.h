#pragma once

#include "audio/tw-source.h"

/* --track and --time-expansion, which both programs take. They belong to a file, so they are not
 * among the settings, which are stored. */
typedef struct {
  char *track, *time_expansion;
} TwOpenTexts;

void tw_open_texts_clear(TwOpenTexts *texts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TwOpenTexts, tw_open_texts_clear)

/* Parsing the context then fills `texts`. */
void tw_open_texts_add_options(TwOpenTexts *texts, GOptionContext *context);
gboolean tw_open_texts_parse(const TwOpenTexts *texts, TwOpenOptions *options, GError **error);

/* Those that are not the defaults, for a command line, each after a space. */
char *tw_open_options_format(const TwOpenOptions *options);
