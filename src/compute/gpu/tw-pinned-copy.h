#pragma once

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* memcpy() into pinned memory, which must be 16-byte aligned. It reads four pages at once and
 * writes past the cache, since only the device will read them. A long upload is up to a tenth
 * faster for it. */
static inline void tw_pinned_copy(char *pinned, const char *from, size_t bytes) {
  size_t done = 0;
#ifdef __SSE2__
  const size_t line = 64, page = 4096, stride = 4 * page;
  for (; done + 2 * stride <= bytes; done += stride)
    for (size_t first = done; first < done + page; first += line)
      for (size_t at = first; at < first + stride; at += page) {
        __builtin_prefetch(from + at + stride, 0, 1);
        for (size_t i = 0; i < line / sizeof(__m128i); i++)
          _mm_stream_si128((__m128i *)(pinned + at) + i,
                           _mm_loadu_si128((const __m128i_u *)(from + at) + i));
      }
  _mm_sfence();
#endif
  memcpy(pinned + done, from + done, bytes - done);
}
