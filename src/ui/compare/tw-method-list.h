#pragma once

#include "bench/tw-contender.h"

#include <gtk/gtk.h>

/* A check box for each TwBenchMethod. The signal "changed" follows each tick. */
#define TW_TYPE_METHOD_LIST (tw_method_list_get_type())
G_DECLARE_FINAL_TYPE(TwMethodList, tw_method_list, TW, METHOD_LIST, GtkGrid)

/* Adds "use-dft" and so on. */
void tw_method_list_add_actions(TwMethodList *self, GActionMap *actions);

/* Chooses that method alone, or with NULL all. */
void tw_method_list_choose(TwMethodList *self, const TwBenchMethod *only);

/* A TwChoice for each method. */
GListModel *tw_method_list_get_choices(TwMethodList *self);
