#include "ui/live/tw-input-menu.h"

#include "ui/tw-open-menu.h"

#include <glib/gi18n.h>

static void append(GMenu *menu, const char *label, const char *id) {
  g_autoptr(GMenuItem) item = tw_menu_item_new(label, "live.input", g_variant_new_string(id));
  g_menu_append_item(menu, item);
}

static void fill(GMenu *menu, TwInputs *inputs) {
  const GPtrArray *all = tw_inputs_get_all(inputs);
  g_menu_remove_all(menu);
  append(menu, _("The Desktop’s Default Input"), "");
  for (guint i = 0; i < all->len; i++) {
    const TwInputDevice *input = all->pdata[i];
    append(menu, input->label, input->id);
  }
}

void tw_input_menu_follow(GMenu *menu, TwInputs *inputs) {
  g_signal_connect_object(inputs, "changed", G_CALLBACK(fill), menu, G_CONNECT_SWAPPED);
  fill(menu, inputs);
}
