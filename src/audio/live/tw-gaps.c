#include "audio/live/tw-gaps.h"

#include "base/tw-number.h"

#include <glib/gi18n.h>

#define MOST_FRAMES ((guint64)1 << 44)

enum {
  VERSION = 1
};

enum {
  KIND,
  START,
  COUNT,
  LOST,
  N_FIELDS
};

char *tw_gap_dup_label(const TwGap *gap, double sample_rate) {
  g_autofree char *lost = tw_number_format_duration(gap->lost / sample_rate);
  /* Translators: these mark a place in a recording; %s is as in "250 ms". */
  return gap->kind == TW_GAP_LOSS ? g_strdup_printf(_("%s lost"), lost) : g_strdup(_("paused"));
}

void tw_gaps_add_warning(const GArray *gaps, double sample_rate, GPtrArray *warnings) {
  int n_losses = 0;
  double lost = 0;
  for (guint i = 0; i < gaps->len; i++) {
    n_losses += g_array_index(gaps, TwGap, i).kind == TW_GAP_LOSS;
    lost += g_array_index(gaps, TwGap, i).lost / sample_rate;
  }
  if (n_losses == 0)
    return;
  g_autofree char *time = tw_number_format_duration(lost);
  g_ptr_array_add(warnings,
                  g_strdup_printf(ngettext("The input lost about %s of samples, in %d gap. It is "
                                           "marked, and readings across it are wrong.",
                                           "The input lost about %s of samples, in %d gaps. They "
                                           "are marked, and readings across them are wrong.",
                                           n_losses),
                                  time, n_losses));
}

static void add_number(GString *bytes, guint64 number) {
  number = GUINT64_TO_LE(number);
  g_string_append_len(bytes, (const char *)&number, sizeof number);
}

static guint64 get_number(const guint8 *bytes, size_t index) {
  guint64 number = 0;
  memcpy(&number, bytes + index * sizeof number, sizeof number);
  return GUINT64_FROM_LE(number);
}

GString *tw_gaps_encode(const GArray *gaps) {
  GString *bytes = g_string_new(NULL);
  add_number(bytes, VERSION);
  for (guint i = 0; i < gaps->len; i++) {
    const TwGap *gap = &g_array_index(gaps, TwGap, i);
    const gint64 fields[N_FIELDS] = {
        [KIND] = gap->kind, [START] = gap->start, [COUNT] = gap->count, [LOST] = gap->lost};
    for (int field = 0; field < N_FIELDS; field++)
      add_number(bytes, fields[field]);
  }
  return bytes;
}

void tw_gaps_decode(GArray *gaps, const guint8 *bytes, size_t size, gint64 offset) {
  size_t n_numbers = size / sizeof(guint64);
  if (n_numbers == 0 || get_number(bytes, 0) != VERSION)
    return;
  for (size_t i = 1; i + N_FIELDS <= n_numbers; i += N_FIELDS) {
    guint64 kind = get_number(bytes, i + KIND), start = get_number(bytes, i + START);
    guint64 count = get_number(bytes, i + COUNT), lost = get_number(bytes, i + LOST);
    if (kind <= TW_GAP_PAUSE && MAX(start, MAX(count, lost)) < MOST_FRAMES)
      g_array_append_vals(
          gaps, &(TwGap){(TwGapKind)kind, offset + (gint64)start, (gint64)count, (gint64)lost}, 1);
  }
}
