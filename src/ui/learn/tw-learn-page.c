#include "ui/learn/tw-learn-page.h"

#include "ui/tw-page.h"

struct _TwLearnPage {
  AdwBin parent;
  GSimpleActionGroup *actions;
  GMenuModel *export_menu;
};

static GActionGroup *get_actions(TwPage *page) {
  return G_ACTION_GROUP(TW_LEARN_PAGE(page)->actions);
}

static GMenuModel *get_export_menu(TwPage *page) {
  return TW_LEARN_PAGE(page)->export_menu;
}

static void page_init(TwPageInterface *iface) {
  iface->get_actions = get_actions;
  iface->get_export_menu = get_export_menu;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(TwLearnPage, tw_learn_page, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(TW_TYPE_PAGE, page_init))

static void tw_learn_page_class_init(TwLearnPageClass *klass) {
}

static void tw_learn_page_init(TwLearnPage *self) {
  self->actions = g_simple_action_group_new();
}

GtkWidget *tw_learn_page_new(TwDocument *document) {
  return g_object_new(TW_TYPE_LEARN_PAGE, NULL);
}

void tw_learn_page_explain_bin(TwLearnPage *self, gint64 frame_start, int channel, size_t bin) {
}

void tw_learn_page_set_presenting(TwLearnPage *self, gboolean is_presenting) {
}
