// The plain shapes in which values cross, and storage for temporaries.
#pragma once

#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

// For what is long, and costs far more than a call. It is then compiled once for each type, and not in each shim.
#define TENON_ONCE __attribute__((noinline))

namespace tenon {

// Lets an elaborated name, such as `struct stat`, stand wherever a plain one can.
template <class T> using Same = T;

struct Span {
    void* data;
    std::size_t size;
};

template <class W> struct Maybe {
    bool present;
    W value;
};

template <class A, class B> struct Pair {
    A first;
    B rest;
};

struct End {
    unsigned char unused;
};

// Room for an object that Rust holds inline.
template <class T> struct Room {
    alignas(T) unsigned char bytes[sizeof(T)];
};

// Rust's allocator.
struct Allocator {
    void* (*allocate)(std::size_t size, std::size_t align);
    void (*deallocate)(void* memory, std::size_t size, std::size_t align);
};
using Allocate = const Allocator*;

template <class T> T* allocate_items(Allocate allocator, std::size_t count) {
    if (count == 0) return nullptr;
    void* memory = allocator->allocate(count * sizeof(T), alignof(T));
    if (!memory) throw std::bad_alloc();
    return static_cast<T*>(memory);
}

template <class T> void deallocate_items(Allocate allocator, void* items, std::size_t count) {
    if (count != 0) allocator->deallocate(items, count * sizeof(T), alignof(T));
}

// A codec whose `lower` gives Rust something to free has a `discard`, which frees it instead.
template <class E, class = void> constexpr bool discards = false;
template <class E> constexpr bool discards<E, std::void_t<decltype(&E::discard)>> = true;

// Undoes `E::lower`, for a part of a result whose other parts could not be converted.
template <class E> void discard(typename E::Out* out, Allocate allocate) {
    if constexpr (discards<E>) E::discard(out, allocate);
}

// Discards a result if its shim throws after it has been stored.
template <class E> struct Undo {
    Allocate allocate;
    typename E::Out* stored = nullptr;
    int unwinding = std::uncaught_exceptions();
    ~Undo() {
        if (stored && std::uncaught_exceptions() > unwinding) tenon::discard<E>(stored, allocate);
    }
};

// Makes a temporary pick the overload that takes `const T&`, not `T&&`.
template <class T> const T& constant(const T& value) { return value; }

// Initialises a `T`, which is a reference, as a parameter is. A temporary lasts to the end of the call's expression.
template <class T> T parameter(Same<T> value) { return static_cast<T>(value); }
// A parameter that is taken by value is a copy of a variable.
template <class T, class = std::enable_if_t<std::is_rvalue_reference_v<T>>>
std::remove_reference_t<T> parameter(const std::remove_reference_t<T>& value) { return value; }

template <class T> void* erase(T* pointer) { return const_cast<void*>(static_cast<const volatile void*>(pointer)); }

// Temporaries that must outlive the expression that made them. They die in reverse order.
class Scratch {
    struct Node {
        std::unique_ptr<Node> earlier;
        virtual ~Node() = default;
    };
    template <class T> struct Holder final : Node {
        T value;
        explicit Holder(T&& from) : value(std::move(from)) {}
    };
    std::unique_ptr<Node> last_;

public:
    template <class T> TENON_ONCE T& keep(T value) {
        auto* holder = new Holder<T>(std::move(value));
        holder->earlier = std::move(last_);
        last_.reset(holder);
        return holder->value;
    }
};

}  // namespace tenon
