#include "ui/widgets/tw-slider.h"

typedef struct {
  GtkScale parent;
} TwSlider;

typedef struct {
  GtkScaleClass parent;
} TwSliderClass;

G_DEFINE_FINAL_TYPE(TwSlider, tw_slider, GTK_TYPE_SCALE)

static void tw_slider_class_init(TwSliderClass *klass) {
}

static void tw_slider_init(TwSlider *self) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(self));
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
      gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller), GTK_PHASE_NONE);
  }
}
