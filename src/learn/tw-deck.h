#pragma once

#include "learn/tw-scene-result.h"
#include "learn/tw-signal-choice.h"

/* A deck is a GPtrArray of slides. docs/lecturers-guide.md describes its file. */

/* A part as it stood. The names in its settings are the controls' own strings. */
typedef struct {
  const TwScene *scene;
  int idea;         /* as in TwSceneContext */
  GArray *controls; /* of TwSetting, for the scene's controls */
  GArray *signal;   /* of TwSetting, for tw_signal_controls */
  gboolean has_drawing;
  float drawing[TW_DRAWING_POINTS];
} TwSlide;

TwSlide *tw_slide_ref(TwSlide *slide);
void tw_slide_unref(TwSlide *slide);

GPtrArray *tw_deck_new(void);

/* `drawing` is read only if the choice is a drawn wave. */
void tw_deck_add(GPtrArray *deck, const TwScene *scene, const TwSceneContext *context,
                 const TwSignalChoice *choice, const float *drawing);

/* Chooses the slide's signal. What the slide does not name is as at the start, and not as the slide
 * before left it. */
void tw_slide_choose_signal(const TwSlide *slide, TwSignalChoice *choice);

GBytes *tw_deck_to_json(const GPtrArray *deck);

/* The rest is for a worker thread. */

/* The deck has one slide at least. */
GPtrArray *tw_deck_load(const char *path, GError **error);

/* The slide's scene in the slide's state. `spec` is NULL for the scene's preset. */
TwSceneResult *tw_slide_compute(const TwSlide *slide, const TwSignalSpec *spec,
                                GCancellable *cancellable, GError **error);
