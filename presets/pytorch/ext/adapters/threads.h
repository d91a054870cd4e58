// Autograd runs a GPU's nodes on a thread of its own, where a hook in Rust would wait for the turn that its caller has.
#pragma once

#include <c10/core/AutogradState.h>

namespace adapters::detail {

class OnThisThread {
    const bool was_enabled_ = c10::AutogradState::get_tls_state().get_multithreading_enabled();

public:
    OnThisThread() { c10::AutogradState::get_tls_state().set_multithreading_enabled(false); }
    ~OnThisThread() { c10::AutogradState::get_tls_state().set_multithreading_enabled(was_enabled_); }
};

}  // namespace adapters::detail
