// Which graph an operation is in. It has only a pointer to its node, so the graphs that are alive are listed here.
#pragma once

#include <tensorflow/cc/framework/ops.h>
#include <tensorflow/cc/framework/scope.h>

#include <algorithm>
#include <memory>
#include <unordered_set>
#include <vector>

namespace adapters::detail {

struct Listed {
    std::weak_ptr<tensorflow::Graph> graph;
    // The nodes whose ids are below `seen`.
    std::unordered_set<const tensorflow::Node*> nodes = {};
    int seen = 0;
};

// Neither a scope nor an operation can leave its thread.
inline std::vector<Listed>& graphs() {
    thread_local std::vector<Listed> all;
    return all;
}

inline tensorflow::Scope listed(tensorflow::Scope root) {
    auto& all = graphs();
    all.erase(std::remove_if(all.begin(), all.end(), [](const Listed& it) { return it.graph.expired(); }), all.end());
    all.push_back({root.graph_as_shared_ptr()});
    return root;
}

// Null if the node is in no graph that is alive. It does not read the node.
[[gnu::noinline]] inline std::shared_ptr<tensorflow::Graph> graph_of(const tensorflow::Node* node) {
    for (auto it = graphs().rbegin(); node && it != graphs().rend(); ++it) {
        const auto graph = it->graph.lock();
        while (graph && it->seen < graph->num_node_ids()) it->nodes.insert(graph->FindNodeId(it->seen++));
        if (graph && it->nodes.count(node)) return graph;
    }
    return nullptr;
}

inline auto graph_of(const tensorflow::Operation& operation) { return graph_of(operation.node()); }
inline auto graph_of(const tensorflow::Output& output) { return graph_of(output.node()); }
inline auto graph_of(const tensorflow::Input& input) { return graph_of(input.node()); }

inline std::shared_ptr<tensorflow::Graph> graph_of(const tensorflow::InputList& inputs) {
    const auto found = std::find_if(inputs.begin(), inputs.end(), [](const auto& input) { return input.node(); });
    return found == inputs.end() ? nullptr : graph_of(*found);
}

// An operation that failed, or came after one that did, has no node.
inline bool is_built(const tensorflow::Operation& operation) { return graph_of(operation) != nullptr; }

inline bool is_built(const tensorflow::Output& output) {
    return is_built(output.op()) && 0 <= output.index() && output.index() < output.op().num_outputs();
}

template <class List, class = typename List::value_type>
bool is_built(const List& list) {
    return std::all_of(list.begin(), list.end(), [](const auto& item) { return is_built(item); });
}

// Whether it is in the scope's graph, or in none.
template <class Part>
[[gnu::noinline]] bool fits(const tensorflow::Scope& scope, const Part& part) {
    return !part.node() || graph_of(part).get() == scope.graph();
}

inline bool fits(const tensorflow::Scope& scope, const tensorflow::InputList& inputs) {
    return std::all_of(inputs.begin(), inputs.end(), [&](const auto& input) { return fits(scope, input); });
}

}  // namespace adapters::detail

namespace adapters {

inline absl::StatusOr<std::string> node_name(const tensorflow::Operation& operation) {
    if (!detail::is_built(operation)) return absl::FailedPreconditionError("this operation was not built: see its scope's `status`");
    return operation.node()->name();
}

}  // namespace adapters
