#pragma once

#include <gio/gio.h>

/* Something that can be ticked, such as a device, as an item of a GListModel. Check boxes and
 * actions bind to its property "chosen". */
#define TW_TYPE_CHOICE (tw_choice_get_type())
G_DECLARE_FINAL_TYPE(TwChoice, tw_choice, TW, CHOICE, GObject)

/* `id` must last as long as `item`. `free_item` may be NULL. */
TwChoice *tw_choice_new(const char *id, gpointer item, GDestroyNotify free_item,
                        gboolean is_chosen);
gpointer tw_choice_get_item(TwChoice *self);

/* Whether the list has a choice with that id, and it is not chosen. */
gboolean tw_choices_exclude(GListModel *choices, const char *id);

/* The items of those chosen, borrowed. */
GPtrArray *tw_choices_list_chosen(GListModel *choices);
