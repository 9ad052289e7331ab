#pragma once

#include <glib.h>

/* 0 leaves either to the input. */
typedef struct {
  int sample_rate, channels;
} TwInputFormat;

/* Asks the PulseAudio server, or PipeWire in its place, how one of its inputs runs. GStreamer does
 * not tell, and would have the server resample everything to 44.1 kHz. It waits for the answer. */
TwInputFormat tw_input_format_ask_server(const char *id);
