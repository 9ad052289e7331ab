#include "ui/learn/tw-idea-card.h"

#include "learn/tw-glossary.h"
#include "ui/widgets/tw-messages.h"

#include <glib/gi18n.h>

struct _TwIdeaCard {
  GtkBox parent;
  GtkLabel *title, *text, *place;
  GtkWidget *back_button, *next_button;
};

G_DEFINE_FINAL_TYPE(TwIdeaCard, tw_idea_card, GTK_TYPE_BOX)

static gboolean on_term_activated(TwIdeaCard *self, const char *term) {
  tw_show_message(GTK_WIDGET(self), tw_glossary_define(term) ?: term);
  return GDK_EVENT_STOP;
}

static void dispose(GObject *object) {
  gtk_widget_dispose_template(GTK_WIDGET(object), TW_TYPE_IDEA_CARD);
  G_OBJECT_CLASS(tw_idea_card_parent_class)->dispose(object);
}

static void tw_idea_card_class_init(TwIdeaCardClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/learn/tw-idea-card.ui");
  gtk_widget_class_bind_template_child(widget_class, TwIdeaCard, title);
  gtk_widget_class_bind_template_child(widget_class, TwIdeaCard, text);
  gtk_widget_class_bind_template_child(widget_class, TwIdeaCard, place);
  gtk_widget_class_bind_template_child(widget_class, TwIdeaCard, back_button);
  gtk_widget_class_bind_template_child(widget_class, TwIdeaCard, next_button);
  gtk_widget_class_bind_template_callback(widget_class, on_term_activated);
}

static void tw_idea_card_init(TwIdeaCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

void tw_idea_card_show(TwIdeaCard *self, const TwScene *scene, int idea, gboolean has_part_before,
                       const char *onward) {
  int count = tw_scene_count_ideas(scene);
  g_autofree char *text = tw_glossary_link_terms(_(scene->ideas[idea - 1]));
  g_autofree char *place = g_strdup_printf("%d / %d", idea, count);
  gtk_label_set_text(self->title, _(scene->title));
  gtk_label_set_markup(self->text, text);
  gtk_label_set_text(self->place, place);

  const char *label = idea < count ? _("Continue") : onward;
  gtk_button_set_label(GTK_BUTTON(self->next_button), label ?: "");
  gtk_widget_set_css_classes(
      self->next_button,
      (const char *[]){"text-button", idea < count ? "suggested-action" : NULL, NULL});
  gtk_widget_set_visible(self->next_button, label != NULL);
  gtk_widget_set_visible(self->back_button, idea > 1 || has_part_before);
}
