#pragma once

#include "audio/tw-generator.h"
#include "document/tw-document.h"
#include "document/tw-job.h"

/* The job that opens audio for a document: a TwOpening goes to the worker, and a TwOpened returns.
 */
typedef struct TwOpening TwOpening;
typedef struct TwOpened TwOpened;

/* With `n_kept` 0 the files replace what is open. Else they are overlaid on that many layers. */
TwOpening *tw_opening_new_for_files(char **paths, const TwOpenOptions *options, int n_kept);
/* The open file with other options. What is overlaid on it stays. */
TwOpening *tw_opening_new_again(const char *path, const TwOpenOptions *options);
TwOpening *tw_opening_new_for_signal(TwSignal signal);
void tw_opening_free(TwOpening *opening);

/* A TwJobClass's `run`. It never fails: a bad file is noted, and the rest are opened. */
gpointer tw_opening_run(TwJob *job, gpointer opening, GError **error);

/* Gives the document what could be opened. Fails with a line for each file that could not. */
gboolean tw_opened_apply(const TwOpened *opened, TwDocument *document, GError **error);
void tw_opened_free(TwOpened *opened);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwOpened, tw_opened_free)
