#include "ui/learn/tw-course-bar.h"

#include "ui/learn/tw-progress.h"
#include "ui/widgets/tw-alert.h"

#include <glib/gi18n.h>

/* A part has two buttons. Its number stands in for its title where the titles do not fit. */
typedef struct {
  const TwScene *scene;
  guint lesson, number;
  GtkWidget *title_button, *number_button;
} Tab;

struct _TwCourseBar {
  GtkBox parent;
  GArray *tabs;
  guint lesson;

  GtkDropDown *lessons;
  GtkBox *titles, *numbers;
  GtkSpinner *spinner;
  GtkLabel *slide_place;
  GtkMenuButton *course_button;
};

G_DEFINE_FINAL_TYPE(TwCourseBar, tw_course_bar, GTK_TYPE_BOX)

static void update(TwCourseBar *self) {
  guint n_solved = 0;
  for (guint i = 0; i < self->tabs->len; i++) {
    const Tab *tab = &g_array_index(self->tabs, Tab, i);
    gboolean is_solved = tw_progress_is_solved(tab->scene->name);
    g_autofree char *title = g_strconcat(is_solved ? "✓ " : "", _(tab->scene->title), NULL);
    g_autofree char *number =
        g_strdup_printf("%s%u.%u", is_solved ? "✓ " : "", tab->lesson + 1, tab->number);
    gboolean is_shown = tab->lesson == self->lesson;
    g_object_set(tab->title_button, "label", title, "visible", is_shown, NULL);
    g_object_set(tab->number_button, "label", number, "tooltip-text", title, "visible", is_shown,
                 NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(tab->number_button),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, title, -1);
    n_solved += is_solved;
  }
  g_autofree char *count = g_strdup_printf("✓ %u / %u", n_solved, self->tabs->len);
  gtk_menu_button_set_label(self->course_button, count);
}

static void on_lesson_chosen(TwCourseBar *self) {
  guint lesson = gtk_drop_down_get_selected(self->lessons);
  if (lesson != self->lesson && lesson != GTK_INVALID_LIST_POSITION)
    gtk_widget_activate_action(GTK_WIDGET(self), "learn.scene", "s",
                               tw_lessons[lesson]->scenes[0]->name);
}

static GtkWidget *add_button(GtkBox *box, const TwScene *scene) {
  GtkWidget *button =
      g_object_new(GTK_TYPE_TOGGLE_BUTTON, "focus-on-click", FALSE, "action-target",
                   g_variant_new_string(scene->name), "action-name", "learn.scene", NULL);
  gtk_box_append(box, button);
  return button;
}

static void dispose(GObject *object) {
  gtk_widget_dispose_template(GTK_WIDGET(object), TW_TYPE_COURSE_BAR);
  G_OBJECT_CLASS(tw_course_bar_parent_class)->dispose(object);
  g_clear_pointer(&TW_COURSE_BAR(object)->tabs, g_array_unref);
}

static void tw_course_bar_class_init(TwCourseBarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/learn/tw-course-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, TwCourseBar, lessons);
  gtk_widget_class_bind_template_child(widget_class, TwCourseBar, titles);
  gtk_widget_class_bind_template_child(widget_class, TwCourseBar, numbers);
  gtk_widget_class_bind_template_child(widget_class, TwCourseBar, spinner);
  gtk_widget_class_bind_template_child(widget_class, TwCourseBar, slide_place);
  gtk_widget_class_bind_template_child(widget_class, TwCourseBar, course_button);
}

static void tw_course_bar_init(TwCourseBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
  self->tabs = g_array_new(FALSE, FALSE, sizeof(Tab));
  for (guint lesson = 0; tw_lessons[lesson]; lesson++) {
    gtk_string_list_take(names,
                         g_strdup_printf("%u. %s", lesson + 1, _(tw_lessons[lesson]->title)));
    const TwScene *const *scenes = tw_lessons[lesson]->scenes;
    for (guint i = 0; scenes[i]; i++) {
      Tab tab = {.scene = scenes[i],
                 .lesson = lesson,
                 .number = i + 1,
                 .title_button = add_button(self->titles, scenes[i]),
                 .number_button = add_button(self->numbers, scenes[i])};
      g_array_append_val(self->tabs, tab);
    }
  }
  gtk_drop_down_set_model(self->lessons, G_LIST_MODEL(names));
  g_signal_connect_object(self->lessons, "notify::selected", G_CALLBACK(on_lesson_chosen), self,
                          G_CONNECT_SWAPPED);
  tw_progress_watch(G_CALLBACK(update), self);
  update(self);
}

void tw_course_bar_show_lesson(TwCourseBar *self, guint lesson) {
  self->lesson = lesson;
  gtk_drop_down_set_selected(self->lessons, lesson);
  update(self);
}

void tw_course_bar_set_busy(TwCourseBar *self, gboolean is_busy) {
  gtk_spinner_set_spinning(self->spinner, is_busy);
}

GtkLabel *tw_course_bar_get_slide_place(TwCourseBar *self) {
  return self->slide_place;
}

gboolean tw_course_bar_has_part_focus(TwCourseBar *self) {
  return gtk_widget_get_focus_child(GTK_WIDGET(self->titles)) ||
         gtk_widget_get_focus_child(GTK_WIDGET(self->numbers));
}

void tw_course_bar_reset_progress(TwCourseBar *self) {
  GtkWidget *dialog = tw_alert_new(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))),
                                   _("Reset Progress?"), _("Every part loses its tick."));
  AdwMessageDialog *question = ADW_MESSAGE_DIALOG(dialog);
  adw_message_dialog_add_responses(question, "cancel", _("_Cancel"), "reset", _("_Reset"), NULL);
  adw_message_dialog_set_response_appearance(question, "reset", ADW_RESPONSE_DESTRUCTIVE);
  g_signal_connect(dialog, "response::reset", tw_progress_reset, NULL);
  gtk_window_present(GTK_WINDOW(dialog));
}
