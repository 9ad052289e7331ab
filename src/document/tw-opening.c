#include "document/tw-opening.h"

#include "base/tw-error.h"
#include "document/tw-store.h"

#include <glib/gi18n.h>

enum {
  MOST_FAULTS = 5 /* a dropped folder of pictures must not fill the window with them */
};

struct TwOpening {
  GStrv paths; /* NULL for a built-in signal */
  TwOpenOptions options;
  TwSignal signal;
  int n_kept;
  gboolean is_again;
};

struct TwOpened {
  GPtrArray *sources;
  GPtrArray *faults; /* sentences, ending in NULL */
  gboolean is_overlay, is_again;
};

TwOpening *tw_opening_new_for_files(char **paths, const TwOpenOptions *options, int n_kept) {
  return g_memdup2(&(TwOpening){.paths = g_strdupv(paths), .options = *options, .n_kept = n_kept},
                   sizeof(TwOpening));
}

TwOpening *tw_opening_new_again(const char *path, const TwOpenOptions *options) {
  TwOpening *opening = tw_opening_new_for_files((char *[]){(char *)path, NULL}, options, 0);
  opening->is_again = TRUE;
  return opening;
}

TwOpening *tw_opening_new_for_signal(TwSignal signal) {
  return g_memdup2(&(TwOpening){.signal = signal}, sizeof(TwOpening));
}

void tw_opening_free(TwOpening *opening) {
  g_strfreev(opening->paths);
  g_free(opening);
}

static void open_files(const TwOpening *opening, TwOpened *opened, GCancellable *cancellable) {
  char **path = opening->paths;
  guint n_unlisted = 0;
  for (; *path && opening->n_kept + opened->sources->len < TW_MAX_LAYERS; path++) {
    g_autoptr(GError) error = NULL;
    TwSource *source = tw_source_open_with(*path, &opening->options, cancellable, &error);
    if (source)
      g_ptr_array_add(opened->sources, source);
    else if (opened->faults->len < MOST_FAULTS)
      g_ptr_array_add(opened->faults, g_strdup(error->message));
    else
      n_unlisted++;
  }
  if (n_unlisted > 0)
    g_ptr_array_add(opened->faults,
                    g_strdup_printf(ngettext("%u more file could not be read.",
                                             "%u more files could not be read.", n_unlisted),
                                    n_unlisted));
  guint n_left = g_strv_length(path);
  if (n_left > 0)
    g_ptr_array_add(
        opened->faults,
        g_strdup_printf(
            ngettext(
                "The window holds eight files, so %u was left out. twiddle-cli takes any number.",
                "The window holds eight files, so %u were left out. twiddle-cli takes any number.",
                n_left),
            n_left));
}

gpointer tw_opening_run(TwJob *job, gpointer request, GError **error) {
  const TwOpening *opening = request;
  TwOpened *opened = g_new(TwOpened, 1);
  *opened = (TwOpened){.sources = g_ptr_array_new_with_free_func((GDestroyNotify)tw_source_unref),
                       .faults = g_ptr_array_new_null_terminated(1, g_free, TRUE),
                       .is_overlay = opening->n_kept > 0,
                       .is_again = opening->is_again};
  if (opening->paths)
    open_files(opening, opened, tw_job_get_cancellable(job));
  else
    g_ptr_array_add(opened->sources, tw_generator_new_source(opening->signal));
  for (guint i = 0; i < opened->sources->len; i++)
    tw_source_enable_cache(opened->sources->pdata[i]);
  return opened;
}

gboolean tw_opened_apply(const TwOpened *opened, TwDocument *document, GError **error) {
  for (guint i = 0; i < opened->sources->len; i++) {
    TwSource *source = opened->sources->pdata[i];
    if (tw_source_get_info(source)->path)
      tw_store_add_recent_file(tw_source_get_info(source)->path);
    if (opened->is_again)
      tw_document_replace_source(document, source);
    else if (i == 0 && !opened->is_overlay)
      tw_document_set_source(document, source);
    else
      tw_document_add_layer(document, source);
  }
  if (opened->faults->len == 0)
    return TRUE;
  g_autofree char *faults = g_strjoinv("\n", (char **)opened->faults->pdata);
  return tw_fail(error, TW_ERROR_AUDIO, "%s", faults);
}

void tw_opened_free(TwOpened *opened) {
  g_ptr_array_unref(opened->sources);
  g_ptr_array_unref(opened->faults);
  g_free(opened);
}
