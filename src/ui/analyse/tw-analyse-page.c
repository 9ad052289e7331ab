#include "ui/analyse/tw-analyse-page.h"

#include "ui/tw-page.h"

struct _TwAnalysePage {
  AdwBin parent;
  GSimpleActionGroup *actions;
  GMenuModel *export_menu;
};

static GActionGroup *get_actions(TwPage *page) {
  return G_ACTION_GROUP(TW_ANALYSE_PAGE(page)->actions);
}

static GMenuModel *get_export_menu(TwPage *page) {
  return TW_ANALYSE_PAGE(page)->export_menu;
}

static void page_init(TwPageInterface *iface) {
  iface->get_actions = get_actions;
  iface->get_export_menu = get_export_menu;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(TwAnalysePage, tw_analyse_page, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(TW_TYPE_PAGE, page_init))

static void tw_analyse_page_class_init(TwAnalysePageClass *klass) {
}

static void tw_analyse_page_init(TwAnalysePage *self) {
  self->actions = g_simple_action_group_new();
}

GtkWidget *tw_analyse_page_new(TwDocument *document) {
  return g_object_new(TW_TYPE_ANALYSE_PAGE, NULL);
}
