// What a shim does around a call whose body needs it: a lock, a flag against re-entry, a look at a private field.
#pragma once

#include <cstring>
#include <mutex>
#include <stdexcept>

#include "wire.h"

namespace tenon {

// Held by each call that uses a static which the library itself does not guard.
class Lock {
    // It is never destroyed, since Rust may drop an object while the process ends.
    static std::recursive_mutex& mutex() {
        alignas(std::recursive_mutex) static unsigned char room[sizeof(std::recursive_mutex)];
        static auto* const made = ::new (static_cast<void*>(room)) std::recursive_mutex();
        return *made;
    }
    std::lock_guard<std::recursive_mutex> held_{mutex()};
};

struct NoLock {};

// Marks a shared object as in use, for as long as a call that may call back is working on it.
class Occupied {
    static inline thread_local const Occupied* innermost_ = nullptr;
    const Occupied* const outer_ = std::exchange(innermost_, this);
    const std::uintptr_t begin_, end_;

public:
    template <class T> explicit Occupied(const T& object)
        : begin_(reinterpret_cast<std::uintptr_t>(std::addressof(object))), end_(begin_ + sizeof(T)) {}
    Occupied(const Occupied&) = delete;
    ~Occupied() { innermost_ = outer_; }

    // One of the two may be a base of the other.
    template <class T> static void refuse(const T& object, const char* message) {
        const auto begin = reinterpret_cast<std::uintptr_t>(std::addressof(object));
        for (const Occupied* call = innermost_; call; call = call->outer_) {
            if (call->begin_ < begin + sizeof(T) && begin < call->end_) throw std::logic_error(message);
        }
    }
};

// Whether two arguments are different objects. One may be a base of the other, or a pointer.
template <class A, class B> bool are_apart(const A& a, const B& b) {
    if constexpr (std::is_pointer_v<A>) return !a || are_apart(*a, b);
    else if constexpr (std::is_pointer_v<B>) return !b || are_apart(a, *b);
    else if constexpr (std::is_convertible_v<const B*, const A*>) return std::addressof(a) != std::addressof(b);
    else if constexpr (std::is_convertible_v<const A*, const B*>) return are_apart(b, a);
    else return true;
}

// An explicit instantiation may name a private field, and its friend then gives that to anyone with the tag.
template <class Tag, auto Field> struct Reach {
    friend constexpr auto tenon_field(Tag) { return Field; }
};

#define TENON_FIELD(Tag, ...)                        \
    namespace tenon {                                \
    namespace {                                      \
    struct Tag {};                                   \
    }                                                \
    constexpr auto tenon_field(Tag);                 \
    template struct Reach<Tag, &__VA_ARGS__>;        \
    }

// The old form of cast reaches a private base too.
template <class T, class Class, class Object> const T& field(const Object& object, T Class::*member) {
    return ((const Class&)object).*member;
}

// `::new (Zeroed{}) T` gives a field that the constructor leaves unset the value zero.
struct Zeroed {
    static void* fill(void* memory, std::size_t size) {
        std::memset(memory, 0, size);
        // Otherwise the compiler drops a write that comes before a constructor.
        asm volatile("" : : "r"(memory) : "memory");
        return memory;
    }
};

// How Rust's owners destroy a class. A file of shims overloads `destruction` for each that needs more than `delete`.
struct Destruction {
    bool locks = false;
    bool is_ordered = false;
    bool has_closures = false;
};
constexpr Destruction destruction(Destruction, const volatile void*) { return {}; }

template <class T> constexpr Destruction destruction_of = destruction(Destruction(), static_cast<T*>(nullptr));
template <class T> using LockToDestroy = std::conditional_t<destruction_of<T>.locks, Lock, NoLock>;

// A thread's guards, each of which puts back what the one before it set. One that Rust drops early waits its turn.
class Guard {
    static inline thread_local Guard* last_ = nullptr;
    Guard* const earlier_ = std::exchange(last_, this);
    void* const object_;
    void (*const destroy_)(void*);
    bool is_dropped_ = false;

public:
    Guard(void* object, void (*destroy)(void*)) : object_(object), destroy_(destroy) {}

    static void drop(void* guard) noexcept {
        static_cast<Guard*>(guard)->is_dropped_ = true;
        while (last_ && last_->is_dropped_) {
            const std::unique_ptr<Guard> done(std::exchange(last_, last_->earlier_));
            done->destroy_(done->object_);
        }
    }
};

}  // namespace tenon

inline void* operator new(std::size_t size, tenon::Zeroed) { return tenon::Zeroed::fill(::operator new(size), size); }
inline void* operator new(std::size_t size, std::align_val_t align, tenon::Zeroed) {
    return tenon::Zeroed::fill(::operator new(size, align), size);
}
inline void operator delete(void* memory, tenon::Zeroed) { ::operator delete(memory); }
inline void operator delete(void* memory, std::align_val_t align, tenon::Zeroed) { ::operator delete(memory, align); }
