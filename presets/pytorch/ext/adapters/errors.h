// The text of a `c10::Error` in Rust.
#pragma once

#include <ATen/Context.h>

#include <string>

namespace adapters::detail {

inline std::string message(const c10::Error& error) {
    std::string text = error.what_without_backtrace();
    // PyTorch has several ways to say that nothing has registered the CUDA backend.
    for (const char* symptom : {"ATen_cuda library", "support for cuda devices", "from the 'CUDA' backend"}) {
        if (text.find(symptom) != std::string::npos && !at::detail::getCUDAHooks().isBuilt()) {
            return "a CUDA device needs the `cuda` feature of tenon-pytorch: " + text;
        }
    }
    return text;
}

}  // namespace adapters::detail
