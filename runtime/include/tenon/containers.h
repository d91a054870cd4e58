// Codecs for values that hold others: options, tuples, variants and lists.
#pragma once

#include <iterator>
#include <tuple>
#include <variant>
#include <vector>

#include "failure.h"
#include "values.h"

namespace tenon {

// An optional, or a pointer whose null is `None`. `Unwrap` says which.
template <class O, class E, bool Unwrap = true> struct Optional {
    Maybe<E> maybe;
    O lift(Scratch* scratch = nullptr) const { return maybe.present ? O(maybe.value.lift(scratch)) : O(); }
    using Out = Maybe<typename E::Out>;
    template <class V> static void lower(Out* out, V&& value, Allocate allocate) {
        out->present = false;
        if (!value) return;
        if constexpr (Unwrap) E::lower(&out->value, *std::forward<V>(value), allocate);
        else E::lower(&out->value, std::forward<V>(value), allocate);
        out->present = true;
    }
    static void discard(Out* out, Allocate allocate) {
        if (out->present) tenon::discard<E>(&out->value, allocate);
    }
};

// `std::optional`, built in place: `optional<bool>(x)` would not always hold `x`.
template <class O, class E> struct StdOptional : Optional<O, E> {
    O lift(Scratch* scratch = nullptr) const {
        if constexpr (std::is_trivially_destructible_v<O>) return make(scratch);
        else return make_out_of_line(scratch);
    }
    O make(Scratch* scratch) const { return this->maybe.present ? O(std::in_place, this->maybe.value.lift(scratch)) : O(); }
    TENON_ONCE O make_out_of_line(Scratch* scratch) const { return make(scratch); }
};

// A pointer to a value that is made for the call, or null.
template <class P, class E> struct Addressed : Optional<P, E> {
    P lift(Scratch* scratch) const { return this->maybe.present ? std::addressof(scratch->keep(this->maybe.value.lift(scratch))) : nullptr; }
};

template <class... Ws> struct Chain {
    using Type = End;
};
template <class W, class... Ws> struct Chain<W, Ws...> {
    using Type = Pair<W, typename Chain<Ws...>::Type>;
};

template <std::size_t I, class C> auto& link(C& chain) {
    if constexpr (I == 0) return chain.first;
    else return tenon::link<I - 1>(chain.rest);
}

template <class T, class... Es> struct Tuple {
    typename Chain<Es...>::Type items;
    T lift(Scratch* scratch = nullptr) const { return lift_each(scratch, std::index_sequence_for<Es...>()); }
    using Out = typename Chain<typename Es::Out...>::Type;
    template <class V> TENON_ONCE static void lower(Out* out, V&& value, Allocate allocate) {
        lower_each(out, std::forward<V>(value), allocate, std::index_sequence_for<Es...>());
    }
    static void discard(Out* out, Allocate allocate) { discard_first(sizeof...(Es), out, allocate, std::index_sequence_for<Es...>()); }

    template <std::size_t... I> T lift_each(Scratch* scratch, std::index_sequence<I...>) const { return T(tenon::link<I>(items).lift(scratch)...); }
    template <class V, std::size_t... I> static void lower_each(Out* out, V&& value, Allocate allocate, std::index_sequence<I...>) {
        std::size_t done = 0;
        try {
            ((Es::lower(&tenon::link<I>(*out), std::get<I>(std::forward<V>(value)), allocate), ++done), ...);
        } catch (...) {
            discard_first(done, out, allocate, std::index_sequence<I...>());
            throw;
        }
    }
    template <std::size_t... I> static void discard_first(std::size_t count, Out* out, Allocate allocate, std::index_sequence<I...>) {
        ((I < count ? tenon::discard<Es>(&tenon::link<I>(*out), allocate) : void()), ...);
    }
};

template <class T, class... Es> struct Variant {
    typename Chain<Maybe<Es>...>::Type cases;
    template <std::size_t I = 0> T lift(Scratch* scratch = nullptr) const {
        if constexpr (I + 1 < sizeof...(Es)) {
            if (!tenon::link<I>(cases).present) return lift<I + 1>(scratch);
        }
        return T(std::in_place_index<I>, tenon::link<I>(cases).value.lift(scratch));
    }
    using Out = typename Chain<Maybe<typename Es::Out>...>::Type;
    template <class V> static void lower(Out* out, V&& value, Allocate allocate) {
        if (value.valueless_by_exception()) throw std::bad_variant_access();
        lower_each(out, std::forward<V>(value), allocate, std::index_sequence_for<Es...>());
    }
    static void discard(Out* out, Allocate allocate) { discard_each(out, allocate, std::index_sequence_for<Es...>()); }

    template <std::size_t... I> static void discard_each(Out* out, Allocate allocate, std::index_sequence<I...>) {
        ((tenon::link<I>(*out).present ? tenon::discard<Es>(&tenon::link<I>(*out).value, allocate) : void()), ...);
    }
    template <class V, std::size_t... I> static void lower_each(Out* out, V&& value, Allocate allocate, std::index_sequence<I...>) {
        ((tenon::link<I>(*out).present = value.index() == I), ...);
        ((value.index() == I ? Es::lower(&tenon::link<I>(*out).value, std::get<I>(std::forward<V>(value)), allocate) : void()), ...);
    }
};

template <class V> std::size_t count_of(V& range) {
    std::size_t count = 0;
    for (auto at = range.begin(), end = range.end(); at != end; ++at) ++count;
    return count;
}

template <class I, class = void> constexpr bool walks_twice = std::is_pointer_v<I>;
template <class I> constexpr bool walks_twice<I, std::void_t<typename I::iterator_category>> = std::is_base_of_v<std::forward_iterator_tag, typename I::iterator_category>;

// Frees a list of which the first `done` items have been lowered.
template <class E> void discard_items(Span items, std::size_t done, Allocate allocate) {
    using Out = typename E::Out;
    for (std::size_t i = 0; i < done; ++i) tenon::discard<E>(static_cast<Out*>(items.data) + i, allocate);
    deallocate_items<Out>(allocate, items.data, items.size);
}

// Gives Rust every item of a range, or none. With `Move`, the range is about to die.
template <class E, bool Move, class V> TENON_ONCE Span lower_items(V& range, Allocate allocate) {
    using Out = typename E::Out;
    std::size_t done = 0;
    if constexpr (walks_twice<decltype(range.begin())>) {
        const std::size_t count = count_of(range);
        Out* items = allocate_items<Out>(allocate, count);
        try {
            for (auto&& item : range) {
                if constexpr (Move) E::lower(items + done, std::move(item), allocate);
                else E::lower(items + done, item, allocate);
                ++done;
            }
        } catch (...) {
            discard_items<E>({items, count}, done, allocate);
            throw;
        }
        return {items, count};
    } else {
        std::vector<Room<Out>> wires;
        try {
            for (auto&& item : range) {
                Out* wire = reinterpret_cast<Out*>(&wires.emplace_back());
                if constexpr (Move) E::lower(wire, std::move(item), allocate);
                else E::lower(wire, item, allocate);
                ++done;
            }
            Out* items = allocate_items<Out>(allocate, done);
            if (items) std::memcpy(static_cast<void*>(items), wires.data(), done * sizeof(Out));
            return {items, done};
        } catch (...) {
            for (std::size_t i = 0; i < done; ++i) tenon::discard<E>(reinterpret_cast<Out*>(&wires[i]), allocate);
            throw;
        }
    }
}

template <class C> constexpr bool is_vector = false;
template <class T> constexpr bool is_vector<std::vector<T>> = true;

// A container that owns its items, each of which crosses by its own codec.
template <class C, class E> struct List {
    Span items;
    TENON_ONCE C lift(Scratch* scratch = nullptr) const {
        C list;
        if constexpr (is_vector<C>) list.reserve(items.size);
        for (std::size_t i = 0; i < items.size; ++i) {
            const E& item = static_cast<const E*>(items.data)[i];
            if constexpr (is_vector<C>) list.push_back(item.lift(scratch));
            else list.insert(list.end(), item.lift(scratch));
        }
        return list;
    }
    using Out = Span;
    template <class V> static void lower(Out* out, V&& value, Allocate allocate) {
        *out = lower_items<E, !std::is_lvalue_reference_v<V>>(value, allocate);
    }
    static void discard(Out* out, Allocate allocate) { discard_items<E>(*out, out->size, allocate); }
};

// The same for `std::array`.
template <class C, class E> struct Array : List<C, E> {
    C lift(Scratch* scratch = nullptr) const { return lift_each(scratch, std::make_index_sequence<std::tuple_size_v<C>>()); }
    template <std::size_t... I> C lift_each(Scratch* scratch, std::index_sequence<I...>) const {
        return C{{static_cast<const E*>(this->items.data)[I].lift(scratch)...}};
    }
};

// The same, where Rust's slice already has C++'s layout.
template <class C, class T, class E> struct FlatList : List<C, E> {
    TENON_ONCE C lift(Scratch* = nullptr) const {
        const T* first = static_cast<const T*>(this->items.data);
        return C(first, first + this->items.size);
    }
};

template <class S> constexpr bool is_initializer_list = false;
template <class T> constexpr bool is_initializer_list<std::initializer_list<T>> = true;

template <class S, class T> S view_of(T* items, std::size_t size) {
    if constexpr (is_initializer_list<S>) {
        // Only the compiler may make one, but in libstdc++ and libc++ it is this pointer and length.
        const Span span{erase(items), size};
        static_assert(sizeof(S) == sizeof span);
        S list;
        std::memcpy(static_cast<void*>(&list), &span, sizeof span);
        return list;
    } else {
        return S(items, size);
    }
}

// A view of items that have to be converted first.
template <class S, class T, class E> struct View {
    List<std::vector<std::remove_const_t<T>>, E> list;
    TENON_ONCE S lift(Scratch* scratch) const {
        const auto& kept = scratch->keep(list.lift(scratch));
        return view_of<S>(kept.data(), kept.size());
    }
    using Out = Span;
    static void lower(Out* out, const S& value, Allocate allocate) { *out = lower_items<E, false>(value, allocate); }
    static void discard(Out* out, Allocate allocate) { discard_items<E>(*out, out->size, allocate); }
};

// A view of Rust's own slice.
template <class S, class T, class E> struct FlatView {
    Span items;
    S lift(Scratch* = nullptr) const { return view_of<S>(static_cast<T*>(items.data), items.size); }
    using Out = Span;
    static void lower(Out* out, const S& value, Allocate allocate) { *out = lower_items<E, false>(value, allocate); }
    static void discard(Out* out, Allocate allocate) { discard_items<E>(*out, out->size, allocate); }
};

// Makes any list of flat items reach Rust as a borrowed slice.
template <class L> struct Borrowed : L {
    template <class V> static void lower(Span* out, V&& value, Allocate) { *out = {erase(std::data(value)), static_cast<std::size_t>(value.size())}; }
    static void discard(Span*, Allocate) {}
};

// Makes it reach Rust as a `ShortVec`.
template <class L, class T> struct Short : L {
    static constexpr std::size_t capacity = 6;
    struct Out {
        std::size_t size;
        Room<T>* heap;
        Room<T> items[capacity];
    };
    template <class V> static void lower(Out* out, V&& value, Allocate allocate) {
        const std::size_t size = out->size = value.size();
        Room<T>* to = size > capacity ? (out->heap = allocate_items<Room<T>>(allocate, size)) : out->items;
        for (const T& item : value) ::new (static_cast<void*>(to++)) T(item);
    }
    static void discard(Out* out, Allocate allocate) {
        if (out->size > capacity) deallocate_items<Room<T>>(allocate, out->heap, out->size);
    }
};

// A string or container that the callee may change. Rust gets it back even if the callee throws.
// With `Moves`, it cannot be copied, so a callback takes it out of its place meanwhile.
template <class T, class E, bool Moves = false> struct InOut {
    Pair<E, Maybe<typename E::Out>*> wire;

    struct Local {
        T value;
        Maybe<typename E::Out>* back;
        Allocate allocate;
        int unwinding = std::uncaught_exceptions();
        // If the value cannot cross, that is the call's error, unless the call has one of its own.
        ~Local() noexcept(false) {
            try {
                E::lower(&back->value, std::move(value), allocate);
                back->present = true;
            } catch (...) {
                if (std::uncaught_exceptions() == unwinding) throw;
            }
        }
        T& get() { return value; }
    };
    Local local(Allocate allocate, Scratch* scratch = nullptr) const { return {wire.first.lift(scratch), wire.rest, allocate}; }

    struct Lent {
        void* target;
        Failure* (*store)(void* target, const void* value);
    };
    using Out = Pair<typename E::Out, Lent>;
    static void lower(Out* out, T& value, Allocate allocate) {
        if constexpr (Moves) E::lower(&out->first, std::move(value), allocate);
        else E::lower(&out->first, value, allocate);
        out->rest = {std::addressof(value), store};
    }
    static void lower(Out* out, T* value, Allocate allocate) {
        if (!value) throw std::invalid_argument("C++ passed null for a string or container that Rust is to change");
        lower(out, *value, allocate);
    }
    static void discard(Out* out, Allocate allocate) { tenon::discard<E>(&out->first, allocate); }
    static Failure* store(void* target, const void* value) noexcept try {
        *static_cast<T*>(target) = static_cast<const E*>(value)->lift();
        return nullptr;
    } catch (...) {
        return caught_any();
    }
};

}  // namespace tenon
