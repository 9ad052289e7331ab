#pragma once

#include <glib.h>

/* libFuzzer calls this with each input. A harness aborts when a promise is broken. */
int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);
