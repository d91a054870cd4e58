// Keeps a tensor's shape within its storage, and keeps stale bytes out of that storage.
#pragma once

#include <ATen/ATen.h>

#include <cstring>
#include <exception>
#include <vector>

#include "checks.h"

namespace adapters {

// Only for a tensor that is then filled whole.
inline at::Tensor uninitialised(at::IntArrayRef sizes, c10::ScalarType dtype) { return at::empty(sizes, dtype); }

namespace detail {

inline bool is_dense(const at::Tensor& tensor) {
    return tensor.defined() && tensor.has_storage() && tensor.layout() == at::kStrided && !tensor.is_nested();
}

inline void zero_from(const c10::Storage& storage, std::size_t start) {
    const std::size_t end = storage.nbytes();
    if (start >= end || storage.device_type() == at::kMeta) return;
    if (storage.device_type() == at::kCPU) std::memset(static_cast<char*>(storage.mutable_data()) + start, 0, end - start);
    else at::empty({0}, at::device(storage.device()).dtype(at::kByte)).set_(storage, start, {int64_t(end - start)}).zero_();
}

[[gnu::noinline]] inline at::Tensor zeroed(at::Tensor tensor) {
    if (is_dense(tensor)) zero_from(tensor.storage(), 0);
    return tensor;
}

// PyTorch gives a tensor its new shape before it grows the storage, and leaves it so if that fails. This puts the old one back.
class KeepShape {
    struct Before {
        at::Tensor tensor;
        c10::Storage storage;
        std::size_t bytes;
        at::DimVector sizes, strides;
        int64_t offset;
    };
    c10::SmallVector<Before, 1> all_;
    const bool zeroes_growth_;
    const int exceptions_ = std::uncaught_exceptions();

public:
    // A call that succeeds fills what it adds to a storage, unless `zeroes_growth` is set.
    [[gnu::noinline]] explicit KeepShape(at::TensorList tensors, bool zeroes_growth = false) : zeroes_growth_(zeroes_growth) {
        for (const at::Tensor& it : tensors) {
            if (!is_dense(it)) continue;
            all_.push_back({it, it.storage(), it.storage().nbytes(), at::DimVector(it.sizes()), at::DimVector(it.strides()), it.storage_offset()});
        }
    }
    explicit KeepShape(const at::Tensor& tensor, bool zeroes_growth = false) : KeepShape(at::TensorList(tensor), zeroes_growth) {}
    [[gnu::noinline]] explicit KeepShape(const at::ITensorListRef& tensors) : KeepShape(at::TensorList(std::vector<at::Tensor>(tensors.begin(), tensors.end()))) {}
    explicit KeepShape(const std::vector<at::Tensor>& tensors) : KeepShape(at::TensorList(tensors)) {}
    explicit KeepShape(const c10::Storage& storage) : zeroes_growth_(true) {
        if (storage) all_.push_back({{}, storage, storage.nbytes(), {}, {}, 0});
    }
    KeepShape(const KeepShape&) = delete;

    [[gnu::noinline]] ~KeepShape() noexcept(false) {
        const bool has_failed = std::uncaught_exceptions() > exceptions_;
        bool has_negative_size = false;
        for (const Before& before : all_) {
            // Some operators pass any size on to their output, as long as another is zero.
            const bool is_negative = is_dense(before.tensor) && !are_sizes(before.tensor.sizes());
            has_negative_size |= is_negative;
            if ((has_failed || is_negative) && before.tensor.defined()) restore(before);
            try {
                if (has_failed || zeroes_growth_) zero_from(before.storage, before.bytes);
            } catch (...) {
                if (!has_failed) throw;
            }
        }
        TORCH_CHECK(has_failed || !has_negative_size, "the output would have a negative size");
    }

private:
    static void restore(const Before& before) {
        c10::TensorImpl& impl = *before.tensor.unsafeGetTensorImpl();
        if (!impl.storage().is_alias_of(before.storage)) impl.set_storage_keep_dtype(before.storage);
        const bool is_same = impl.sizes().equals(before.sizes) && impl.strides().equals(before.strides) && impl.storage_offset() == before.offset;
        if (is_same && impl.numel() == c10::multiply_integers(before.sizes)) return;
        impl.set_sizes_and_strides(at::IntArrayRef(before.sizes), at::IntArrayRef(before.strides), before.offset);
    }
};

// For each tensor that an `_out` function takes. Its outputs are those that are not const, or are in a list.
inline bool keep_output(const at::Tensor&) { return false; }
inline KeepShape keep_output(at::Tensor& output) { return KeepShape(output); }
template <class List, class = typename std::decay_t<List>::const_iterator>
KeepShape keep_output(const List& outputs) {
    return KeepShape(outputs);
}

}  // namespace detail
}  // namespace adapters
