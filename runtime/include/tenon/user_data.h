// A Rust closure as C spells one: a function pointer, and a `void*` that is handed back to it.
#pragma once

#include <atomic>

#include "callback.h"
#include "tickets.h"

namespace tenon {

// `User` is the index of the `void*` among the function's parameters. `R` and `Es` are the codecs of the others.
template <class Signature, std::size_t User, class R, class... Es> struct UserFunction;
template <class T, class... As, std::size_t User, class R, class... Es> struct UserFunction<T(As...), User, R, Es...> {
    struct State {
        Callback callback;
        // Whether a call waits to be told of an error. No exception may go through C.
        bool is_awaited;
        std::atomic<bool> has_failed{false};
        std::exception_ptr thrown;
        State(ClosureWire* wire, bool is_awaited) : callback(wire), is_awaited(is_awaited) {}
    };

    template <class Arguments, std::size_t... I> static T answer(const State& state, Arguments&& arguments, std::index_sequence<I...>) {
        return state.callback.template call<R, Es...>(0, std::get<(I < User ? I : I + 1)>(arguments)...);
    }

    // A closure that has failed or gone does nothing, and gives zero.
    static T function(As... arguments) noexcept {
        const auto state = std::static_pointer_cast<State>(Tickets::all().find(std::get<User>(std::tie(arguments...))));
        try {
            if (state && !state->has_failed) return answer(*state, std::tie(arguments...), std::index_sequence_for<Es...>());
        } catch (...) {
            if (!state->is_awaited) std::terminate();
            if (!state->has_failed.exchange(true)) state->thrown = std::current_exception();
        }
        return T();
    }

    // The closure lasts as long as this does.
    struct Lent {
        std::shared_ptr<State> state;
        void* user = Tickets::all().issue(state, nullptr);
        int unwinding = std::uncaught_exceptions();
        explicit Lent(std::shared_ptr<State> state) : state(std::move(state)) {}
        Lent(Lent&&) = default;
        ~Lent() noexcept(false) {
            if (!state) return;
            Tickets::all().cancel(user);
            if (state->thrown && std::uncaught_exceptions() == unwinding) std::rethrow_exception(state->thrown);
        }
    };
    struct Given {
        void* user;
    };

    ClosureWire* wire;
    Lent for_call() const { return Lent(std::make_shared<State>(wire, true)); }
    Given for_result(Scratch& scratch) const {
        return {scratch.keep(std::make_shared<Lent>(std::make_shared<State>(wire, false)))->user};
    }
    Given for_keeper(const void* keeper) const { return {Tickets::all().issue(std::make_shared<State>(wire, false), keeper)}; }
};

}  // namespace tenon
