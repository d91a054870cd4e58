// Operators with a kernel in Rust. `torch::Library` wants a C++ function or class for each, so one class serves all.
#pragma once

#include <torch/csrc/jit/frontend/function_schema_parser.h>
#include <torch/library.h>

namespace adapters {
namespace detail {

struct Kernel : c10::OperatorKernel {
    using Function = std::function<std::vector<c10::IValue>(std::vector<c10::IValue>)>;
    Function function;

    explicit Kernel(Function function) : function(std::move(function)) {}

    // TorchScript trusts the schema, and would read any other result as the one that it gives.
    void operator()(const c10::OperatorHandle& op, c10::DispatchKeySet, torch::jit::Stack* stack) {
        const auto& schema = op.schema();
        auto results = function(torch::jit::pop(*stack, schema.arguments().size()));
        TORCH_CHECK(results.size() == schema.returns().size(), "the kernel of ", schema, " gave ", results.size(), " results");
        for (std::size_t at = 0; at < results.size(); ++at) {
            const auto type = results[at].type();
            TORCH_CHECK_TYPE(type->isSubtypeOf(*schema.returns()[at].type()), "the kernel of ", schema, " gave a ", type->repr_str());
            stack->push_back(std::move(results[at]));
        }
    }
};

}  // namespace detail

// Autograd follows the operators that the kernel calls. A script may hold on to an operator, so none is ever removed.
inline void define_operator(const std::string& schema, std::function<std::vector<c10::IValue>(std::vector<c10::IValue> arguments)> kernel) {
    auto parsed = torch::jit::parseSchema(schema, /*allow_typevars=*/false);
    const std::string space(parsed.getNamespace().value_or("")), name = c10::toString(parsed.operator_name());
    TORCH_CHECK_VALUE(!space.empty() && space != "aten" && space != "prim", "`", name, "` needs a namespace of your own, as in `mine::f`");
    TORCH_CHECK_VALUE(!parsed.is_vararg() && !parsed.is_varret(), "`", name, "` must list its arguments and its results");
    auto library = std::make_unique<torch::Library>(torch::Library::FRAGMENT, space, std::nullopt, "Rust", 0);
    library->def(schema.c_str());
    library->impl(name.c_str(), torch::CppFunction::makeFromBoxedFunctor(std::make_unique<detail::Kernel>(std::move(kernel))));
    static_cast<void>(library.release());
}

}  // namespace adapters
