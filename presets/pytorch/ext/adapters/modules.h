// Keeps a module's fields, its registered parts, their shapes and their modes in agreement.
#pragma once

#include <torch/nn/module.h>
#include <torch/nn/modules/container/any.h>

#include <algorithm>
#include <string>
#include <vector>

namespace adapters::detail {

using torch::nn::Module;

// An explicit instantiation may name private fields, whose entries PyTorch gives no way to replace.
using TensorsField = torch::OrderedDict<std::string, at::Tensor> Module::*;
using ChildrenField = torch::OrderedDict<std::string, std::shared_ptr<Module>> Module::*;
inline TensorsField parameters_field();
inline TensorsField buffers_field();
inline ChildrenField children_field();

template <TensorsField Parameters, TensorsField Buffers, ChildrenField Children>
struct Fields {
    friend TensorsField parameters_field() { return Parameters; }
    friend TensorsField buffers_field() { return Buffers; }
    friend ChildrenField children_field() { return Children; }
};
template struct Fields<&Module::parameters_, &Module::buffers_, &Module::children_>;

// A module that contains itself makes every walk over it endless.
inline bool can_adopt(const Module& parent, const std::shared_ptr<Module>& child) {
    if (!child || child.get() == &parent) return false;
    const auto children = child->children();
    return std::all_of(children.begin(), children.end(), [&](const auto& inner) { return can_adopt(parent, inner); });
}

inline bool can_adopt(const Module& parent, const torch::nn::AnyModule& child) { return !child.is_empty() && can_adopt(parent, child.ptr()); }

template <class Impl>
bool can_adopt(const Module& parent, const torch::nn::ModuleHolder<Impl>& child) {
    return !child.is_empty() && can_adopt(parent, std::shared_ptr<Module>(child.ptr()));
}

inline bool can_adopt(const Module& parent, const std::vector<std::pair<std::string, std::shared_ptr<Module>>>& children) {
    return std::all_of(children.begin(), children.end(), [&](const auto& child) { return can_adopt(parent, child.second); });
}

// These follow the assignment of a field.
inline void reregister(Module& module, const std::string& name, const at::Tensor& field) {
    if (at::Tensor* parameter = (module.*parameters_field()).find(name)) *parameter = field;
    else if (at::Tensor* buffer = (module.*buffers_field()).find(name)) *buffer = field;
    else if (field.defined()) module.register_parameter(name, field, field.requires_grad());
}

template <class Child>
void reregister(Module& module, const std::string& name, const Child& field) {
    const std::shared_ptr<Module> child = field.ptr();
    if (auto* registered = (module.*children_field()).find(name)) *registered = child;
    else module.register_module(name, child);
}

// PyTorch's C++ casts counts and indices too, which loses their values. Python only moves those.
template <class Cast>
void keep_integers(Module& module, Cast cast) {
    std::vector<std::pair<at::Tensor, at::Tensor>> kept;
    for (const auto& tensors : {module.parameters(), module.buffers()}) {
        for (const auto& tensor : tensors) {
            if (!tensor.is_floating_point() && !tensor.is_complex()) kept.emplace_back(tensor, tensor.variable_data());
        }
    }
    cast();
    for (const auto& [tensor, values] : kept) tensor.set_data(values.to(tensor.device()));
}

// PyTorch's copy forgets which parameters are frozen, and that a container is not training.
inline std::shared_ptr<Module> with_modes_of(const Module& original, std::shared_ptr<Module> copy) {
    if (!copy || copy.get() == &original) return copy;
    if (copy->is_training() != original.is_training()) copy->train(original.is_training());
    for (const auto& [name, parameter] : (original.*parameters_field()).pairs()) {
        at::Tensor* own = ((*copy).*parameters_field()).find(name);
        if (own && own->defined() && parameter.defined() && own->is_leaf()) own->set_requires_grad(parameter.requires_grad());
    }
    for (const auto& child : original.named_children()) {
        if (const auto* own = ((*copy).*children_field()).find(child.key())) with_modes_of(*child.value(), *own);
    }
    return copy;
}

// PyTorch gives each tensor the shape that it finds in the archive. If one differs, or `load` fails, the module stays as it was.
template <class Load>
void load_same_shapes(Module& module, Load load) {
    auto tensors = module.named_parameters().pairs();
    for (auto& buffer : module.named_buffers().pairs()) tensors.push_back(std::move(buffer));
    std::vector<at::Tensor> before;
    for (const auto& [name, tensor] : tensors) before.push_back(tensor.variable_data());
    try {
        load();
        for (std::size_t at = 0; at < tensors.size(); ++at) {
            const auto& [name, tensor] = tensors[at];
            TORCH_CHECK(tensor.sizes() == before[at].sizes(), "`", name, "` has the shape ", before[at].sizes(), ", but ", tensor.sizes(), " in the archive");
        }
    } catch (...) {
        for (std::size_t at = 0; at < tensors.size(); ++at) tensors[at].second.set_data(before[at]);
        throw;
    }
}

}  // namespace adapters::detail
