#pragma once

#include "ui/analyse/tw-spectrum-view.h"
#include "ui/analyse/tw-timeline-view.h"

/* Adds the actions of the plots' tools: "harmonic-ruler", "mark-cursor", "clear-cursors" and
 * "box-view". */
void tw_plot_actions_add(GActionMap *actions, TwTimelineView *timeline, TwSpectrumView *spectrum);
