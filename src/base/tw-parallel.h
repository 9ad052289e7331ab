#pragma once

#include <glib.h>

#define TW_MAX_THREADS 256

/* `worker` is below tw_parallel_workers() and is never in two calls at once, so it can index
 * scratch memory. */
typedef void (*TwParallelFunc)(size_t task, unsigned worker, gpointer data);

/* How many threads share `n_tasks` when `threads` are asked for; 0 asks for every core. */
unsigned tw_parallel_workers(unsigned threads, size_t n_tasks);

/* Runs tasks 0 to n_tasks − 1, handing them out in order, and returns when all are done. The
 * caller works too, so calls may nest or come from several threads. */
void tw_parallel_for(unsigned threads, size_t n_tasks, TwParallelFunc func, gpointer data);

/* For tasks that can fail: keeps `error` in `first` unless that has one already, and otherwise
 * frees it. `error` may be NULL. */
void tw_parallel_keep_error(GError *_Atomic *first, GError *error);
