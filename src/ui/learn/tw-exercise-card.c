#include "ui/learn/tw-exercise-card.h"

#include "document/tw-job.h"
#include "learn/tw-exercise.h"

#include <glib/gi18n.h>

struct _TwExerciseCard {
  GtkBox parent;
  const TwScene *scene;
  gconstpointer state;
  int variant;
  TwProblem problem;
  gboolean is_revealed;
  TwJobSlot *checker, *solver;

  GtkLabel *question, *verdict, *suggestion;
  GtkWidget *posed;
  GtkEditable *answer;
};

G_DEFINE_FINAL_TYPE(TwExerciseCard, tw_exercise_card, GTK_TYPE_BOX)

static guint solved_signal, worked_signal;

typedef struct {
  const TwScene *scene;
  TwProblem problem;
  gpointer state;
  double typed;
} Attempt;

static Attempt *attempt_new(TwExerciseCard *self, double typed) {
  Attempt attempt = {.scene = self->scene,
                     .problem = self->problem,
                     .state = g_memdup2(self->state, self->scene->state_size),
                     .typed = typed};
  return g_memdup2(&attempt, sizeof attempt);
}

static void attempt_free(gpointer attempt) {
  g_free(((Attempt *)attempt)->state);
  g_free(attempt);
}

/* In a low window the verdict would lie under the edge. It has its place once it has been drawn. */
static void scroll_to_verdict(TwExerciseCard *self, GdkFrameClock *clock) {
  g_signal_handlers_disconnect_by_data(clock, self);
  GtkWidget *viewport = gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_VIEWPORT);
  graphene_rect_t place;
  if (!viewport || !gtk_widget_get_mapped(GTK_WIDGET(self->verdict)) ||
      !gtk_widget_compute_bounds(GTK_WIDGET(self), viewport, &place))
    return;
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport));
  double top = gtk_adjustment_get_value(scroll) + place.origin.y;
  gtk_adjustment_clamp_page(scroll, top, top + place.size.height);
}

static void say(TwExerciseCard *self, const char *text, gboolean is_right) {
  gtk_label_set_text(self->verdict, text);
  gtk_widget_set_visible(GTK_WIDGET(self->verdict), *text);
  gtk_widget_set_css_classes(GTK_WIDGET(self->verdict),
                             (const char *[]){is_right ? "success" : NULL, NULL});
  if (gtk_widget_get_mapped(GTK_WIDGET(self->verdict)))
    g_signal_connect_object(gtk_widget_get_frame_clock(GTK_WIDGET(self)), "after-paint",
                            G_CALLBACK(scroll_to_verdict), self, G_CONNECT_SWAPPED);
}

static void on_failed(gpointer self, const GError *error) {
  say(self, error->message, FALSE);
}

static gpointer check(TwJob *job, gpointer request, GError **error) {
  const Attempt *attempt = request;
  TwVerdict verdict = TW_VERDICT_WRONG;
  return tw_problem_check(attempt->scene, &attempt->problem, attempt->state, attempt->typed,
                          &verdict, error)
             ? g_memdup2(&verdict, sizeof verdict)
             : NULL;
}

static void on_checked(gpointer owner, gpointer result, gboolean is_final) {
  TwExerciseCard *self = owner;
  g_autofree TwVerdict *verdict = result;
  const TwExercise *exercise = self->scene->exercise;
  gboolean is_right = *verdict == TW_VERDICT_RIGHT;
  const char *reason =
      is_right && self->is_revealed
          ? N_("The answer was shown, so solve one with new numbers to tick this part off.")
      : is_right                             ? exercise->solution
      : *verdict == TW_VERDICT_USUAL_MISTAKE ? exercise->hint
      : *verdict == TW_VERDICT_NOT_AS_GIVEN
          ? N_("First set the other controls as the question says.")
          : N_("Try it in the figure, or ask for the answer.");
  g_autofree char *details = tw_problem_format(&self->problem, reason);
  g_autofree char *text = g_strdup_printf(is_right ? _("Right. %s") : _("Not yet. %s"), details);
  say(self, text, is_right);
  if (is_right && !self->is_revealed)
    g_signal_emit(self, solved_signal, 0);
}

/* A verdict is on the answer before, but a worked answer may be copied. */
static void on_typed(TwExerciseCard *self) {
  if (!self->is_revealed)
    say(self, "", FALSE);
}

static void on_check(TwExerciseCard *self) {
  g_autoptr(GError) error = NULL;
  double typed = 0;
  if (self->scene->exercise->control ||
      tw_answer_parse(gtk_editable_get_text(self->answer), &typed, &error))
    tw_job_slot_run(self->checker, attempt_new(self, typed));
  else
    on_failed(self, error);
}

static gpointer solve(TwJob *job, gpointer request, GError **error) {
  const Attempt *attempt = request;
  return tw_problem_compute(attempt->scene, &attempt->problem, attempt->problem.answer,
                            tw_job_get_cancellable(job), error);
}

static void on_solution(gpointer self, gpointer result, gboolean is_final) {
  g_autoptr(TwSceneResult) solution = result;
  g_signal_emit(self, worked_signal, 0, solution->context.state);
}

static void on_reveal(TwExerciseCard *self) {
  g_autofree char *solution = tw_problem_format(&self->problem, self->scene->exercise->solution);
  self->is_revealed = TRUE;
  say(self, solution, FALSE);
  tw_job_slot_cancel(self->checker);
  tw_job_slot_run(self->solver, attempt_new(self, 0));
}

/* Any variant but the last one. */
static void on_pose(TwExerciseCard *self) {
  const TwExercise *exercise = self->scene->exercise;
  tw_job_slot_cancel(self->checker);
  tw_job_slot_cancel(self->solver);
  self->variant =
      (self->variant + g_random_int_range(1, exercise->n_variants)) % exercise->n_variants;
  self->problem = exercise->pose(self->variant);
  self->is_revealed = FALSE;

  g_autofree char *question = tw_problem_format(&self->problem, exercise->question);
  gtk_label_set_text(self->question, question);
  gtk_editable_set_text(self->answer, "");
  gtk_widget_set_visible(GTK_WIDGET(self->answer), !exercise->control);
  say(self, "", FALSE);
}

static void dispose(GObject *object) {
  TwExerciseCard *self = TW_EXERCISE_CARD(object);
  g_clear_pointer(&self->checker, tw_job_slot_free);
  g_clear_pointer(&self->solver, tw_job_slot_free);
  gtk_widget_dispose_template(GTK_WIDGET(self), TW_TYPE_EXERCISE_CARD);
  G_OBJECT_CLASS(tw_exercise_card_parent_class)->dispose(object);
}

static void tw_exercise_card_class_init(TwExerciseCardClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  solved_signal = g_signal_new("solved", TW_TYPE_EXERCISE_CARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
  worked_signal = g_signal_new("worked", TW_TYPE_EXERCISE_CARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/learn/tw-exercise-card.ui");
  gtk_widget_class_bind_template_child(widget_class, TwExerciseCard, question);
  gtk_widget_class_bind_template_child(widget_class, TwExerciseCard, verdict);
  gtk_widget_class_bind_template_child(widget_class, TwExerciseCard, suggestion);
  gtk_widget_class_bind_template_child(widget_class, TwExerciseCard, posed);
  gtk_widget_class_bind_template_child(widget_class, TwExerciseCard, answer);
  gtk_widget_class_bind_template_callback(widget_class, on_check);
  gtk_widget_class_bind_template_callback(widget_class, on_typed);
  gtk_widget_class_bind_template_callback(widget_class, on_reveal);
  gtk_widget_class_bind_template_callback(widget_class, on_pose);
}

static void tw_exercise_card_init(TwExerciseCard *self) {
  static const TwJobClass checker = {.run = check,
                                     .free_request = attempt_free,
                                     .free_result = g_free,
                                     .deliver = on_checked,
                                     .fail = on_failed};
  static const TwJobClass solver = {.run = solve,
                                    .free_request = attempt_free,
                                    .free_result = (GDestroyNotify)tw_scene_result_unref,
                                    .deliver = on_solution,
                                    .fail = on_failed};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->checker = tw_job_slot_new(&checker, self);
  self->solver = tw_job_slot_new(&solver, self);
}

void tw_exercise_card_show(TwExerciseCard *self, const TwScene *scene, gconstpointer state) {
  self->state = state;
  if (self->scene == scene)
    return;
  self->scene = scene;
  gtk_label_set_text(
      self->suggestion,
      _(scene->chosen_signal_exercise ?: N_("Choose the lesson’s own signal to do the exercise.")));
  on_pose(self);
}

void tw_exercise_card_set_preset(TwExerciseCard *self, gboolean is_preset) {
  gtk_widget_set_visible(self->posed, is_preset);
  gtk_widget_set_visible(GTK_WIDGET(self->suggestion), !is_preset);
}
