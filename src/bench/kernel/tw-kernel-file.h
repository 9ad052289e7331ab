#pragma once

#include "compute/tw-device.h"

#include <gio/gio.h>

#define TW_KERNEL_MAX_BYTES ((size_t)1 << 20)

/* A person's own kernel, as it was when it was read. Reference-counted and immutable. */
typedef struct {
  char *name;               /* without its folder, for people */
  char *text;               /* UTF-8, with "\n" between lines */
  const TwBackend *backend; /* whose language it is in */
} TwKernelFile;

/* The backend that a name's ending, ".cl" or ".cu", stands for, or NULL. */
const TwBackend *tw_kernel_find_backend(const char *name);

TwKernelFile *tw_kernel_file_new(const char *name, GBytes *content, GError **error);
TwKernelFile *tw_kernel_file_load(GFile *file, GCancellable *cancellable, GError **error);

/* The first line that defines or declares N, which is our macro; or 0. */
guint tw_kernel_file_find_own_n(const TwKernelFile *file);

TwKernelFile *tw_kernel_file_ref(TwKernelFile *file);
void tw_kernel_file_unref(TwKernelFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwKernelFile, tw_kernel_file_unref)
