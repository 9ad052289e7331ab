#pragma once

#include "bench/tw-bench-report.h"

#include <gtk/gtk.h>

/* The plain questions that Compare opens on. Each is a setting of the page's own actions. */
typedef struct {
  const char *id;
  const char *title, *hint; /* marked with N_() */
  TwWorkload workload;
  TwSweep sweep;
  const char *size,
      *batch;        /* as typed; of the one that is swept, the largest. `batch` may be NULL */
  const char *lines; /* the legend's entry to toggle; may be NULL */
  gboolean has_dft;  /* beside Tuned */
  gboolean has_awkward_sizes, omits_transfers;
  gboolean needs_gpu; /* so a machine without one is shown the recorded H100 */
  gboolean is_only_recorded;
} TwQuestion;

/* Ends with an empty row. */
extern const TwQuestion tw_questions[];

/* NULL if there is none. */
const TwQuestion *tw_question_find(const char *id);

void tw_question_apply(const TwQuestion *question, GActionGroup *actions);

/* Rows and items that activate "compare.question". */
void tw_questions_fill_list(GtkListBox *list);
GMenuModel *tw_questions_new_menu(void);
