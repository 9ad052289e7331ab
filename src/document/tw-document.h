#pragma once

#include "analysis/tw-settings.h"

/* What the pages share: the open audio, the settings and the playhead.
 *
 * Signals, none with arguments: "source-changed"; "settings-changed", which also follows every
 * change of source; "playhead-moved"; "layers-changed"; "source-grown". */
#define TW_TYPE_DOCUMENT (tw_document_get_type())
G_DECLARE_FINAL_TYPE(TwDocument, tw_document, TW, DOCUMENT, GObject)

TwDocument *tw_document_new(const TwSettings *settings);

/* NULL until something is opened. */
TwSource *tw_document_get_source(TwDocument *self);

/* Drops a selection, playhead, channel or overlaid file that belonged to the audio before. */
void tw_document_set_source(TwDocument *self, TwSource *source);

/* The same for another reading of the open file, such as another track. Overlaid files stay. */
void tw_document_replace_source(TwDocument *self, TwSource *source);

/* Live audio grows: each call puts a longer source of the same take in the place of the last. Only
 * the first call is a change of source, and it keeps the overlaid files. There is no selection or
 * playhead until other audio is opened, or the last source is settled as a recording. */
void tw_document_grow(TwDocument *self, TwSource *source);
void tw_document_settle(TwDocument *self);
gboolean tw_document_is_live(TwDocument *self);

/* The open audio is layer 0. The files that are overlaid on its spectrum and bands come after. */
#define TW_MAX_LAYERS 8

typedef struct {
  TwSource *source;
  gboolean is_hidden;
  gboolean is_matched; /* in loudness, to layer 0 */
} TwLayer;

int tw_document_count_layers(TwDocument *self);
const TwLayer *tw_document_get_layer(TwDocument *self, int index);
void tw_document_set_layer_hidden(TwDocument *self, int index, gboolean is_hidden);
void tw_document_set_layer_matched(TwDocument *self, int index, gboolean is_matched);

/* There must be open audio, and room. Only overlaid files can be removed. */
void tw_document_add_layer(TwDocument *self, TwSource *source);
void tw_document_remove_layer(TwDocument *self, int index);

/* Makes that file the open audio, and overlays the one that was. */
void tw_document_raise_layer(TwDocument *self, int index);

/* Whether the spectrum shows each overlaid file less layer 0; at first it does. */
gboolean tw_document_get_shows_difference(TwDocument *self);
void tw_document_set_shows_difference(TwDocument *self, gboolean shows_difference);

const TwSettings *tw_document_get_settings(TwDocument *self);

/* Both refuse what tw_settings_check() refuses, and then change nothing. The size "whole"
 * also makes the window rectangular, and a number brings the window before it back. */
gboolean tw_document_set_settings(TwDocument *self, const TwSettings *settings, GError **error);
gboolean tw_document_set_option(TwDocument *self, const char *name, const char *text,
                                GError **error);

/* For gestures, which make only what is valid. An empty span selects everything. Selecting takes
 * the playhead away. */
void tw_document_set_view(TwDocument *self, const TwView *view);
void tw_document_select(TwDocument *self, TwSpan span);

/* A box is a selection with a band of frequencies, to be measured and heard on its own. It changes
 * no other result, and lasts until the next selection. The band is NULL if there is no box. */
void tw_document_select_box(TwDocument *self, TwSpan span, TwBand band);
const TwBand *tw_document_get_box(TwDocument *self);

/* A frame of the source, or −1 if there is no playhead. */
gint64 tw_document_get_playhead(TwDocument *self);
void tw_document_set_playhead(TwDocument *self, gint64 frame);
