#pragma once

#include "analysis/tw-settings.h"

/* What the pages share: the open audio, the settings and the playhead.
 *
 * Signals, none with arguments: "source-changed"; "settings-changed", which also follows every
 * change of source; "playhead-moved". */
#define TW_TYPE_DOCUMENT (tw_document_get_type())
G_DECLARE_FINAL_TYPE(TwDocument, tw_document, TW, DOCUMENT, GObject)

TwDocument *tw_document_new(const TwSettings *settings);

/* NULL until something is opened. */
TwSource *tw_document_get_source(TwDocument *self);

/* Drops a selection, playhead or channel that belonged to the audio before. */
void tw_document_set_source(TwDocument *self, TwSource *source);

const TwSettings *tw_document_get_settings(TwDocument *self);

/* Both refuse what tw_settings_check() refuses, and then change nothing. */
gboolean tw_document_set_settings(TwDocument *self, const TwSettings *settings, GError **error);
gboolean tw_document_set_option(TwDocument *self, const char *name, const char *text,
                                GError **error);

/* For gestures, which make only what is valid. An empty span selects everything. Selecting takes
 * the playhead away. */
void tw_document_set_view(TwDocument *self, const TwView *view);
void tw_document_select(TwDocument *self, TwSpan span);

/* A frame of the source, or −1 if there is no playhead. */
gint64 tw_document_get_playhead(TwDocument *self);
void tw_document_set_playhead(TwDocument *self, gint64 frame);
