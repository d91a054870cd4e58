// Python's `DistributedDataParallel`: the steps around c10d's `Reducer`, which must come in one order.
#pragma once

#include <torch/csrc/distributed/c10d/reducer.hpp>

#include "threads.h"

namespace adapters {

class DataParallel {
    static constexpr std::int64_t first_bucket_bytes = 1 << 20, bucket_bytes = 25 << 20;
    std::unique_ptr<c10d::Reducer> reducer_;

    static c10::intrusive_ptr<c10d::ProcessGroup> group_of(const c10::intrusive_ptr<c10d::Backend>& backend, c10::DeviceType device) {
        const auto type = c10d::ProcessGroup::strToBackendType(backend->getBackendName());
        auto group = c10::make_intrusive<c10d::ProcessGroup>(backend->getRank(), backend->getSize());
        group->setDefaultBackend(type);
        group->setBackend(device, type, backend);
        return group;
    }

public:
    // Every process starts from the values of rank 0.
    DataParallel(std::vector<at::Tensor> parameters, c10::intrusive_ptr<c10d::Backend> backend, bool find_unused_parameters = false) {
        std::vector<at::Tensor> trained;
        std::copy_if(parameters.begin(), parameters.end(), std::back_inserter(trained), [](const auto& it) { return it.requires_grad(); });
        TORCH_CHECK_VALUE(!trained.empty(), "no parameter needs a gradient");
        for (const auto& parameter : trained) TORCH_CHECK_VALUE(parameter.is_leaf(), "a parameter is computed from others");

        const auto group = group_of(backend, trained[0].device().type());
        c10d::verify_params_across_processes(group, parameters, std::nullopt);
        for (const auto& parameter : parameters) {
            std::vector<at::Tensor> values{parameter.detach().contiguous()};
            group->broadcast(values)->wait();
            parameter.detach().copy_(values[0]);
        }
        // Gradients are mostly ready from the last parameter to the first.
        auto buckets = std::get<0>(c10d::compute_bucket_assignment_by_size(trained, {first_bucket_bytes, bucket_bytes}));
        std::reverse(buckets.begin(), buckets.end());
        reducer_ = std::make_unique<c10d::Reducer>(
            trained, buckets, group, std::vector<bool>(), bucket_bytes, find_unused_parameters, /*gradient_as_bucket_view=*/false,
            std::unordered_map<std::size_t, std::string>(), first_bucket_bytes, /*skip_all_reduce_unused_params=*/false,
            /*use_python_reducer=*/false, std::vector<std::int64_t>());
    }

    // Adds the mean of all processes' gradients to each parameter's.
    void backward(const at::Tensor& loss) {
        TORCH_CHECK_VALUE(loss.requires_grad(), "the loss has no gradient");
        const detail::OnThisThread on_this_thread;
        reducer_->prepare_for_forward();
        reducer_->rebuild_buckets();
        reducer_->prepare_for_backward({loss});
        loss.backward();
        reducer_->check_finalized();
    }
};

}  // namespace adapters
