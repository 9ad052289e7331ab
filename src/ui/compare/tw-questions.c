#include "ui/compare/tw-questions.h"

#include <adwaita.h>
#include <glib/gi18n.h>

static const char usual_states[] =
    "{'use-dft': <false>, 'use-radix2': <false>, 'use-radix4': <false>, 'use-tuned': <true>, "
    "'awkward': <false>, 'transfers': <true>, 'metric': <uint32 0>, 'roofline': <false>, "
    "'lines': <''>}";

const TwQuestion tw_questions[] = {
    {.id = "why-fft",
     .title = N_("Why an FFT?"),
     .hint = N_("Double N, and the direct DFT takes four times as long, an FFT just over twice."),
     .states = "{'workload': <uint32 0>, 'sweep': <'size'>, 'largest-size': <'2^14'>, "
               "'use-dft': <true>, 'lines': <'dft'>}"},
    {.id = "gpu-wins",
     .title = N_("When does a GPU win?"),
     .hint = N_("When it has many transforms at once, and the data is already there. Count "
                "transfers to see what is left of its lead."),
     .states = "{'workload': <uint32 1>, 'sweep': <'batch'>, 'size': <'4096'>, "
               "'largest-batch': <'4096'>, 'transfers': <false>}",
     .needs_gpu = TRUE},
    {.id = "transfers",
     .title = N_("What do transfers cost?"),
     .hint = N_("Data must travel to a GPU and back. Split shows how little of the time is left "
                "for computing."),
     .states = "{'workload': <uint32 1>, 'sweep': <'none'>, 'size': <'4096'>, 'batch': <'1024'>}",
     .needs_gpu = TRUE},
    {.id = "awkward",
     .title = N_("What do awkward sizes cost?"),
     .hint = N_("Each power of two is followed by a prime, which needs a longer FFT, and by a size "
                "with small factors, which does not."),
     .states = "{'workload': <uint32 1>, 'sweep': <'size'>, 'largest-size': <'2^11'>, "
               "'batch': <'64'>, 'awkward': <true>, 'transfers': <false>}",
     .needs_gpu = TRUE},
    {.id = "ladder",
     .title = N_("What makes a kernel fast?"),
     .hint = N_("Five short kernels, each one idea faster than the last. Read them, or start your "
                "own from one, under Kernels in the sidebar."),
     .states = "{'workload': <uint32 1>, 'sweep': <'none'>, 'size': <'1024'>, 'batch': <'8192'>, "
               "'transfers': <false>, 'lines': <'recorded opencl:0'>}",
     .is_only_recorded = TRUE},
    {0},
};

const TwQuestion *tw_question_find(const char *id) {
  for (const TwQuestion *question = tw_questions; question->id; question++)
    if (g_str_equal(question->id, id))
      return question;
  return NULL;
}

static void set_states(const char *text, GActionGroup *actions) {
  g_autoptr(GVariant) states = g_variant_parse(G_VARIANT_TYPE_VARDICT, text, NULL, NULL, NULL);
  GVariantIter iter;
  const char *name = NULL;
  GVariant *state = NULL;
  g_variant_iter_init(&iter, states);
  while (g_variant_iter_loop(&iter, "{&sv}", &name, &state))
    g_action_group_change_action_state(actions, name, state);
}

void tw_question_apply(const TwQuestion *question, GActionGroup *actions) {
  set_states(usual_states, actions);
  set_states(question->states, actions);
}

void tw_questions_fill_list(GtkListBox *list) {
  for (const TwQuestion *question = tw_questions; question->id; question++) {
    AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", _(question->title),
                                     "activatable", TRUE, "action-name", "compare.question",
                                     "action-target", g_variant_new_string(question->id), NULL);
    adw_action_row_add_suffix(row, gtk_image_new_from_icon_name("go-next-symbolic"));
    gtk_list_box_append(list, GTK_WIDGET(row));
  }
}

GMenuModel *tw_questions_new_menu(void) {
  GMenu *menu = g_menu_new();
  for (const TwQuestion *question = tw_questions; question->id; question++) {
    g_autofree char *action = g_strconcat("compare.question::", question->id, NULL);
    g_menu_append(menu, _(question->title), action);
  }
  return G_MENU_MODEL(menu);
}
