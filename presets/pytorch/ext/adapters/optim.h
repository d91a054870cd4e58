// An optimiser is shared with its scheduler, so Rust gets only copies of its parameter groups.
#pragma once

#include <torch/optim/optimizer.h>

namespace adapters {

inline void set_learning_rate(torch::optim::Optimizer& optimizer, std::size_t group, double rate) {
    optimizer.param_groups().at(group).options().set_lr(rate);
}

}  // namespace adapters
