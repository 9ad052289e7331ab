#pragma once

/* For a test program that uses G_TEST_OPTION_ISOLATE_DIRS, which leaks by design. The suppression
 * for that leak names a GLib function, which only the slower unwinder can find. */
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
  return "fast_unwind_on_malloc=0:malloc_context_size=10";
}
