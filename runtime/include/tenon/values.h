// Codecs for single values: numbers, references, classes, strings and times.
#pragma once

#include <chrono>
#include <cstring>
#include <limits>
#include <optional>
#include <string>

#include "ownership.h"

namespace tenon {

// A number, an enum or a raw pointer.
template <class T> struct Plain {
    T value;
    T lift(Scratch* = nullptr) const { return value; }
    using Out = T;
    static void lower(Out* out, T value, Allocate) { *out = value; }
};

#ifdef __aarch64__
// Rust has a `va_list`'s address, to which it decays on x86-64. Here it is a struct.
template <> struct Plain<std::va_list> {
    std::va_list* list;
    std::va_list& lift(Scratch* = nullptr) const { return *list; }
    using Out = const std::va_list*;
    static void lower(Out* out, const std::va_list& list, Allocate) { *out = &list; }
};
#endif

// `void`, or a class that stands for nothing, such as `std::monostate`.
template <class T> struct Nothing {
    End unused;
    T lift(Scratch* = nullptr) const {
        if constexpr (std::is_same_v<T, std::nullopt_t>) return std::nullopt;
        else return T();
    }
    using Out = End;
    template <class V> static void lower(Out*, V&&, Allocate) {}
};

template <class T> struct Ref {
    T* object;
    T& lift(Scratch* = nullptr) const { return *object; }
    using Out = void*;
    static void lower(Out* out, T& value, Allocate) { *out = erase(std::addressof(value)); }
};

template <class T> struct Pointer {
    T* object;
    T* lift(Scratch* = nullptr) const { return object; }
    using Out = void*;
    static void lower(Out* out, T* value, Allocate) { *out = erase(value); }
    template <class U, class D> static void lower(Out* out, const std::unique_ptr<U, D>& value, Allocate) { *out = erase(value.get()); }
};

// The ways in which a class passed by value is made from Rust's object.
template <class T> struct ByCopy {
    const T* object;
    T lift(Scratch* = nullptr) const { return T(*object); }
};

template <class T> struct ByMove {
    T* object;
    T lift(Scratch* = nullptr) const { return T(std::move(*object)); }
};

template <class T> struct ByEither {
    T* object;
    bool movable;
    T lift(Scratch* = nullptr) const {
        if constexpr (std::is_move_constructible_v<T>) {
            if (movable) return T(std::move(*object));
        }
        return T(std::as_const(*object));
    }
};

// The ways in which Rust receives one.
template <class T, template <class> class By = ByMove> struct Inline : By<T> {
    using Out = Room<T>;
    template <class V> static void lower(Out* out, V&& value, Allocate) { ::new (static_cast<void*>(out)) T(std::forward<V>(value)); }
    static void discard(Out* out, Allocate) {
        if constexpr (!std::is_trivially_destructible_v<T>) std::destroy_at(reinterpret_cast<T*>(out));
    }
};

template <class T, template <class> class By = ByMove> struct Boxed : By<T> {
    using Out = OwnedWire;
    template <class V> static void lower(Out* out, V&& value, Allocate) { *out = own(new T(std::forward<V>(value))); }
    static void discard(Out* out, Allocate) { destroy(*out); }
};

template <class T, template <class> class By = ByMove> struct BoxedGlobal : By<T> {
    using Out = OwnedWire;
    template <class V> static void lower(Out* out, V&& value, Allocate) { *out = own_global(::new T(std::forward<V>(value))); }
    static void discard(Out* out, Allocate) { destroy(*out); }
};

inline const void* readable(Span bytes) { return bytes.size ? bytes.data : static_cast<const void*>(""); }

TENON_ONCE inline Span copy_bytes(const void* data, std::size_t size, Allocate allocate) {
    char* copy = allocate_items<char>(allocate, size);
    if (size) std::memcpy(copy, data, size);
    return {copy, size};
}

// A string of any class with `S(data, size)`, `data()` and `size()`, which Rust receives as a copy.
template <class S> struct Text {
    Span bytes;
    S lift(Scratch* = nullptr) const { return S(static_cast<const char*>(readable(bytes)), bytes.size); }
    using Out = Span;
    static void lower(Out* out, const S& value, Allocate allocate) { *out = copy_bytes(value.data(), value.size(), allocate); }
    static void discard(Out* out, Allocate allocate) { deallocate_items<char>(allocate, out->data, out->size); }
};

// The same, which Rust borrows.
template <class S> struct TextView : Text<S> {
    static void lower(Span* out, const S& value, Allocate) { *out = {erase(value.data()), static_cast<std::size_t>(value.size())}; }
    static void discard(Span*, Allocate) {}
};

// A `const char*` that may not outlive the call.
struct CTextCopy {
    const char* text;
    const char* lift(Scratch* = nullptr) const { return text; }
    using Out = Span;
    static void lower(Out* out, const char* value, Allocate allocate) { *out = copy_bytes(value, value ? std::strlen(value) + 1 : 0, allocate); }
    static void discard(Out* out, Allocate allocate) { deallocate_items<char>(allocate, out->data, out->size); }
};

// A pointer to text of any unit, with a NUL after it. Each side gets a copy.
template <class Unit> struct Terminated {
    Span units;
    std::basic_string<Unit> text() const {
        std::basic_string<Unit> copy(static_cast<const Unit*>(units.data), units.size);
        if (copy.find(Unit()) != copy.npos) throw std::invalid_argument("a C string cannot hold a NUL");
        return copy;
    }

    using Out = Span;
    static void lower(Out* out, const Unit* value, Allocate allocate) {
        const std::size_t size = value ? std::char_traits<Unit>::length(value) : 0;
        *out = {allocate_items<Unit>(allocate, size), size};
        if (size) std::memcpy(out->data, value, size * sizeof(Unit));
    }
    static void discard(Out* out, Allocate allocate) { deallocate_items<Unit>(allocate, out->data, out->size); }
};

template <class P> struct Path {
    Span bytes;
    P lift(Scratch* = nullptr) const { return P(Text<std::string>{bytes}.lift()); }
    using Out = Span;
    static void lower(Out* out, const P& value, Allocate allocate) { Text<std::string>::lower(out, value.native(), allocate); }
    static void discard(Out* out, Allocate allocate) { deallocate_items<char>(allocate, out->data, out->size); }
};

struct TimeWire {
    std::uint64_t seconds;
    std::uint32_t nanoseconds;
    bool negative;
};

template <class D, bool Signed = false> struct Time {
    using Seconds = std::chrono::duration<long double>;
    using Wide = std::chrono::duration<__int128, std::nano>;
    static constexpr bool floating = std::is_floating_point_v<typename D::rep>;

    TimeWire time;
    D lift(Scratch* = nullptr) const {
        const int sign = time.negative ? -1 : 1;
        const Wide exact(sign * (static_cast<__int128>(time.seconds) * 1000000000 + time.nanoseconds));
        if constexpr (floating) {
            return std::chrono::duration_cast<D>(Seconds(sign * (time.seconds + time.nanoseconds / 1e9L)));
        } else {
            __int128 scaled = 0;
            const bool overflows = __builtin_mul_overflow(exact.count(), D::period::den, &scaled);
            const __int128 ticks = scaled / (static_cast<__int128>(D::period::num) * 1000000000);
            using Limits = std::numeric_limits<typename D::rep>;
            if (overflows || ticks > (Limits::max)() || ticks < (Limits::min)()) throw std::overflow_error("the duration is too long for its C++ type");
            return D(static_cast<typename D::rep>(ticks));
        }
    }
    using Out = TimeWire;
    static void lower(Out* out, D value, Allocate) {
        const long double seconds = Seconds(value).count();
        if (!(seconds < 0x1p64L && (Signed ? seconds > -0x1p64L : seconds >= 0))) {
            throw std::range_error("a Rust Duration cannot hold " + std::to_string(seconds) + " seconds");
        }
        __int128 total = 0;
        if constexpr (floating) total = static_cast<__int128>(seconds * 1e9L + (seconds < 0 ? -0.5L : 0.5L));
        else total = static_cast<__int128>(value.count()) * D::period::num * 1000000000 / D::period::den;
        const __int128 size = total < 0 ? -total : total;
        *out = {static_cast<std::uint64_t>(size / 1000000000), static_cast<std::uint32_t>(size % 1000000000), total < 0};
    }
};

// A `time_point` of the system clock, as the time since the epoch.
template <class T> struct Moment {
    using Since = Time<typename T::duration, true>;
    Since since;
    T lift(Scratch* = nullptr) const { return T(since.lift()); }

    using Out = TimeWire;
    static void lower(Out* out, const T& value, Allocate) {
        Since::lower(out, value.time_since_epoch(), nullptr);
        if (out->seconds > INT64_MAX) throw std::range_error("a Rust SystemTime cannot be so far from 1970");
    }
};

// `=`, for arrays too.
template <class T, class V> void assign(T& target, V&& value) {
    if constexpr (std::is_array_v<T>) {
        for (std::size_t i = 0; i < std::extent_v<T>; ++i) tenon::assign(target[i], value[i]);
    } else {
        target = std::forward<V>(value);
    }
}

// A length, in the type that a function takes it in.
template <class T> T length(std::size_t size) {
    if (size > static_cast<std::make_unsigned_t<T>>((std::numeric_limits<T>::max)())) throw std::length_error("the slice is too long for its C++ length");
    return static_cast<T>(size);
}

}  // namespace tenon
