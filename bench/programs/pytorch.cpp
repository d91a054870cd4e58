// The calls of `pytorch.rs`, in plain C++.
#include <torch/torch.h>

#include "count.h"

int main() {
    at::set_num_threads(1);
    const at::Tensor matrix = at::ones({2, 3}), one = at::ones({1});
    const std::vector<at::Tensor> eight(8, one);
    count("`dim()`", 1000, [&] { return matrix.dim(); });
    count("both `sizes()` of a matrix", 1000, [&] {
        const auto sizes = matrix.sizes();
        return sizes[0] + sizes[1];
    });
    count("clone and drop a tensor", 1000, [&] { return matrix; });
    count("`item::<f64>()`", 1000, [&] { return one.item<double>(); });
    count("`view`", 1000, [&] { return matrix.view({3, 2}); });
    count("`add`, one element", 1000, [&] { return one.add(one); });
    count("`cat` of 8", 1000, [&] { return at::cat(eight); });

    at::manual_seed(0);
    torch::nn::Linear hidden(16, 32), output(32, 4);
    auto parameters = hidden->parameters();
    for (const auto& parameter : output->parameters()) parameters.push_back(parameter);
    torch::optim::SGD optimizer(parameters, torch::optim::SGDOptions(0.01));
    const at::Tensor inputs = at::randn({8, 16}), targets = at::randn({8, 4});
    count("a training step of a small MLP", 50, [&] {
        optimizer.zero_grad();
        at::mse_loss(output->forward(hidden->forward(inputs).relu()), targets).backward();
        return optimizer.step();
    });
}
