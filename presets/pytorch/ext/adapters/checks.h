// What some operators assume of their arguments, and do not check.
#pragma once

#include <ATen/ATen.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace adapters::detail {

// Whether the state and the weights of a recurrent net fit each other. An LSTM's state is two tensors.
[[gnu::noinline]] inline bool is_recurrence(int64_t gates, const at::Tensor& input, at::TensorList state, at::TensorList weights,
                                            bool has_biases, int64_t layers, bool is_bidirectional) {
    if (state.size() != (gates == 4 ? 2 : 1) || input.dim() < 2) return false;
    const at::Tensor &hidden = state.front(), &cell = state.back();
    if (hidden.dim() != 3 || cell.dim() != 3 || hidden.sizes().slice(0, 2) != cell.sizes().slice(0, 2)) return false;
    const int64_t directions = is_bidirectional ? 2 : 1, width = cell.size(2), output = hidden.size(2);
    if (layers < 1 || layers > hidden.size(0) || layers * directions != hidden.size(0) || width < 1 || output < 1) return false;

    std::size_t next = 0;
    const auto takes = [&](at::IntArrayRef sizes) { return next < weights.size() && weights[next++].sizes() == sizes; };
    for (int64_t pass = 0; pass < hidden.size(0); ++pass) {
        const int64_t rows = gates * width, columns = pass < directions ? input.size(-1) : output * directions;
        if (!takes({rows, columns}) || !takes({rows, output})) return false;
        if (has_biases && !(takes({rows}) && takes({rows}))) return false;
        if (output != width && !takes({output, width})) return false;
    }
    return next == weights.size();
}

// A packed sequence has, for each step, the rows of the sequences that have not ended.
[[gnu::noinline]] inline bool is_packed(const at::Tensor& data, const at::Tensor& batch_sizes) {
    const bool is_list = batch_sizes.dim() == 1 && batch_sizes.numel() > 0 && batch_sizes.is_cpu() && batch_sizes.is_contiguous();
    if (!is_list || data.dim() == 0) return false;
    int64_t rows = data.size(0), most = rows;
    for (const int64_t size : at::IntArrayRef(batch_sizes.const_data_ptr<int64_t>(), batch_sizes.numel())) {
        if (size < 1 || size > most || size > rows) return false;
        rows -= most = size;
    }
    return rows == 0;
}

// A batch norm's weights and running statistics have a value for each channel.
template <class... Optionals> bool fit_channels(const at::Tensor& input, const Optionals&... tensors) {
    const auto fits = [&](const std::optional<at::Tensor>& it) { return !it || !it->defined() || it->numel() == input.size(1); };
    return (fits(tensors) && ...);
}

// Attention splits this weight in three: for the query, the key and the value.
inline bool is_projection(const at::Tensor& weight, int64_t width) {
    return width > 0 && weight.dim() == 2 && weight.size(1) == width && weight.size(0) % 3 == 0 && weight.size(0) / 3 == width;
}

inline bool are_sizes(at::IntArrayRef sizes) {
    return std::all_of(sizes.begin(), sizes.end(), [](int64_t size) { return size >= 0; });
}

// Whether the last byte of a view has an offset that 64 bits can hold. PyTorch then compares that with the storage.
template <class Int> bool is_addressable(c10::ArrayRef<Int> sizes, c10::ArrayRef<Int> strides, const std::type_identity_t<std::optional<Int>>& offset) {
    const auto magnitude = [](const Int& number) { return std::abs(double(c10::SymInt(number).expect_int())); };
    double last = offset ? magnitude(*offset) : 0;
    for (std::size_t at = 0; at < std::min(sizes.size(), strides.size()); ++at) last += std::max(magnitude(sizes[at]) - 1, 0.0) * magnitude(strides[at]);
    return last < 0x1p58;
}

// A compressed sparse tensor is converted batch by batch.
inline bool has_batches(const at::Tensor& tensor) {
    const bool is_compressed = tensor.defined() && tensor.layout() != at::kStrided && tensor.layout() != at::kSparse;
    return !is_compressed || tensor.dim() <= 2 || tensor.numel() > 0;
}

inline bool can_divide(const c10::SymInt& dividend, const c10::SymInt& divisor) {
    return divisor != 0 && (divisor != -1 || dividend != std::numeric_limits<int64_t>::min());
}

}  // namespace adapters::detail
