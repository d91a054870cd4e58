// What the preset checks before TensorFlow follows a pointer into a graph.
#pragma once

#include <tensorflow/cc/framework/ops.h>

namespace adapters::detail {

// An operation that failed, or came after one that did, has no node.
inline bool is_built(const tensorflow::Operation& operation) { return operation.node() != nullptr; }

inline bool is_built(const tensorflow::Output& output) {
    return is_built(output.op()) && 0 <= output.index() && output.index() < output.op().num_outputs();
}

template <class List, class = typename List::value_type>
bool is_built(const List& list) {
    return std::all_of(list.begin(), list.end(), [](const auto& item) { return is_built(item); });
}

}  // namespace adapters::detail

namespace adapters {

inline absl::StatusOr<std::string> node_name(const tensorflow::Operation& operation) {
    if (!detail::is_built(operation)) return absl::FailedPreconditionError("this operation was not built: see its scope's `status`");
    return operation.node()->name();
}

}  // namespace adapters
