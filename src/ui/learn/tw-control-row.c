#include "ui/learn/tw-control-row.h"

#include "base/tw-number.h"
#include "ui/widgets/tw-messages.h"
#include "ui/widgets/tw-slider.h"
#include "ui/widgets/tw-value-entry.h"

#include <glib/gi18n.h>

#define LEAST_SLIDER_WIDTH 96

struct _TwControlRow {
  GtkBox parent;
  const TwControl *control;
  TwControl adapted;
  const char *action;
  GtkWidget *input;    /* a scale, a switch or a drop-down */
  TwValueEntry *entry; /* beside a scale */
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE(TwControlRow, tw_control_row, GTK_TYPE_BOX)

static void tw_control_row_class_init(TwControlRowClass *klass) {
}

static void tw_control_row_init(TwControlRow *self) {
}

static void request(TwControlRow *self, double value) {
  if (!self->is_updating)
    gtk_widget_activate_action(GTK_WIDGET(self), self->action, "(sd)", self->control->name, value);
}

static gboolean on_slid(TwControlRow *self, GtkScrollType scroll, double position) {
  const TwControl *control = &self->adapted;
  double unit = pow(10, -control->digits);
  /* A key moves by exactly one step. A drag gives round numbers, but can reach both ends. */
  if (control->is_binary)
    position = exp2(round(position));
  else if (scroll == GTK_SCROLL_JUMP && position < control->max)
    position = round(position / unit) * unit;
  request(self, position);
  return GDK_EVENT_STOP;
}

static gboolean parse(const TwControl *control, const char *text, double *value, GError **error) {
  const char *what = _(control->label);
  if (control->digits)
    return tw_number_parse(text, what, control->min, control->max, value, error);
  gint64 whole = 0;
  gboolean is_valid =
      tw_number_parse_integer(text, what, control->min, control->max, &whole, error);
  *value = whole;
  return is_valid;
}

static void on_commit(TwControlRow *self, const char *text) {
  g_autoptr(GError) error = NULL;
  double value = 0;
  if (parse(&self->adapted, text, &value, &error))
    request(self, value);
  else
    tw_show_error(GTK_WIDGET(self->entry), error);
}

static void on_switched(TwControlRow *self) {
  request(self, gtk_switch_get_active(GTK_SWITCH(self->input)));
}

static void on_chosen(TwControlRow *self) {
  request(self, gtk_drop_down_get_selected(GTK_DROP_DOWN(self->input)));
}

static void name_widget(TwControlRow *self, gpointer widget) {
  gtk_widget_set_name(widget, self->control->name);
  gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, _(self->control->label),
                                 -1);
}

static void add_slider(TwControlRow *self, GtkBox *slider_parent) {
  self->input =
      g_object_new(TW_TYPE_SLIDER, "hexpand", TRUE, "width-request", LEAST_SLIDER_WIDTH, NULL);
  g_signal_connect_swapped(self->input, "change-value", G_CALLBACK(on_slid), self);
  self->entry =
      g_object_new(TW_TYPE_VALUE_ENTRY, "width-chars", 6, "max-width-chars", 6, "xalign", 1.0,
                   "valign", GTK_ALIGN_CENTER, "input-purpose", GTK_INPUT_PURPOSE_NUMBER, NULL);
  name_widget(self, self->entry);
  g_signal_connect_swapped(self->entry, "commit", G_CALLBACK(on_commit), self);

  gtk_box_append(slider_parent, self->input);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->entry));
}

static GtkWidget *new_row(const TwControl *control, const char *action, gboolean is_one_line) {
  TwControlRow *self = g_object_new(TW_TYPE_CONTROL_ROW, "spacing", 6, "visible", FALSE, NULL);
  self->control = control;
  self->action = action;
  GtkLabel *label = g_object_new(GTK_TYPE_LABEL, "label", _(control->label), "xalign", 0.0, "wrap",
                                 TRUE, "hexpand", !is_one_line, NULL);
  if (is_one_line) { /* two lines of text are as high as the entry */
    gtk_label_set_ellipsize(label, PANGO_ELLIPSIZE_END);
    gtk_label_set_lines(label, 2);
  }
  GtkBox *label_parent = GTK_BOX(self);
  if (control->kind == TW_CONTROL_SLIDER && !is_one_line) {
    label_parent = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(label_parent));
  }
  gtk_box_append(label_parent, GTK_WIDGET(label));

  if (control->kind == TW_CONTROL_SLIDER) {
    add_slider(self, label_parent);
  } else {
    gboolean is_switch = control->kind == TW_CONTROL_SWITCH;
    self->input = g_object_new(is_switch ? GTK_TYPE_SWITCH : GTK_TYPE_DROP_DOWN, "valign",
                               GTK_ALIGN_CENTER, NULL);
    g_signal_connect_swapped(self->input, is_switch ? "notify::active" : "notify::selected",
                             G_CALLBACK(is_switch ? on_switched : on_chosen), self);
    gtk_box_append(GTK_BOX(self), self->input);
  }
  name_widget(self, self->input);
  return GTK_WIDGET(self);
}

static void update_slider(TwControlRow *self, double value) {
  const TwControl *control = &self->adapted;
  GtkAdjustment *adjustment = gtk_range_get_adjustment(GTK_RANGE(self->input));
  if (control->is_binary)
    gtk_adjustment_configure(adjustment, log2(value), log2(control->min), log2(control->max), 1, 1,
                             0);
  else
    gtk_adjustment_configure(adjustment, value, control->min, control->max, control->step,
                             4 * control->step, 0);

  /* A count that is on its way to the next whole number has not reached it. */
  g_autofree char *text =
      g_strdup_printf("%.*f", control->digits, control->digits ? value : floor(value + 1e-6));
  tw_value_entry_show(self->entry, text);
  g_autofree char *widest = g_strdup_printf("%.*f", control->digits, control->max);
  gtk_editable_set_width_chars(GTK_EDITABLE(self->entry), MAX(strlen(widest), 6));
}

static void update_choice(TwControlRow *self, double value) {
  GtkDropDown *drop_down = GTK_DROP_DOWN(self->input);
  if (!gtk_drop_down_get_model(drop_down)) {
    g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
    for (const TwName *choice = self->adapted.choices; choice->name; choice++)
      gtk_string_list_append(labels, _(choice->label));
    gtk_drop_down_set_model(drop_down, G_LIST_MODEL(labels));
  }
  gtk_drop_down_set_selected(drop_down, value);
}

static void update(TwControlRow *self, gconstpointer state) {
  double value = tw_control_get(&self->adapted, state);
  self->is_updating = TRUE;
  if (self->control->kind == TW_CONTROL_SLIDER)
    update_slider(self, value);
  else if (self->control->kind == TW_CONTROL_SWITCH)
    gtk_switch_set_active(GTK_SWITCH(self->input), value != 0);
  else
    update_choice(self, value);
  self->is_updating = FALSE;
}

void tw_control_rows_fill(GtkBox *box, const TwControl *const *controls, const char *action) {
  for (GtkWidget *row; (row = gtk_widget_get_first_child(GTK_WIDGET(box)));) {
    if (TW_CONTROL_ROW(row)->entry) /* or losing the focus would confirm what is half typed */
      tw_value_entry_revert(TW_CONTROL_ROW(row)->entry);
    gtk_box_remove(box, row);
  }
  gboolean is_one_line =
      gtk_orientable_get_orientation(GTK_ORIENTABLE(box)) == GTK_ORIENTATION_HORIZONTAL;
  for (; *controls; controls++)
    gtk_box_append(box, new_row(*controls, action, is_one_line));
}

void tw_control_rows_update(GtkBox *box, const TwSceneContext *context, int n_skipped,
                            int n_shown) {
  int place = -n_skipped;
  for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(box)); child;
       child = gtk_widget_get_next_sibling(child)) {
    TwControlRow *row = TW_CONTROL_ROW(child);
    row->adapted = tw_control_adapt(row->control, context);
    gboolean is_shown = !row->adapted.is_hidden && place >= 0 && place < n_shown;
    place += !row->adapted.is_hidden;
    gtk_widget_set_visible(child, is_shown);
    if (is_shown)
      update(row, context->state);
  }
}
