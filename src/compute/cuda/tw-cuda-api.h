#pragma once

#include <glib.h>

/* The little that we use of NVIDIA's libraries, declared here so that building needs no toolkit.
 * tests/gpu/test-cuda-api.cc holds these lists against the toolkit's headers. Every function
 * returns a status, 0 for success. Handles are pointers, and so is an address on the device. */

#define TW_CUDA_FUNCTIONS(X)                                                                       \
  X(cuInit, unsigned)                                                                              \
  X(cuDriverGetVersion, int *)                                                                     \
  X(cuGetErrorString, int, const char **)                                                          \
  X(cuDeviceGetCount, int *)                                                                       \
  X(cuDeviceGet, int *, int)                                                                       \
  X(cuDeviceGetName, char *, int, int)                                                             \
  X(cuDeviceGetAttribute, int *, int, int)                                                         \
  X(cuDeviceTotalMem_v2, size_t *, int)                                                            \
  X(cuDevicePrimaryCtxRetain, gpointer *, int)                                                     \
  X(cuCtxSetCurrent, gpointer)                                                                     \
  X(cuModuleLoadData, gpointer *, const void *)                                                    \
  X(cuModuleGetFunction, gpointer *, gpointer, const char *)                                       \
  X(cuFuncSetAttribute, gpointer, int, int)                                                        \
  X(cuMemGetInfo_v2, size_t *, size_t *)                                                           \
  X(cuMemAlloc_v2, gpointer *, size_t)                                                             \
  X(cuMemFree_v2, gpointer)                                                                        \
  X(cuMemAllocHost_v2, void **, size_t)                                                            \
  X(cuMemcpyHtoDAsync_v2, gpointer, const void *, size_t, gpointer)                                \
  X(cuMemcpyDtoHAsync_v2, void *, gpointer, size_t, gpointer)                                      \
  X(cuMemcpyDtoDAsync_v2, gpointer, gpointer, size_t, gpointer)                                    \
  X(cuMemsetD8Async, gpointer, unsigned char, size_t, gpointer)                                    \
  X(cuStreamCreate, gpointer *, unsigned)                                                          \
  X(cuStreamDestroy_v2, gpointer)                                                                  \
  X(cuStreamSynchronize, gpointer)                                                                 \
  X(cuLaunchHostFunc, gpointer, void (*)(void *), void *)                                          \
  X(cuEventCreate, gpointer *, unsigned)                                                           \
  X(cuEventDestroy_v2, gpointer)                                                                   \
  X(cuEventRecord, gpointer, gpointer)                                                             \
  X(cuEventSynchronize, gpointer)                                                                  \
  X(cuEventElapsedTime, float *, gpointer, gpointer)                                               \
  X(cuLaunchKernel, gpointer, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,          \
    unsigned, gpointer, void **, void **)

#define TW_NVRTC_FUNCTIONS(X)                                                                      \
  X(nvrtcVersion, int *, int *)                                                                    \
  X(nvrtcGetNumSupportedArchs, int *)                                                              \
  X(nvrtcGetSupportedArchs, int *)                                                                 \
  X(nvrtcCreateProgram, gpointer *, const char *, const char *, int, const char *const *,          \
    const char *const *)                                                                           \
  X(nvrtcDestroyProgram, gpointer *)                                                               \
  X(nvrtcCompileProgram, gpointer, int, const char *const *)                                       \
  X(nvrtcGetProgramLogSize, gpointer, size_t *)                                                    \
  X(nvrtcGetProgramLog, gpointer, char *)                                                          \
  X(nvrtcGetCUBINSize, gpointer, size_t *)                                                         \
  X(nvrtcGetCUBIN, gpointer, char *)                                                               \
  X(nvrtcGetPTXSize, gpointer, size_t *)                                                           \
  X(nvrtcGetPTX, gpointer, char *)

#define TW_CUFFT_FUNCTIONS(X)                                                                      \
  X(cufftPlan1d, int *, int, int, int)                                                             \
  X(cufftDestroy, int)                                                                             \
  X(cufftSetStream, int, gpointer)                                                                 \
  X(cufftExecC2C, int, gpointer, gpointer, int)                                                    \
  X(cufftExecR2C, int, gpointer, gpointer)

/* Each is declared with TW_ before its name. */
#define TW_CUDA_CONSTANTS(X)                                                                       \
  X(CUDA_ERROR_OUT_OF_MEMORY, 2)                                                                   \
  X(CUDA_ERROR_STUB_LIBRARY, 34)                                                                   \
  X(CUDA_ERROR_NO_DEVICE, 100)                                                                     \
  X(CUDA_ERROR_UNSUPPORTED_PTX_VERSION, 222)                                                       \
  X(CUDA_ERROR_SYSTEM_DRIVER_MISMATCH, 803)                                                        \
  X(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1)                                                  \
  X(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 16)                                                  \
  X(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75)                                              \
  X(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 76)                                              \
  X(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 97)                                     \
  X(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 8)                                            \
  X(CU_STREAM_NON_BLOCKING, 1)                                                                     \
  X(CU_EVENT_DISABLE_TIMING, 2)                                                                    \
  X(CUFFT_ALLOC_FAILED, 2)                                                                         \
  X(CUFFT_R2C, 0x2a)                                                                               \
  X(CUFFT_C2C, 0x29)                                                                               \
  X(CUFFT_FORWARD, -1)                                                                             \
  X(CUFFT_INVERSE, 1)

#define TW_DECLARE_CONSTANT(name, value) TW_##name = (value),
// NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is a declarator
#define TW_DECLARE_FUNCTION(name, ...) int (*name)(__VA_ARGS__);

enum {
  TW_CUDA_CONSTANTS(TW_DECLARE_CONSTANT)
};

typedef struct {
  TW_CUDA_FUNCTIONS(TW_DECLARE_FUNCTION)
} TwCudaApi;

typedef struct {
  TW_NVRTC_FUNCTIONS(TW_DECLARE_FUNCTION)
} TwNvrtcApi;

typedef struct {
  TW_CUFFT_FUNCTIONS(TW_DECLARE_FUNCTION)
} TwCufftApi;

extern TwCudaApi tw_cuda;
extern TwNvrtcApi tw_nvrtc;
extern TwCufftApi tw_cufft;

/* The major version of the toolkit to install for that driver and compute capability. */
int tw_cuda_choose_toolkit(int driver_major, int capability);

/* Each fills in its table above, or fails with TW_ERROR_UNAVAILABLE. `driver_major` is the newest
 * major version of CUDA that the driver can run. NVRTC is the newest that still knows chips of that
 * compute capability, if there is one. */
gboolean tw_cuda_api_load(GError **error);
gboolean tw_nvrtc_api_load(int driver_major, int capability, GError **error);
gboolean tw_cufft_api_load(int driver_major, GError **error);
