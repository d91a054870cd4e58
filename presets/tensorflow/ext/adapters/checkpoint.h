// A `BundleReader` writes into its output's memory, which other tensors may share, as if it had the stored dtype and shape.
#pragma once

#include <tensorflow/core/util/tensor_bundle/tensor_bundle.h>

#include "checks.h"

namespace adapters::detail {

// An output with no elements takes any tensor. `fill` is given a new one.
template <class Fill>
absl::Status read(tensorflow::BundleReader& reader, const std::string& key, const tensorflow::TensorSlice* slice, tensorflow::Tensor* output, Fill fill) {
    tensorflow::DataType dtype;
    tensorflow::TensorShape whole;
    TF_RETURN_IF_ERROR(reader.LookupDtypeAndShape(key, &dtype, &whole));
    tensorflow::TensorShape shape = whole;
    if (slice) TF_RETURN_IF_ERROR(slice->SliceTensorShape(whole, &shape));
    if (output->NumElements() != 0 && (output->dtype() != dtype || output->shape() != shape)) {
        return absl::InvalidArgumentError(absl::StrCat(
            "`", key, "` gives ", tensorflow::DataTypeString(dtype), " ", shape.DebugString(), ", but the output is ",
            tensorflow::DataTypeString(output->dtype()), " ", output->shape().DebugString()));
    }
    tensorflow::Tensor fresh;
    TF_RETURN_IF_ERROR(zero(tensorflow::Tensor::BuildTensor(dtype, shape, &fresh), &fresh));
    TF_RETURN_IF_ERROR(fill(&fresh));
    *output = std::move(fresh);
    return absl::OkStatus();
}

inline absl::Status lookup(tensorflow::BundleReader& reader, absl::string_view key, tensorflow::Tensor* output) {
    const std::string name(key);
    return read(reader, name, nullptr, output, [&](auto* fresh) { return reader.Lookup(name, fresh); });
}

inline absl::Status lookup(tensorflow::BundleReader& reader, absl::string_view key, const tensorflow::TensorSlice& slice, tensorflow::Tensor* output) {
    const std::string name(key);
    return read(reader, name, &slice, output, [&](auto* fresh) { return reader.LookupSlice(name, slice, fresh); });
}

inline absl::Status read_current(tensorflow::BundleReader& reader, tensorflow::Tensor* output) {
    return read(reader, std::string(reader.key()), nullptr, output, [&](auto* fresh) { return reader.ReadCurrent(fresh); });
}

inline bool is_slice_of(const tensorflow::TensorShape& whole, const tensorflow::TensorSlice& slice, const tensorflow::Tensor& part) {
    tensorflow::TensorShape shape;
    return slice.SliceTensorShape(whole, &shape).ok() && shape == part.shape();
}

}  // namespace adapters::detail
