// Custom autograd functions in Rust. `torch::autograd::Function` wants a C++ class for each, so one class serves all.
#pragma once

#include <torch/autograd.h>

namespace adapters {

struct Function : torch::CustomClassHolder {
    using Tensors = std::vector<at::Tensor>;

    virtual Tensors forward(torch::autograd::AutogradContext& context, Tensors inputs) const = 0;
    // Gives a gradient for each input, from those of the outputs.
    virtual Tensors backward(torch::autograd::AutogradContext& context, Tensors gradients) const = 0;
};

namespace detail {

struct Bridge : torch::autograd::Function<Bridge> {
    using Tensors = adapters::Function::Tensors;
    static constexpr const char* key = "adapters::Function";

    static Tensors forward(torch::autograd::AutogradContext* context, c10::intrusive_ptr<adapters::Function> function, at::TensorList inputs) {
        context->saved_data[key] = c10::IValue::make_capsule(function);
        return function->forward(*context, inputs.vec());
    }

    static Tensors backward(torch::autograd::AutogradContext* context, Tensors gradients) {
        const auto function = context->saved_data.at(key).toCapsule();
        Tensors results = static_cast<const adapters::Function&>(*function).backward(*context, std::move(gradients));
        // The function itself was the first argument, and has no gradient.
        results.emplace(results.begin());
        return results;
    }
};

}  // namespace detail

// Runs `forward`, and records `backward` in the graph.
inline Function::Tensors apply(c10::intrusive_ptr<Function> function, at::TensorList inputs) {
    return detail::Bridge::apply(std::move(function), inputs);
}

}  // namespace adapters
