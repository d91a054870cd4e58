// What stands between a call and the checks by which TensorFlow would end the process.
#pragma once

#include <tensorflow/core/framework/tensor.h>
#include <tensorflow/core/framework/tensor_util.h>

#include <cstring>
#include <new>
#include <stdexcept>

namespace adapters::detail {

inline void expect(const absl::Status& status) {
    if (!status.ok()) throw std::invalid_argument(std::string(status.message()));
}

// The shape stays as it was if the change fails.
template <class Shape, class Change>
absl::Status change(Shape& shape, Change apply) {
    Shape changed = shape;
    const absl::Status status = apply(changed);
    if (status.ok()) shape = changed;
    return status;
}

template <class Shape, class Sizes>
Shape shape_of(const Sizes& sizes) {
    Shape shape;
    expect(Shape::BuildTensorShapeBase(sizes, &shape));
    return shape;
}

template <class Part>
tensorflow::PartialTensorShape concatenated(const tensorflow::PartialTensorShape& shape, const Part& part) {
    if (shape.unknown_rank()) return shape;
    tensorflow::PartialTensorShape whole = shape;
    if constexpr (std::is_integral_v<Part>) expect(whole.AddDimWithStatus(part));
    else if (part.unknown_rank()) return part;
    else expect(whole.AppendShapeWithStatus(part));
    return whole;
}

inline bool is_dtype(tensorflow::DataType dtype) {
    tensorflow::Tensor empty;
    return tensorflow::Tensor::BuildTensor(dtype, {0}, &empty).ok();
}

// A new tensor has whatever bytes its memory had, or no memory if there was none to be had.
inline absl::Status zero(const absl::Status& made, tensorflow::Tensor* tensor) {
    if (!made.ok()) return made;
    if (!tensor->IsInitialized()) {
        *tensor = tensorflow::Tensor();
        return absl::ResourceExhaustedError("no memory for the tensor");
    }
    if (tensorflow::DataTypeCanUseMemcpy(tensor->dtype()) && tensor->NumElements() > 0) std::memset(tensor->data(), 0, tensor->TotalBytes());
    return made;
}

inline tensorflow::Tensor zeroed(tensorflow::Tensor tensor) {
    expect(zero(absl::OkStatus(), &tensor));
    return tensor;
}

// Kernels take every tensor's memory to be aligned, which a slice's need not be.
inline tensorflow::Tensor aligned(tensorflow::Tensor slice) {
    if (slice.IsAligned()) return slice;
    if (slice.dtype() == tensorflow::DT_RESOURCE) throw std::invalid_argument("this slice of resources would not be aligned");
    return tensorflow::tensor::DeepCopy(slice);
}

}  // namespace adapters::detail
