#pragma once

/* Marks a plain loop outside the compute layer that is hot enough to be compiled for AVX2 and
 * AVX-512 too; the loader picks one. Sanitizers cannot start with such a function in the program.
 */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define TW_WIDEST_VECTORS __attribute__((target_clones("default", "avx2", "avx512f")))
#else
#define TW_WIDEST_VECTORS
#endif
