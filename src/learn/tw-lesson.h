#pragma once

#include "base/tw-names.h"
#include "learn/tw-figure-layout.h"
#include "learn/tw-lesson-signal.h"
#include "report/tw-table.h"

/* A lesson is a list of scenes, which the window calls parts. A scene has a state (plain data that
 * its controls change), a model (numbers computed from the state and the signal) and a figure (a
 * drawing of the model). Each lesson has a folder in lessons/. All text here is marked with N_()
 * and translated where it is shown. */

/* What a scene's functions work from. */
typedef struct {
  gpointer state;         /* the scene's own plain data, which its controls change */
  gboolean is_preset;     /* the scene supplies the signal, since the student has chosen none */
  TwLessonSignal *signal; /* this and the model may belong to an earlier state */
  gconstpointer model;
  int idea;               /* the figure is built up to this idea, from 1; 0 is the whole figure */
  gboolean hides_answers; /* the sentence under the figure, and the results written in it */
} TwSceneContext;

/* Whether a figure that is built up to `idea` shows what the idea `needed` adds. */
static inline gboolean tw_idea_is_reached(int idea, int needed) {
  return idea == 0 || idea >= needed;
}

typedef struct TwExercise TwExercise;

/* A control's value, by the control's name. */
typedef struct {
  const char *control;
  double value;
} TwSetting;

/* A control that moves when the student comes to an idea, so that the figure shows what the text
 * says. */
typedef struct {
  int idea;
  TwSetting setting;
} TwCue;

typedef enum {
  TW_CONTROL_SLIDER,
  TW_CONTROL_SWITCH,
  TW_CONTROL_CHOICE,
} TwControlKind;

/* One double in a state: a number, 0 or 1 for a switch, or an index for a choice. */
typedef struct TwControl TwControl;
struct TwControl {
  const char *name, *label;
  size_t offset;
  TwControlKind kind;
  const TwName *choices;

  double min, max, step;
  int digits;
  gboolean is_binary; /* the slider goes from one power of two to the next */

  double speed;            /* units a second, while playing */
  gboolean animates_steps; /* Step moves it smoothly instead of jumping */
  gboolean loops;          /* playing starts again after the maximum */
  gboolean stays_at_max;   /* once at the maximum, it follows when that changes */
  gboolean only_redraws;   /* the model does not depend on it */
  gboolean is_hidden;

  /* Optional: sets the range or visibility, in a copy of the control, from the current state and
   * model. The signal and the model may still be NULL. */
  void (*adapt)(const TwSceneContext *context, TwControl *control);
};

typedef struct {
  const char *name, *title;
  /* A sentence or two for each step of the figure, ending in NULL. They are Pango markup, with
   * terms as in tw-glossary.h. */
  const char *const *ideas;
  const TwCue *cues; /* for the preset; in order, and ending in an idea of 0. May be NULL */
  int timeline_idea; /* the first in which the timeline changes the figure; may be 0 */
  const TwExercise *exercise;
  gconstpointer initial_state;
  size_t state_size;
  /* Ending in NULL. The first that is not hidden is the timeline, which Play and Step move. */
  const TwControl *const *controls;

  gboolean ignores_choice;  /* it always has its preset, or needs no signal */
  gboolean needs_recording; /* for its rate in hertz. Any other choice gives the preset */
  /* Fills in the spec if `is_preset`, and limits any spec to what the scene can show. It may be
   * NULL. */
  void (*prepare_signal)(const TwSceneContext *context, TwSignalSpec *spec);
  /* Returns the model. Runs in a worker thread, on a copy of the state. */
  gpointer (*compute)(const TwSceneContext *context, GCancellable *cancellable, GError **error);
  GDestroyNotify free_model;

  /* These are only called once there is a model. */
  void (*draw)(cairo_t *cr, const TwTheme *theme, TwRect bounds, const TwSceneContext *context);
  char *(*describe)(const TwSceneContext *context);
  void (*tabulate)(const TwSceneContext *context, TwTable *table); /* by tw_scene_add_point() */

  /* The rest is optional. */
  const char *chosen_signal_exercise; /* to try when the signal is not the preset */
  /* Changes the state for a press or drag on the figure, and returns whether it did. */
  gboolean (*handle_pointer)(const TwSceneContext *context, const TwTheme *theme, TwRect bounds,
                             const TwPointer *pointer);
  /* Updates parts of the state that depend on other parts or on the model. `changed` is the control
   * that was moved, or NULL when a new model has arrived. */
  void (*sync_state)(const TwSceneContext *context, const TwControl *changed);
  TwSource *(*make_sound)(const TwSceneContext *context, GError **error); /* in a worker */
  /* Appends the TwSettings that bring back what the state holds besides its controls' values. */
  void (*list_extra_settings)(const TwSceneContext *context, GArray *settings);
  const char *sound_label; /* of its button, if “Hear It” says too little */
  gboolean races;          /* a button opens the Compare page at the signal's N */
  gboolean shows_ladder;   /* and another opens it on the ladder of kernels */
} TwScene;

typedef struct {
  const char *title;
  const TwScene *const *scenes; /* ending in NULL */
} TwLesson;

/* In the order of lessons/meson.build, and ending in NULL. */
extern const TwLesson *const tw_lessons[];

/* Initialisers for TwControl, TwScene and TwLesson. They need a type named State in the file. */
#define TW_CONTROL(id, text, field) .name = (id), .label = (text), .offset = offsetof(State, field)
#define TW_PHASE_CONTROL                                                                           \
  TW_CONTROL("phase", N_("Phase, in degrees"), phase), .min = -180, .max = 180, .step = 15
#define TW_SCENE_STATE(...)                                                                        \
  .initial_state = &(const State){__VA_ARGS__}, .state_size = sizeof(State)
#define TW_SCENE_IDEAS(...) .ideas = ((const char *const[]){__VA_ARGS__, NULL})
#define TW_SCENE_CUES(...) .cues = ((const TwCue[]){__VA_ARGS__, {0}})
#define TW_SCENE_CONTROLS(...) .controls = ((const TwControl *const[]){__VA_ARGS__, NULL})
#define TW_LESSON_SCENES(...) .scenes = ((const TwScene *const[]){__VA_ARGS__, NULL})

/* Defines a scene's draw_NAME() and describe_NAME() for the figure that tw_NAME_figure_draw() and
 * tw_NAME_figure_describe() take. `figure_of` makes that figure from a TwSceneContext. */
#define TW_DEFINE_FIGURE(name, figure_of)                                                          \
  static char *describe_##name(const TwSceneContext *context) {                                    \
    __auto_type figure = figure_of(context);                                                       \
    return tw_##name##_figure_describe(&figure);                                                   \
  }                                                                                                \
  static void draw_##name(cairo_t *cr, const TwTheme *theme, TwRect bounds,                        \
                          const TwSceneContext *context) {                                         \
    __auto_type figure = figure_of(context);                                                       \
    tw_##name##_figure_draw(cr, theme, bounds, &figure);                                           \
    tw_scene_draw_summary(cr, theme, bounds, context, describe_##name);                            \
  }

/* A scene's functions, for a figure from TW_DEFINE_FIGURE() and a tabulate_NAME() beside it. */
#define TW_SCENE_FIGURE(name, make_model, free)                                                    \
  .compute = (make_model), .free_model = (GDestroyNotify)(free), .draw = draw_##name,              \
  .describe = describe_##name, .tabulate = tabulate_##name

/* Writes the description under the figure, unless the context holds it back. */
void tw_scene_draw_summary(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                           const TwSceneContext *context,
                           char *(*describe)(const TwSceneContext *));

/* Text grows with the figure by this factor, so that a projector shows the same layout as a laptop.
 */
double tw_scene_get_text_scale(TwRect bounds);

/* The scene of that name and, unless `lesson` is NULL, its lesson. */
const TwScene *tw_scene_find(const char *name, const TwLesson **lesson, GError **error);

/* The figure's numbers as CSV, with the columns series, x and y. */
GBytes *tw_scene_to_csv(const TwScene *scene, const TwSceneContext *context, GError **error);
void tw_scene_add_point(TwTable *table, const char *series, double x, double y);

int tw_scene_count_ideas(const TwScene *scene);

/* The TwSettings for going from one idea to another, both counted from 1. Going back undoes cues.
 */
GArray *tw_scene_list_cues(const TwScene *scene, int from, int to);

/* A `make_sound` function that plays the signal. */
TwSource *tw_scene_hear_signal(const TwSceneContext *context, GError **error);

/* A copy of the control with the range and visibility that it has in this context. */
TwControl tw_control_adapt(const TwControl *control, const TwSceneContext *context);

/* The control of that name in a list that ends in NULL, or NULL. */
const TwControl *tw_controls_find(const TwControl *const *controls, const char *name);

/* Returns the first control that is not hidden, and stores its adapted copy. */
const TwControl *tw_scene_find_timeline(const TwScene *scene, const TwSceneContext *context,
                                        TwControl *adapted);

/* Both clamp the value to the range, so pass a control from tw_control_adapt(). */
double tw_control_get(const TwControl *control, gconstpointer state);
void tw_control_set(const TwControl *control, gpointer state, double value);

/* The value of a control that has not been adapted yet. */
double tw_control_get_in(const TwControl *control, const TwSceneContext *context);

/* The recording's sample rate, or `own_rate` for any other signal. */
double tw_scene_get_rate(const TwSceneContext *context, double own_rate);

/* An `adapt` function that hides a control unless the signal is the scene's preset. */
void tw_control_for_preset(const TwSceneContext *context, TwControl *control);

/* A cosine for TwSignalSpec.waves. */
TwWave tw_cosine(double frequency, double amplitude);
