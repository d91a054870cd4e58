// The plain shapes in which values cross, and storage for temporaries.
#pragma once

#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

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
using Allocate = void* (*)(std::size_t size, std::size_t align);

template <class T> T* allocate_items(Allocate allocate, std::size_t count) {
    if (count == 0) return nullptr;
    void* memory = allocate(count * sizeof(T), alignof(T));
    if (!memory) throw std::bad_alloc();
    return static_cast<T*>(memory);
}

// Makes a temporary pick the overload that takes `const T&`, not `T&&`.
template <class T> const T& constant(const T& value) { return value; }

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
    template <class T> T& keep(T value) {
        auto* holder = new Holder<T>(std::move(value));
        holder->earlier = std::move(last_);
        last_.reset(holder);
        return holder->value;
    }
};

}  // namespace tenon
