#pragma once

#include <glib.h>

/* Compressed audio comes in packets, which FLAC and MPEG call frames. An index of them lets a
 * decoder go straight to any position. A packet lasts until the next one's first frame. */
typedef struct {
  gint64 first_frame;
  gint64 offset; /* in the part, or in a temporary copy */
  gint32 size;
  gboolean is_copied;
} TwPacket;

static inline TwPacket *tw_packet_at(const GArray *packets, guint index) {
  return &g_array_index(packets, TwPacket, index);
}

/* The last packet that begins at or before `frame`, or else the first. */
static inline guint tw_packets_find(const GArray *packets, gint64 frame) {
  guint low = 0, high = packets->len;
  while (high - low > 1) {
    guint middle = low + (high - low) / 2;
    if (tw_packet_at(packets, middle)->first_frame <= frame)
      low = middle;
    else
      high = middle;
  }
  return low;
}

/* The frame after the packet's last, in a part of `frames`. */
static inline gint64 tw_packet_end(const GArray *packets, guint index, gint64 frames) {
  return index + 1 < packets->len ? tw_packet_at(packets, index + 1)->first_frame : frames;
}
