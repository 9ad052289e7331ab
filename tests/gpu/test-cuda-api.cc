// Holds our declarations of NVIDIA's functions against the toolkit's. It is C++ because only a
// template can take a function's type apart. If it compiles, it has passed.

#include "compute/cuda/tw-cuda-api.h"

#include <cuda.h>
#include <cufft.h>
#include <nvrtc.h>
#include <type_traits>

// Our handles are plain pointers and our enums plain integers, which are passed in the same way.
template <typename Ours, typename Theirs> constexpr bool is_alike() {
  if constexpr (std::is_same_v<Ours, gpointer>)
    return sizeof(Theirs) == sizeof(gpointer) && !std::is_floating_point_v<Theirs>;
  else if constexpr (std::is_pointer_v<Ours> && std::is_pointer_v<Theirs>)
    return std::is_same_v<Ours, Theirs> ||
           is_alike<std::remove_pointer_t<Ours>, std::remove_pointer_t<Theirs>>();
  else
    return std::is_same_v<Ours, Theirs> || (std::is_same_v<Ours, int> && std::is_enum_v<Theirs>);
}

template <typename... Ours, typename Status, typename... Theirs>
constexpr bool matches(int (*)(Ours...), Status (*)(Theirs...)) {
  return is_alike<int, Status>() && (is_alike<Ours, Theirs>() && ...);
}

#define CHECK_FUNCTION(name, ...)                                                                  \
  static_assert(matches(static_cast<int (*)(__VA_ARGS__)>(nullptr), &name), #name);
#define CHECK_CONSTANT(name, value) static_assert((name) == (value), #name);

TW_CUDA_FUNCTIONS(CHECK_FUNCTION)
TW_NVRTC_FUNCTIONS(CHECK_FUNCTION)
TW_CUFFT_FUNCTIONS(CHECK_FUNCTION)
TW_CUDA_CONSTANTS(CHECK_CONSTANT)
