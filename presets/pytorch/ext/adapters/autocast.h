// Python's `torch.autocast`, which C++ has only as settings to change and put back.
#pragma once

#include <ATen/autocast_mode.h>

namespace adapters {

class Autocast {
    const c10::DeviceType device_;
    const bool was_enabled_ = at::autocast::is_autocast_enabled(device_);
    const c10::ScalarType earlier_dtype_ = at::autocast::get_autocast_dtype(device_);

public:
    Autocast(c10::DeviceType device, c10::ScalarType dtype, bool enabled = true) : device_(device) {
        TORCH_CHECK_VALUE(dtype == at::kBFloat16 || dtype == at::kHalf, "autocast works in BFloat16 or Half, not in ", dtype);
        at::autocast::set_autocast_enabled(device, enabled);
        at::autocast::set_autocast_dtype(device, dtype);
        at::autocast::increment_nesting();
        // The casts of weights are cached with no regard to their dtype.
        at::autocast::clear_cache();
    }
    Autocast(const Autocast&) = delete;
    ~Autocast() {
        at::autocast::decrement_nesting();
        at::autocast::clear_cache();
        at::autocast::set_autocast_enabled(device_, was_enabled_);
        at::autocast::set_autocast_dtype(device_, earlier_dtype_);
    }
};

}  // namespace adapters
