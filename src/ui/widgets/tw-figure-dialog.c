#include "ui/widgets/tw-figure-dialog.h"

#include "document/tw-job.h"
#include "ui/widgets/tw-export.h"
#include "ui/widgets/tw-messages.h"

#include <glib/gi18n.h>
#include <math.h>

#define PREVIEW_SIDE 1400.0 /* the most pixels, before axes and caption */
#define CM_PER_INCH 2.54

/* A counted copy of a TwFigureSubject. */
typedef struct {
  TwFigureSubject given;
  char *name, *command;
} Subject;

/* All that a worker needs. */
typedef struct {
  Subject *subject;
  TwFigure figure;
  char *title;
} Order;

struct _TwFigureDialog {
  AdwWindow parent;
  Subject *subject;
  TwJobSlot *previewer;
  GtkPicture *preview;
  GtkSpinButton *width, *height, *dpi;
  GtkDropDown *format, *theme;
  GtkEditable *figure_title;
  GtkSwitch *caption;
  GtkLabel *outcome;
  GtkWidget *copy_command;
};

G_DEFINE_FINAL_TYPE(TwFigureDialog, tw_figure_dialog, ADW_TYPE_WINDOW)

/* The figures of one paper should match, so these last until the program ends. */
static TwFigure last_figure = {.dpi = 2 * TW_SCREEN_DPI};
static guint last_format;

static Subject *subject_new(const TwFigureSubject *given) {
  Subject *subject = g_atomic_rc_box_new(Subject);
  *subject = (Subject){
      .given = *given, .name = g_strdup(given->name), .command = g_strdup(given->command)};
  return subject;
}

static void subject_clear(gpointer data) {
  Subject *subject = data;
  subject->given.free_data(subject->given.data);
  g_free(subject->name);
  g_free(subject->command);
}

static void subject_unref(Subject *subject) {
  g_atomic_rc_box_release_full(subject, subject_clear);
}

static Order *order_new(Subject *subject, TwFigure figure) {
  Order *order = g_new(Order, 1);
  *order = (Order){.subject = g_atomic_rc_box_acquire(subject),
                   .figure = figure,
                   .title = g_strdup(figure.title)};
  order->figure.title = order->title;
  return order;
}

static void order_free(gpointer data) {
  Order *order = data;
  subject_unref(order->subject);
  g_free(order->title);
  g_free(order);
}

static GBytes *render_file(const char *path, gpointer data, GError **error) {
  const Order *order = data;
  const TwFigureSubject *given = &order->subject->given;
  return given->render(&order->figure, path, FALSE, given->data, error);
}

static gpointer render_texture(const Order *order, gboolean is_preview, GError **error) {
  const TwFigureSubject *given = &order->subject->given;
  g_autoptr(GBytes) png = given->render(&order->figure, ".png", is_preview, given->data, error);
  return png ? gdk_texture_new_from_bytes(png, error) : NULL;
}

static gpointer run_copy(TwJob *job, gpointer order, GError **error) {
  return render_texture(order, FALSE, error);
}

static gpointer run_preview(TwJob *job, gpointer order, GError **error) {
  return render_texture(order, TRUE, error);
}

static void deliver_copy(gpointer window, gpointer result, gboolean is_final) {
  g_autoptr(GdkTexture) texture = result;
  gdk_clipboard_set_texture(gtk_widget_get_clipboard(window), texture);
  tw_show_message(window, _("Copied the picture."));
}

static void fail_copy(gpointer window, const GError *error) {
  tw_show_error(window, error);
}

/* The window holds the job, so that it outlives the dialog. */
static void start_copy(GtkWidget *window, Order *order) {
  static const TwJobClass copier = {.run = run_copy,
                                    .free_request = order_free,
                                    .free_result = g_object_unref,
                                    .deliver = deliver_copy,
                                    .fail = fail_copy};
  TwJobSlot *slot = tw_job_slot_new(&copier, window);
  g_object_set_data_full(G_OBJECT(window), "tw-figure-copier", slot,
                         (GDestroyNotify)tw_job_slot_free);
  tw_job_slot_run(slot, order);
}

static TwFigure get_first_figure(const TwFigureSubject *subject) {
  TwFigure figure = last_figure;
  figure.width = subject->width;
  figure.height = subject->height;
  figure.title = NULL;
  return figure;
}

void tw_figure_copy(GtkWidget *widget, const TwFigureSubject *given) {
  Subject *subject = subject_new(given);
  start_copy(GTK_WIDGET(gtk_widget_get_root(widget)), order_new(subject, get_first_figure(given)));
  subject_unref(subject);
}

/* Its title is the entry's own text. */
static TwFigure get_figure(TwFigureDialog *self) {
  return (TwFigure){
      .width = gtk_spin_button_get_value_as_int(self->width),
      .height = gtk_spin_button_get_value_as_int(self->height),
      .dpi = gtk_spin_button_get_value_as_int(self->dpi),
      .title = gtk_editable_get_text(self->figure_title),
      .hides_caption = !gtk_switch_get_active(self->caption),
      .is_dark = gtk_drop_down_get_selected(self->theme) == 1,
  };
}

/* With numbers that are typed and not yet confirmed: a mnemonic does not move the focus. */
static TwFigure confirm_figure(TwFigureDialog *self) {
  gtk_spin_button_update(self->width);
  gtk_spin_button_update(self->height);
  gtk_spin_button_update(self->dpi);
  return get_figure(self);
}

static const char *get_extension(TwFigureDialog *self) {
  return tw_picture_extensions[gtk_drop_down_get_selected(self->format)];
}

static GtkWidget *get_owner(TwFigureDialog *self) {
  return GTK_WIDGET(gtk_window_get_transient_for(GTK_WINDOW(self)));
}

static double get_preview_scale(const TwFigure *figure) {
  return MIN(2, PREVIEW_SIDE / MAX(figure->width, figure->height));
}

static void on_changed(TwFigureDialog *self) {
  if (!self->previewer)
    return;
  TwFigure figure = last_figure = get_figure(self);
  last_figure.title = NULL;
  last_format = gtk_drop_down_get_selected(self->format);
  figure.dpi = TW_SCREEN_DPI * get_preview_scale(&figure);
  tw_job_slot_run(self->previewer, order_new(self->subject, figure));
}

static void show_outcome(TwFigureDialog *self, const char *text, gboolean is_error) {
  gtk_label_set_text(self->outcome, text);
  gtk_widget_set_css_classes(GTK_WIDGET(self->outcome),
                             (const char *[]){is_error ? "error" : "dim-label", NULL});
}

/* The preview is measured, because title, caption and axes add to the size that was asked for. */
static void deliver_preview(gpointer owner, gpointer result, gboolean is_final) {
  TwFigureDialog *self = owner;
  g_autoptr(GdkTexture) texture = result;
  gtk_picture_set_paintable(self->preview, GDK_PAINTABLE(texture));
  TwFigure figure = get_figure(self);
  double width = floor(gdk_texture_get_width(texture) / get_preview_scale(&figure));
  double height = floor(gdk_texture_get_height(texture) / get_preview_scale(&figure));
  double scale = tw_picture_get_scale(figure.dpi);
  gboolean is_png = g_str_equal(get_extension(self), ".png");
  g_autoptr(GError) error = NULL;
  if (is_png && !tw_picture_check_size(llround(width * scale), llround(height * scale), &error)) {
    show_outcome(self, error->message, TRUE);
    return;
  }
  g_autofree char *size =
      is_png ? g_strdup_printf(_("About %.0f × %.0f pixels, or %.1f × %.1f cm"), width * scale,
                               height * scale, width * CM_PER_INCH / TW_SCREEN_DPI,
                               height * CM_PER_INCH / TW_SCREEN_DPI)
             : g_strdup_printf(_("About %.0f × %.0f points, with text that stays text"), width,
                               height);
  show_outcome(self, size, FALSE);
}

static void fail_preview(gpointer owner, const GError *error) {
  gtk_picture_set_paintable(TW_FIGURE_DIALOG(owner)->preview, NULL);
  show_outcome(owner, error->message, TRUE);
}

static void on_save(TwFigureDialog *self) {
  tw_export(get_owner(self), &(TwExport){.name = self->subject->name,
                                         .extensions = tw_picture_extensions,
                                         .usual_extension = get_extension(self),
                                         .render = render_file,
                                         .data = order_new(self->subject, confirm_figure(self)),
                                         .free_data = order_free,
                                         .dialog = GTK_WINDOW(self)});
}

static void on_copy(TwFigureDialog *self) {
  start_copy(get_owner(self), order_new(self->subject, confirm_figure(self)));
  gtk_window_destroy(GTK_WINDOW(self));
}

static void on_copy_command(TwFigureDialog *self) {
  TwFigure figure = confirm_figure(self);
  g_autofree char *flags = tw_figure_dup_flags(&figure);
  g_autofree char *name = g_strconcat(self->subject->name, get_extension(self), NULL);
  g_autofree char *output = g_shell_quote(g_strdelimit(name, "/", '-'));
  g_autofree char *command =
      g_strdup_printf("%s%s --output=%s", self->subject->command, flags, output);
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), command);
  tw_job_slot_cancel(self->previewer);
  show_outcome(self, _("Copied the command."), FALSE);
}

static void dispose(GObject *object) {
  TwFigureDialog *self = TW_FIGURE_DIALOG(object);
  g_clear_pointer(&self->previewer, tw_job_slot_free);
  g_clear_pointer(&self->subject, subject_unref);
  G_OBJECT_CLASS(tw_figure_dialog_parent_class)->dispose(object);
}

static void tw_figure_dialog_class_init(TwFigureDialogClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/widgets/tw-figure-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, TwFigureDialog, preview);
  gtk_widget_class_bind_template_child(widget_class, TwFigureDialog, width);
  gtk_widget_class_bind_template_child(widget_class, TwFigureDialog, height);
  gtk_widget_class_bind_template_child(widget_class, TwFigureDialog, dpi);
  gtk_widget_class_bind_template_child(widget_class, TwFigureDialog, format);
  gtk_widget_class_bind_template_child(widget_class, TwFigureDialog, theme);
  gtk_widget_class_bind_template_child(widget_class, TwFigureDialog, figure_title);
  gtk_widget_class_bind_template_child(widget_class, TwFigureDialog, caption);
  gtk_widget_class_bind_template_child(widget_class, TwFigureDialog, outcome);
  gtk_widget_class_bind_template_child(widget_class, TwFigureDialog, copy_command);
  gtk_widget_class_bind_template_callback(widget_class, on_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_save);
  gtk_widget_class_bind_template_callback(widget_class, on_copy);
  gtk_widget_class_bind_template_callback(widget_class, on_copy_command);
}

static void tw_figure_dialog_init(TwFigureDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_spin_button_set_range(self->dpi, TW_LOWEST_DPI, TW_HIGHEST_DPI);
}

void tw_figure_dialog_show(GtkWidget *widget, const TwFigureSubject *subject) {
  static const TwJobClass previewer = {.run = run_preview,
                                       .free_request = order_free,
                                       .free_result = g_object_unref,
                                       .deliver = deliver_preview,
                                       .fail = fail_preview};
  TwFigureDialog *self =
      g_object_new(TW_TYPE_FIGURE_DIALOG, "transient-for", gtk_widget_get_root(widget), NULL);
  TwFigure figure = get_first_figure(subject);
  gtk_spin_button_set_value(self->width, figure.width);
  gtk_spin_button_set_value(self->height, figure.height);
  gtk_spin_button_set_value(self->dpi, figure.dpi);
  gtk_drop_down_set_selected(self->format, last_format);
  gtk_drop_down_set_selected(self->theme, figure.is_dark);
  gtk_switch_set_active(self->caption, !figure.hides_caption);
  gtk_widget_set_visible(self->copy_command, subject->command != NULL);
  self->subject = subject_new(subject);
  self->previewer = tw_job_slot_new(&previewer, self);
  on_changed(self);
  gtk_window_present(GTK_WINDOW(self));
  gtk_widget_grab_focus(GTK_WIDGET(self->figure_title));
}
