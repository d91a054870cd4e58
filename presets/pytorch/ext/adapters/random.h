// PyTorch makes its generators in an internal namespace.
#pragma once

#include <ATen/CPUGeneratorImpl.h>

namespace adapters {

// Python's `torch.Generator().manual_seed(seed)`.
inline at::Generator generator(std::uint64_t seed) { return at::detail::createCPUGenerator(seed); }

}  // namespace adapters
