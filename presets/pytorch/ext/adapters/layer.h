// Modules with a `forward` in Rust. `Sequential` wants a C++ class for each, so one class serves all.
#pragma once

#include <torch/nn/module.h>

namespace adapters {

struct Layer : torch::nn::Module {
    Layer() : Module("Layer") {}

    virtual at::Tensor forward(const at::Tensor& input) = 0;
    // Another that has parts of the same names, and shares none of them.
    virtual std::shared_ptr<Layer> rebuild() const = 0;

    std::shared_ptr<Module> clone(const std::optional<c10::Device>& device = std::nullopt) const final {
        const at::NoGradGuard no_grad;
        const auto copy = rebuild();
        TORCH_CHECK(copy && copy.get() != this, "`rebuild` must give a new module");
        copy_tensors(named_parameters(), copy->named_parameters(), device);
        copy_tensors(named_buffers(), copy->named_buffers(), device);
        const auto originals = modules(/*include_self=*/false), copies = copy->modules(/*include_self=*/false);
        TORCH_CHECK(originals.size() == copies.size(), "the rebuilt module has other children than its original");
        copy->train(is_training());
        for (std::size_t at = 0; at < copies.size(); ++at) copies[at]->train(originals[at]->is_training());
        return copy;
    }

private:
    using Tensors = torch::OrderedDict<std::string, at::Tensor>;

    static void copy_tensors(const Tensors& originals, Tensors copies, const std::optional<c10::Device>& device) {
        TORCH_CHECK(originals.keys() == copies.keys(), "the rebuilt module has other tensors than its original: register them all as it is built");
        for (const auto& original : originals) {
            if (!original->defined()) continue;
            at::Tensor& copy = copies[original.key()];
            TORCH_CHECK(copy.defined() && !copy.is_same(*original), "the rebuilt module has no `", original.key(), "` of its own");
            copy.set_data(original->to(device.value_or(original->device()), original->scalar_type(), /*non_blocking=*/false, /*copy=*/true));
            copy.set_requires_grad(original->requires_grad());
        }
    }
};

}  // namespace adapters
