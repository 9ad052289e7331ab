#pragma once

#include <complex.h>
#include <gio/gio.h>

/* The DFT in double precision, for any N, against which benchmark results are checked. It shares
 * no code with the backends. */
typedef struct TwReference TwReference;

TwReference *tw_reference_new(size_t size, GCancellable *cancellable, GError **error);
void tw_reference_free(TwReference *reference);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwReference, tw_reference_free)

/* In place. Fails only if cancelled. */
gboolean tw_reference_transform(TwReference *reference, double complex *points, GError **error);
