#include "ui/widgets/tw-canvas.h"

#include <adwaita.h>

/* Labels on plots are a little smaller than the text round them. */
#define FONT_SCALE 0.9

typedef struct {
  TwDrawFunc draw;
  gpointer data;
  double text_scale;
} TwCanvasPrivate;

G_DEFINE_TYPE_WITH_PRIVATE(TwCanvas, tw_canvas, GTK_TYPE_DRAWING_AREA)

static void draw_plot(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused) {
  TwCanvasPrivate *priv = tw_canvas_get_instance_private(TW_CANVAS(area));
  TwTheme theme = tw_canvas_get_theme(TW_CANVAS(area));
  if (priv->draw)
    priv->draw(cr, &theme, (TwRect){0, 0, width, height}, priv->data);
}

static void tw_canvas_class_init(TwCanvasClass *klass) {
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "canvas");
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void tw_canvas_init(TwCanvas *self) {
  TwCanvasPrivate *priv = tw_canvas_get_instance_private(self);
  priv->text_scale = 1;
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw_plot, NULL, NULL);
  g_signal_connect_object(adw_style_manager_get_default(), "notify",
                          G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}

void tw_canvas_set_draw_func(TwCanvas *self, TwDrawFunc draw, gpointer data) {
  TwCanvasPrivate *priv = tw_canvas_get_instance_private(self);
  priv->draw = draw;
  priv->data = data;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void tw_canvas_set_text_scale(TwCanvas *self, double scale) {
  TwCanvasPrivate *priv = tw_canvas_get_instance_private(self);
  priv->text_scale = scale;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void tw_canvas_set_description(TwCanvas *self, const char *description) {
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 description, -1);
}

TwTheme tw_canvas_get_theme(TwCanvas *self) {
  TwCanvasPrivate *priv = tw_canvas_get_instance_private(self);
  AdwStyleManager *style = adw_style_manager_get_default();
  TwTheme theme =
      tw_theme_get(adw_style_manager_get_dark(style), adw_style_manager_get_high_contrast(style));

  /* GTK gives a widget's font in pixels, with the desktop's text scaling applied. */
  const PangoFontDescription *font =
      pango_context_get_font_description(gtk_widget_get_pango_context(GTK_WIDGET(self)));
  g_strlcpy(theme.font_family, pango_font_description_get_family(font), sizeof theme.font_family);
  theme.font_size =
      FONT_SCALE * priv->text_scale * pango_units_to_double(pango_font_description_get_size(font));
  return theme;
}

TwRect tw_canvas_get_bounds(TwCanvas *self) {
  return (TwRect){0, 0, gtk_widget_get_width(GTK_WIDGET(self)),
                  gtk_widget_get_height(GTK_WIDGET(self))};
}
