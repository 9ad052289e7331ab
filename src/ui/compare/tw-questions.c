#include "ui/compare/tw-questions.h"

#include "bench/plots/tw-bench-view.h"

#include <adwaita.h>
#include <glib/gi18n.h>

const TwQuestion tw_questions[] = {
    {.id = "why-fft",
     .title = N_("Why an FFT?"),
     .hint = N_(
         "Double a large N, and the direct DFT takes four times as long, an FFT just over twice."),
     .workload = TW_WORKLOAD_TRANSFORM,
     .sweep = TW_SWEEP_SIZE,
     .size = "2^14",
     .lines = "dft",
     .has_dft = TRUE},
    {.id = "gpu-wins",
     .title = N_("When does a GPU win?"),
     .hint = N_("When it has many transforms at once, and the data is already there. Count "
                "transfers to see what is left of its lead."),
     .workload = TW_WORKLOAD_BATCH,
     .sweep = TW_SWEEP_BATCH,
     .size = "4096",
     .batch = "4096",
     .omits_transfers = TRUE,
     .needs_gpu = TRUE},
    {.id = "transfers",
     .title = N_("What do transfers cost?"),
     .hint = N_("Data must travel to a GPU and back. Split shows how little of the time is left "
                "for computing."),
     .workload = TW_WORKLOAD_BATCH,
     .size = "4096",
     .batch = "1024",
     .needs_gpu = TRUE},
    {.id = "awkward",
     .title = N_("What do awkward sizes cost?"),
     .hint = N_("Each power of two is followed by a prime, which needs a longer FFT, and by a size "
                "with small factors, which does not."),
     .workload = TW_WORKLOAD_BATCH,
     .sweep = TW_SWEEP_SIZE,
     .size = "2^11",
     .batch = "64",
     .has_awkward_sizes = TRUE,
     .omits_transfers = TRUE,
     .needs_gpu = TRUE},
    {.id = "ladder",
     .title = N_("What makes a kernel fast?"),
     .hint = N_("Five short kernels, each one idea faster than the last. Read them, or start your "
                "own from one, under Kernels in the sidebar."),
     .workload = TW_WORKLOAD_BATCH,
     .size = "1024",
     .batch = "8192",
     .lines = "recorded opencl:0",
     .omits_transfers = TRUE,
     .is_only_recorded = TRUE},
    {0},
};

const TwQuestion *tw_question_find(const char *id) {
  for (const TwQuestion *question = tw_questions; question->id; question++)
    if (g_str_equal(question->id, id))
      return question;
  return NULL;
}

static void set_text(GActionGroup *actions, const char *name, const char *text) {
  g_action_group_change_action_state(actions, name, g_variant_new_string(text));
}

static void set_index(GActionGroup *actions, const char *name, guint index) {
  g_action_group_change_action_state(actions, name, g_variant_new_uint32(index));
}

static void set_switch(GActionGroup *actions, const char *name, gboolean is_on) {
  g_action_group_change_action_state(actions, name, g_variant_new_boolean(is_on));
}

void tw_question_apply(const TwQuestion *question, GActionGroup *actions) {
  /* The sweep comes first, because leaving the one over batches may change the work. */
  set_text(actions, "sweep", tw_sweep_names[question->sweep].name);
  set_index(actions, "workload", question->workload);
  set_text(actions, question->sweep == TW_SWEEP_SIZE ? "largest-size" : "size", question->size);
  if (question->batch)
    set_text(actions, question->sweep == TW_SWEEP_BATCH ? "largest-batch" : "batch",
             question->batch);
  for (const TwBenchMethod *method = tw_bench_methods; method->id; method++) {
    g_autofree char *name = g_strconcat("use-", method->id, NULL);
    set_switch(actions, name,
               method->algorithm == TW_ALGORITHM_TUNED ||
                   (method->algorithm == TW_ALGORITHM_DFT && question->has_dft));
  }
  set_switch(actions, "awkward", question->has_awkward_sizes);
  set_switch(actions, "transfers", !question->omits_transfers);
  set_switch(actions, "roofline", FALSE);
  set_index(actions, "metric", TW_METRIC_TIME);
  set_text(actions, "lines", question->lines ?: "");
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
