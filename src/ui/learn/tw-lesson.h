#pragma once

#include "base/tw-names.h"
#include "learn/tw-lesson-signal.h"
#include "learn/tw-pen.h"

/* A lesson is a few scenes. A scene joins a model from src/learn to a figure from src/plot/learn,
 * and lists its controls. The page does the rest, so a lesson's own file needs no GTK. All text
 * here is marked with N_() and translated where it is shown. */

/* What a scene's functions work from. */
typedef struct {
  gpointer state;         /* the scene's own plain data, which its controls change */
  gboolean is_preset;     /* the scene supplies the signal, since the student has chosen none */
  TwLessonSignal *signal; /* these two lag the state while the worker catches up */
  gconstpointer model;
} TwSceneContext;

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

  double speed;          /* a second, when it plays */
  gboolean glides;       /* from one step to the next */
  gboolean loops;        /* when it plays */
  gboolean holds_end;    /* once at its end it stays there, however that moves */
  gboolean only_redraws; /* the model does not depend on it */
  gboolean is_hidden;

  /* Optional: changes a copy of the control to suit the moment. The model may still be NULL. */
  void (*adapt)(const TwSceneContext *context, TwControl *control);
};

typedef struct {
  const char *name, *title, *text, *exercise;
  gconstpointer initial_state;
  size_t state_size;
  /* Ending in NULL. The first that is not hidden is the timeline, which Play and Step move. */
  const TwControl *const *controls;

  /* Fills in a preset signal, and fits any signal to the scene. */
  void (*prepare)(const TwSceneContext *context, TwRecipe *recipe);
  /* In a worker, on a copy of the state. */
  gpointer (*compute)(const TwSceneContext *context, GCancellable *cancellable, GError **error);
  GDestroyNotify free_model;

  /* These are only called once there is a model. */
  void (*draw)(cairo_t *cr, const TwTheme *theme, TwRect bounds, const TwSceneContext *context);
  char *(*describe)(const TwSceneContext *context);

  /* The rest is optional. */
  const char *own_exercise; /* for the student's own signal, if the first needs the preset */
  /* Changes the state for a press or drag on the figure, and returns whether it did. */
  gboolean (*point)(const TwSceneContext *context, const TwTheme *theme, TwRect bounds,
                    const TwPointer *pointer);
  /* Keeps the state consistent after a control has changed, or with NULL after a new model. */
  void (*settle)(const TwSceneContext *context, const TwControl *changed);
  TwSource *(*make_sound)(gconstpointer model); /* in a worker */
  size_t race_size;                             /* offers the Compare page at this N */
} TwScene;

typedef struct {
  const char *title;
  const TwScene *const *scenes; /* ending in NULL */
} TwLesson;

/* Ending in NULL. */
extern const TwLesson *const tw_lessons[];

#define TW_SCENE_STATE(...)                                                                        \
  .initial_state = &(const State){__VA_ARGS__}, .state_size = sizeof(State)
#define TW_SCENE_CONTROLS(...) .controls = ((const TwControl *const[]){__VA_ARGS__, NULL})
#define TW_LESSON_SCENES(...) .scenes = ((const TwScene *const[]){__VA_ARGS__, NULL})

/* Defines a scene's draw_NAME() and describe_NAME() for the figure that tw_NAME_figure_draw() and
 * tw_NAME_figure_describe() take. `figure_of` makes that figure from a TwSceneContext. */
#define TW_DEFINE_FIGURE(name, figure_of)                                                          \
  static void draw_##name(cairo_t *cr, const TwTheme *theme, TwRect bounds,                        \
                          const TwSceneContext *context) {                                         \
    __auto_type figure = figure_of(context);                                                       \
    tw_##name##_figure_draw(cr, theme, bounds, &figure);                                           \
  }                                                                                                \
  static char *describe_##name(const TwSceneContext *context) {                                    \
    __auto_type figure = figure_of(context);                                                       \
    return tw_##name##_figure_describe(&figure);                                                   \
  }

TwControl tw_control_adapt(const TwControl *control, const TwSceneContext *context);

/* The control of that name in a list that ends in NULL, or NULL. */
const TwControl *tw_controls_find(const TwControl *const *controls, const char *name);

const TwControl *tw_scene_find_timeline(const TwScene *scene, const TwSceneContext *context,
                                        TwControl *adapted);

/* Both keep within the range of an adapted control. */
double tw_control_get(const TwControl *control, gconstpointer state);
void tw_control_set(const TwControl *control, gpointer state, double value);

/* An `adapt` for a control that belongs to the scene's preset signal. */
void tw_control_for_preset(const TwSceneContext *context, TwControl *control);

/* A sine voice that starts at its crest. */
TwWave tw_cosine(double frequency, double amplitude);
