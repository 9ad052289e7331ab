#include "ui/compare/tw-compare-page.h"

#include "ui/tw-page.h"

struct _TwComparePage {
  AdwBin parent;
  GSimpleActionGroup *actions;
  GMenuModel *export_menu;
};

static GActionGroup *get_actions(TwPage *page) {
  return G_ACTION_GROUP(TW_COMPARE_PAGE(page)->actions);
}

static GMenuModel *get_export_menu(TwPage *page) {
  return TW_COMPARE_PAGE(page)->export_menu;
}

static void page_init(TwPageInterface *iface) {
  iface->get_actions = get_actions;
  iface->get_export_menu = get_export_menu;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(TwComparePage, tw_compare_page, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(TW_TYPE_PAGE, page_init))

static void tw_compare_page_class_init(TwComparePageClass *klass) {
}

static void tw_compare_page_init(TwComparePage *self) {
  self->actions = g_simple_action_group_new();
}

GtkWidget *tw_compare_page_new(TwDocument *document) {
  return g_object_new(TW_TYPE_COMPARE_PAGE, NULL);
}

void tw_compare_page_race(TwComparePage *self, size_t size) {
}
