// The calls of `tensorflow.rs`, in plain C++.
#include <tensorflow/cc/ops/array_ops.h>
#include <tensorflow/cc/ops/math_ops.h>
#include <tensorflow/core/protobuf/trackable_object_graph.pb.h>
#include <tensorflow/core/public/session.h>

#include "count.h"

using namespace tensorflow;

int main() {
    count("building and serialising a message", 1000, [] {
        TrackableObjectGraph_TrackableObject object;
        for (int node = 0; node < 8; ++node) {
            auto* child = object.add_children();
            child->set_node_id(node);
            child->set_local_name("layer_with_weights/kernel");
        }
        return object.SerializeAsString();
    });

    const Scope scope = Scope::NewRootScope();
    const ops::Placeholder x(scope.WithOpName("x"), DT_FLOAT);
    ops::MatMul(scope.WithOpName("square"), x, x);
    SessionOptions options;
    options.config.set_inter_op_parallelism_threads(-1);
    options.config.set_intra_op_parallelism_threads(1);
    const std::unique_ptr<Session> session(NewSession(options));
    GraphDef graph;
    if (!scope.ToGraphDef(&graph).ok() || !session->Create(graph).ok()) return 1;
    Tensor input(DT_FLOAT, {2, 2});
    input.flat<float>().setConstant(1);
    count("a TensorFlow `Session::Run`", 200, [&] {
        std::vector<Tensor> outputs;
        if (!session->Run({{"x", input}}, {"square"}, {}, &outputs).ok()) std::abort();
        return outputs;
    });
}
