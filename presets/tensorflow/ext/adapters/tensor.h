// Checked ways to make and read tensors. TensorFlow's own end the process on a wrong type or shape.
#pragma once

#include <tensorflow/core/framework/tensor.h>

#include <string>
#include <vector>

namespace adapters {

// Its elements are unset.
inline absl::StatusOr<tensorflow::Tensor> allocate(tensorflow::DataType dtype, absl::Span<const int64_t> sizes) {
    tensorflow::TensorShape shape;
    tensorflow::Tensor tensor;
    absl::Status status = tensorflow::TensorShape::BuildTensorShape(sizes, &shape);
    if (status.ok()) status = tensorflow::Tensor::BuildTensor(dtype, shape, &tensor);
    if (status.ok() && !tensor.IsInitialized()) status = absl::ResourceExhaustedError("no memory for the tensor");
    if (!status.ok()) return status;
    return tensor;
}

inline absl::StatusOr<tensorflow::Tensor> from_strings(const std::vector<std::string>& strings, absl::Span<const int64_t> sizes) {
    auto tensor = allocate(tensorflow::DT_STRING, sizes);
    if (!tensor.ok()) return tensor;
    if (tensor->NumElements() != static_cast<int64_t>(strings.size())) return absl::InvalidArgumentError("the strings do not fill the shape");
    std::copy(strings.begin(), strings.end(), tensor->flat<tsl::tstring>().data());
    return tensor;
}

inline absl::StatusOr<std::vector<std::string>> strings(const tensorflow::Tensor& tensor) {
    if (tensor.dtype() != tensorflow::DT_STRING || !tensor.IsInitialized()) return absl::InvalidArgumentError("the tensor holds no strings");
    const auto* first = static_cast<const tsl::tstring*>(tensor.data());
    return std::vector<std::string>(first, first + tensor.NumElements());
}

}  // namespace adapters
