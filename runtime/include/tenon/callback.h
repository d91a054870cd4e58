// Calls from C++ into Rust, and C++ objects that Rust calls later.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "containers.h"

namespace tenon {

struct Reply {
    void (*deliver)(Reply*, const void* wire);
    void (*fail)(Reply*, Span message, bool panicked, const Failure* original);
};

struct ClosureWire {
    void* state;
    void (*call)(void* state, std::uint32_t method, void* arguments, Reply*);
    void (*drop)(void* state);
    Allocate allocate;
};

// Receives what a callback gives, by the codec `R`.
template <class R> struct Answer : Reply {
    using Type = decltype(std::declval<const R&>().lift());
    struct Box {
        std::conditional_t<std::is_void_v<Type>, End, Type> value;
    };
    std::optional<Box> box;
    std::exception_ptr thrown;

    Answer() : Reply{store, store_error} {}
    static void store(Reply* reply, const void* wire) noexcept try {
        if constexpr (!std::is_void_v<Type>) static_cast<Answer*>(reply)->box.emplace(Box{static_cast<const R*>(wire)->lift()});
    } catch (...) {
        static_cast<Answer*>(reply)->thrown = std::current_exception();
    }
    // An exception that only passed through Rust goes on as itself.
    static void store_error(Reply* reply, Span message, bool panicked, const Failure* original) noexcept {
        static_cast<Answer*>(reply)->thrown = original && original->kind == Failure::exception && thrown_of(original)
            ? thrown_of(original)
            : std::make_exception_ptr(RustError(Text<std::string>{message}.lift(), panicked));
    }
    Type take() {
        if (thrown) std::rethrow_exception(thrown);
        if constexpr (!std::is_void_v<Type>) return static_cast<Type&&>(box->value);
    }
};

// A Rust closure, or the Rust half of a subclass. The last copy drops it.
class Callback {
    ClosureWire wire_;
    std::shared_ptr<void> state_;

public:
    explicit Callback(ClosureWire* wire) : wire_(*wire), state_(std::exchange(wire->state, nullptr), wire->drop) {}

    template <class R, class... Es, class... As> typename Answer<R>::Type call(std::uint32_t method, As&&... arguments) const {
        using Arguments = Tuple<void, Es...>;
        // The callback may make C++ destroy this very object.
        const std::shared_ptr<void> state = state_;
        typename Arguments::Out wires;
        Arguments::lower(&wires, std::forward_as_tuple(std::forward<As>(arguments)...), wire_.allocate);
        Answer<R> answer;
        wire_.call(state.get(), method, &wires, &answer);
        return answer.take();
    }
};

// The strings that an override has returned by reference. Each lasts as long as the object.
template <class S> class Returned {
    mutable std::mutex mutex_;
    mutable std::map<std::string, S> values_;

public:
    const S& keep(S value) const {
        std::string key(value.data(), value.size());
        const std::lock_guard<std::mutex> held(mutex_);
        return values_.try_emplace(std::move(key), std::move(value)).first->second;
    }
};

struct Overrides {
    ClosureWire* wire;
    Callback lift(Scratch* = nullptr) const { return Callback(wire); }
};

struct Invocable {
    OwnedWire state;
    Failure* (*invoke)(void* state, const void* arguments, void* out, Allocate);
};

template <class F, class R, class... Es> struct Function;
template <class T, class... As, class R, class... Es> struct Function<std::function<T(As...)>, R, Es...> {
    using F = std::function<T(As...)>;
    ClosureWire* wire;
    F lift(Scratch* = nullptr) const {
        return [callback = Callback(wire)](As... arguments) -> T { return callback.template call<R, Es...>(0, std::forward<As>(arguments)...); };
    }

    using Out = Invocable;
    static void lower(Out* out, F value, Allocate) { *out = {own(new F(std::move(value))), invoke}; }
    static void discard(Out* out, Allocate) { destroy(out->state); }
    static Failure* invoke(void* state, const void* arguments, void* out, Allocate allocate) noexcept try {
        call(*static_cast<F*>(state), *static_cast<const typename Chain<Es...>::Type*>(arguments), out, allocate, std::index_sequence_for<Es...>());
        return nullptr;
    } catch (...) {
        return caught();
    }
    template <class C, std::size_t... I> static void call(F& function, const C& arguments, void* out, Allocate allocate, std::index_sequence<I...>) {
        Scratch scratch;
        if constexpr (std::is_void_v<T>) function(tenon::link<I>(arguments).lift(&scratch)...);
        else R::lower(static_cast<typename R::Out*>(out), function(tenon::link<I>(arguments).lift(&scratch)...), allocate);
    }
};

// Walks from `begin()` to `end()`, an item for each call from Rust.
template <class C, class E> struct Range {
    struct Cursor {
        decltype(std::declval<C&>().begin()) at;
        decltype(std::declval<C&>().end()) end;
        bool started;
    };
    using Out = Invocable;
    static void lower(Out* out, C& range, Allocate) { *out = {own(new Cursor{range.begin(), range.end(), false}), next}; }
    static void discard(Out* out, Allocate) { destroy(out->state); }
    static Failure* next(void* state, const void*, void* wire, Allocate allocate) noexcept try {
        Cursor& cursor = *static_cast<Cursor*>(state);
        auto* out = static_cast<Maybe<typename E::Out>*>(wire);
        if (std::exchange(cursor.started, true) && cursor.at != cursor.end) ++cursor.at;
        out->present = cursor.at != cursor.end;
        if (out->present) {
            decltype(auto) item = *cursor.at;
            if constexpr (std::is_same_v<typename E::Out, void*> && std::is_reference_v<decltype(item)>) {
                const auto distance = reinterpret_cast<std::uintptr_t>(std::addressof(item)) - reinterpret_cast<std::uintptr_t>(&cursor);
                if (distance < sizeof(Cursor)) throw std::logic_error("this iterator holds its item itself, so Rust cannot borrow the item");
            }
            E::lower(&out->value, std::forward<decltype(item)>(item), allocate);
        }
        return nullptr;
    } catch (...) {
        return caught();
    }
};

}  // namespace tenon
