// TorchScript's containers as `IValue`s. PyTorch's own ways to fill and walk them are templates over private iterators.
#pragma once

#include <ATen/core/ivalue.h>
#include <ATen/core/jit_type.h>

#include <utility>
#include <vector>

namespace adapters {
namespace detail {

inline c10::TypePtr type_of(const c10::IValue& value) { return c10::unshapedType(value.type()); }

// TorchScript trusts a container's declared type, and would read any other item as that one.
inline void expect_type(const c10::IValue& value, const c10::TypePtr& type) {
    TORCH_CHECK_TYPE(value.type()->isSubtypeOf(*type), "expected ", type->repr_str(), " like the first item, but got ", type_of(value)->repr_str());
}

}  // namespace detail

inline c10::IValue tuple(c10::ArrayRef<c10::IValue> items) { return c10::ivalue::Tuple::create(items); }

// Its items have the type of the first. An empty one is a list of tensors, as in TorchScript.
inline c10::IValue list(c10::ArrayRef<c10::IValue> items) {
    c10::impl::GenericList made(items.empty() ? c10::TypePtr(c10::TensorType::get()) : detail::type_of(items[0]));
    for (const auto& item : items) {
        detail::expect_type(item, made.elementType());
        made.push_back(item);
    }
    return made;
}

// Its entries have the types of the first. An empty one maps strings to tensors, as in TorchScript.
inline c10::IValue dict(const std::vector<std::pair<c10::IValue, c10::IValue>>& entries) {
    if (entries.empty()) return c10::impl::GenericDict(c10::StringType::get(), c10::TensorType::get());
    c10::impl::GenericDict made(detail::type_of(entries[0].first), detail::type_of(entries[0].second));
    for (const auto& [key, value] : entries) {
        detail::expect_type(key, made.keyType());
        detail::expect_type(value, made.valueType());
        made.insert_or_assign(key, value);
    }
    return made;
}

// In the order of their insertion.
inline std::vector<std::pair<c10::IValue, c10::IValue>> entries(const c10::IValue& dict) {
    std::vector<std::pair<c10::IValue, c10::IValue>> found;
    for (const auto& entry : dict.toGenericDict()) found.emplace_back(entry.key(), entry.value());
    return found;
}

}  // namespace adapters
