#include "audio/files/decoders/tw-decoders.h"

#include "audio/files/decoders/tw-ffmpeg.h"
#include "audio/files/decoders/tw-libflac.h"
#include "audio/files/decoders/tw-sndfile.h"

/* In the order in which they are tried. */
static const TwDecoderKind *const decoders[] = {&tw_libflac_decoder, &tw_sndfile_decoder,
                                                &tw_ffmpeg_decoder};

gboolean tw_decoders_probe(TwInput *input, TwPart *part, GError **error) {
  if (part->decoder)
    return part->decoder->probe(input, part, error);

  g_autoptr(GError) reason = NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(decoders) && !input->error; i++) {
    if (decoders[i] == part->unfit_decoder)
      continue;
    part->decoder = decoders[i];
    if (decoders[i]->probe(input, part, reason ? NULL : &reason))
      return TRUE;
  }
  if (reason)
    g_propagate_error(error, g_steal_pointer(&reason));
  return FALSE;
}
