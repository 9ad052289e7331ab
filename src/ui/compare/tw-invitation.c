#include "ui/compare/tw-invitation.h"

#include "ui/compare/tw-questions.h"

#include <glib/gi18n.h>

struct _TwInvitation {
  AdwBin parent;
  AdwStatusPage *status;
  GtkWidget *offers;
  GtkListBox *questions;
};

G_DEFINE_FINAL_TYPE(TwInvitation, tw_invitation, ADW_TYPE_BIN)

static const struct {
  const char *title, *description;
} texts[TW_N_SWEEPS] = {
    {N_("Race Algorithms and Devices"),
     N_("Start from a question, or choose the work yourself. Every answer is checked.")},
    {N_("Find Where the GPU Wins"),
     N_("A GPU must earn back the time that data spends on its way. See how large N has to be.")},
    {N_("Find How Much Work a GPU Needs"),
     N_("One small transform leaves a GPU almost idle. See how many it takes to fill it.")},
};

void tw_invitation_show(TwInvitation *self, TwSweep sweep, gboolean is_running) {
  adw_status_page_set_title(self->status, is_running ? _("Measuring…") : _(texts[sweep].title));
  adw_status_page_set_description(
      self->status, is_running
                        ? _("The first run on a GPU takes longer, while its kernels are compiled.")
                        : _(texts[sweep].description));
  gtk_widget_set_visible(self->offers, !is_running);
}

static void tw_invitation_class_init(TwInvitationClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/compare/tw-invitation.ui");
  gtk_widget_class_bind_template_child(widget_class, TwInvitation, status);
  gtk_widget_class_bind_template_child(widget_class, TwInvitation, offers);
  gtk_widget_class_bind_template_child(widget_class, TwInvitation, questions);
}

static void tw_invitation_init(TwInvitation *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  tw_questions_fill_list(self->questions);
}
