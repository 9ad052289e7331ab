/* The few words that differ between CUDA and OpenCL. Every program starts with this file, after
 * the host's definitions, of which BLOCK_ITEMS, the number of work-items in a block, is always one.
 *
 * A kernel's first argument is the number of its first block, so that the host can cut long work
 * into short launches. With every argument zero, a kernel does nothing. */

#ifdef __CUDACC__

typedef unsigned int uint;
typedef unsigned long long ulong;

#ifdef RESIDENT_BLOCKS
#define KERNEL extern "C" __global__ __launch_bounds__(BLOCK_ITEMS, RESIDENT_BLOCKS)
#else
#define KERNEL extern "C" __global__ __launch_bounds__(BLOCK_ITEMS)
#endif
#define INLINE static __device__ __forceinline__
#define GLOBAL
#define LOCAL
#define CONSTANT static __device__ const
#define LOCAL_ARRAY(type, name, count) extern __shared__ type name[]
#define restrict __restrict__
#define UNROLL _Pragma("unroll")

#define complex(re, im) make_float2(re, im)
#define local_item() threadIdx.x
#define block_number(first_block) (first_block + blockIdx.x)
#define block_barrier() __syncthreads()

#else

#define KERNEL __kernel __attribute__((reqd_work_group_size(BLOCK_ITEMS, 1, 1)))
#if __OPENCL_C_VERSION__ >= 120
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE inline __attribute__((always_inline))
#endif
#define GLOBAL __global
#define LOCAL __local
#define CONSTANT __constant
#define LOCAL_ARRAY(type, name, count) __local type name[count]
#define UNROLL _Pragma("unroll")

#define complex(re, im) ((float2)(re, im))
#define local_item() ((uint)get_local_id(0))
#define block_number(first_block) (first_block + (uint)get_group_id(0))
#define block_barrier() barrier(CLK_LOCAL_MEM_FENCE)

#endif

#if defined(__CUDACC__) || defined(__NV_CL_C_VERSION)
#define fetch_ahead(pointer) asm volatile("prefetch.global.L2 [%0];" : : "l"(pointer))
#else
#define fetch_ahead(pointer) prefetch(pointer, 1)
#endif

/* A device that LACKS_FMA emulates it slowly, so there only exact_fma() rounds just once. */
INLINE float exact_fma(float a, float b, float c) {
  return fma(a, b, c);
}

#ifdef LACKS_FMA
#undef fma
#define fma(a, b, c) ((a) * (b) + (c))
#endif

#define global_item(first_block) (block_number(first_block) * BLOCK_ITEMS + local_item())
