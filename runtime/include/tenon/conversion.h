// A `const T&` argument that a shim makes from whichever value Rust passed, as C++'s implicit conversions do.
#pragma once

#include <optional>

#include "containers.h"

namespace tenon {

struct Conversion {
    // The wire of what Rust passed. With no `convert`, it is the object itself.
    const void* source;
    void (*convert)(Conversion*, void* local);
    Maybe<Span> back;
    Allocate allocate;
};

// What an object was made from, and may point into until the call ends.
class KeptSource {
    struct Node {
        virtual ~Node() noexcept(false) {}
    };
    template <class V> struct Holder final : Node {
        V value;
        template <class Make> explicit Holder(Make make) : value(make()) {}
    };
    Node* node_ = nullptr;

public:
    KeptSource() = default;
    KeptSource(const KeptSource&) = delete;
    // It throws if an output cannot be copied back.
    ~KeptSource() noexcept(false) { delete node_; }

    template <class Make> auto& keep(Make make) {
        auto* holder = new Holder<decltype(make())>(make);
        node_ = holder;
        return holder->value;
    }
};

template <class T> struct Converted {
    Conversion* wire;

    struct Local {
        KeptSource source;
        std::optional<T> made;
        const T* object;

        [[gnu::noinline]] explicit Local(Conversion* wire) : object(static_cast<const T*>(wire->source)) {
            if (!wire->convert) return;
            wire->convert(wire, this);
            object = std::addressof(*made);
        }
        [[gnu::noinline]] ~Local() noexcept(false) {}
        const T& get() const { return *object; }
    };
    Local local() const { return Local(wire); }
};

// Each of these is one `Conversion::convert`. `E` is the codec of the source.

template <class T, class E> void convert_in_place(Conversion* wire, void* local) {
    static_cast<typename Converted<T>::Local*>(local)->made.emplace(static_cast<const E*>(wire->source)->lift());
}

template <class T, class E> void convert_copy(Conversion* wire, void* local) {
    auto& into = *static_cast<typename Converted<T>::Local*>(local);
    into.made.emplace(std::as_const(into.source.keep([&] { return static_cast<const E*>(wire->source)->lift(); })));
}

template <class T> void convert_c_string(Conversion* wire, void* local) {
    auto& into = *static_cast<typename Converted<T>::Local*>(local);
    into.made.emplace(into.source.keep([&] { return static_cast<const Terminated<char>*>(wire->source)->text(); }).c_str());
}

template <class T, class E> void convert_output(Conversion* wire, void* local) {
    auto& into = *static_cast<typename Converted<T>::Local*>(local);
    const E& source = *static_cast<const E*>(wire->source);
    const InOut<decltype(source.lift()), E> output{{source, &wire->back}};
    into.made.emplace(into.source.keep([&] { return output.local(wire->allocate); }).get());
}

}  // namespace tenon
