#pragma once

#include "ui/analyse/tw-timeline-view.h"

/* A list of the groups of channels that a timeline can show. It hides while all of them fit. */
GtkWidget *tw_channel_chooser_new(TwTimelineView *timeline);
