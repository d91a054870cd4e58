// TensorFlow cannot stop a server that has started, and ends the process if one is destroyed.
#pragma once

#include <tensorflow/core/distributed_runtime/server_lib.h>

#include <memory>

namespace adapters::detail {

// A server that is left running if it will not stop.
class Lasting final : public tensorflow::ServerInterface {
    std::unique_ptr<ServerInterface> server_;

public:
    explicit Lasting(std::unique_ptr<ServerInterface> server) : server_(std::move(server)) {}
    ~Lasting() override {
        if (!server_->Stop().ok()) static_cast<void>(server_.release());
    }

    absl::Status Start() override { return server_->Start(); }
    absl::Status Stop() override { return server_->Stop(); }
    absl::Status Join() override { return server_->Join(); }
    const std::string target() const override { return server_->target(); }
    tensorflow::WorkerEnv* worker_env() override { return server_->worker_env(); }
    tensorflow::MasterEnv* master_env() override { return server_->master_env(); }
    absl::Status UpdateServerDef(const tensorflow::ServerDef& definition) override { return server_->UpdateServerDef(definition); }
    absl::Status AddMasterEagerContextToEagerService(uint64_t id, tensorflow::EagerContext* context) override {
        return server_->AddMasterEagerContextToEagerService(id, context);
    }
    absl::Status SetCoordinationServiceAgentInstance(tsl::CoordinationServiceAgent* agent) override {
        return server_->SetCoordinationServiceAgentInstance(agent);
    }
    absl::Status StopCoordinationService() override { return server_->StopCoordinationService(); }
};

inline absl::Status make_lasting(const absl::Status& made, std::unique_ptr<tensorflow::ServerInterface>* server) {
    if (made.ok()) *server = std::make_unique<Lasting>(std::move(*server));
    return made;
}

}  // namespace adapters::detail
