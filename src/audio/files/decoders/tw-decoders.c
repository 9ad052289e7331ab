#include "audio/files/decoders/tw-decoders.h"

#include "audio/files/decoders/tw-sndfile.h"

/* In the order in which they are tried. */
static const TwDecoderKind *const decoders[] = {&tw_sndfile_decoder};

gboolean tw_decoders_probe(TwInput *input, TwPart *part, GError **error) {
  g_autoptr(GError) reason = NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(decoders); i++)
    if (decoders[i]->probe(input, part, reason ? NULL : &reason)) {
      part->decoder = decoders[i];
      return TRUE;
    }
  g_propagate_error(error, g_steal_pointer(&reason));
  return FALSE;
}

void tw_decoders_clear_part(TwPart *part) {
  if (part->decoder_data)
    part->decoder->free_data(g_steal_pointer(&part->decoder_data));
  g_clear_pointer(&part->header, g_byte_array_unref);
  g_clear_pointer(&part->speakers, g_free);
}
