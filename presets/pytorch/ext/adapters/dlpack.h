// DLPack's structs as addresses, for `DlPack` to own.
#pragma once

#include <ATen/DLConvertor.h>

namespace adapters {

inline void* to_dlpack(const at::Tensor& tensor) {
    TORCH_CHECK_VALUE(tensor.defined() && tensor.layout() == at::kStrided && !tensor.is_nested() && tensor.has_storage(), "DLPack takes only a dense tensor");
    TORCH_CHECK_VALUE(!tensor.requires_grad(), "DLPack would lose the tensor's gradient: `detach` it first");
    TORCH_CHECK_VALUE(!tensor.is_conj() && !tensor.is_neg(), "DLPack has no lazy signs: use `resolve_conj` and `resolve_neg` first");
    // The consumer has the memory's address, so no tensor may move it by growing.
    tensor.storage().unsafeGetStorageImpl()->set_resizable(false);
    return at::toDLPackVersioned(tensor.alias());
}

// The tensor takes it over, unless this fails.
inline at::Tensor from_dlpack(void* managed) {
    auto* const tensor = static_cast<DLManagedTensorVersioned*>(managed);
    TORCH_CHECK_VALUE(!(tensor->flags & DLPACK_FLAG_BITMASK_READ_ONLY), "a tensor cannot share memory that is read-only");
    return at::fromDLPackVersioned(tensor);
}

inline void free_dlpack(void* managed) noexcept {
    auto* const tensor = static_cast<DLManagedTensorVersioned*>(managed);
    if (tensor->deleter) tensor->deleter(tensor);
}

}  // namespace adapters
