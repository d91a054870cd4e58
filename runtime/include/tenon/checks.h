// What a crate's checks are written in. They assert what the headers said when the crate was generated.
#pragma once

// The headers were read after these.
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <iosfwd>
#include <iterator>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace tenon {

template <class T> using Same = T;
template <class Class, class T> using Member = T Class::*;
template <auto address> struct At;

// An argument that converts to no number but its own type.
template <class T> struct Exactly {
    template <class U, std::enable_if_t<std::is_same_v<T, U>, int> = 0> operator U() const noexcept;
};

// Unlike `std::declval`, it gives a value with no move.
template <class T> T any() noexcept;

// For a `new` that never throws by itself.
struct Anywhere {};

// Only an explicit instantiation may name a private field. It fails unless the two types are one.
template <int line, class Found, class Expected> struct Field;
template <int line, class T> struct Field<line, T, T> {};

// Up to the first NUL.
inline bool is_text(std::string_view found, std::string_view expected) {
    const std::size_t size = expected.size();
    return found.size() >= size && __builtin_memcmp(found.data(), expected.data(), size) == 0 && (found.size() == size || !found[size]);
}

template <int line> void expect();
[[gnu::error("this has changed")]] void differs();
[[gnu::error("this is no constant")]] bool is_not_constant();

}  // namespace tenon

void* operator new(std::size_t, tenon::Anywhere) noexcept;

// The builtin lets the compiler fold more than a constant expression may have.
#define TENON_INTEGER(value, ...) \
    (__builtin_constant_p((__VA_ARGS__)) ? static_cast<unsigned long long>((__VA_ARGS__)) == value : tenon::is_not_constant())

// Only the optimiser knows the value of a `const double` or a `const char* const`, so this fails by a call that remains.
#define TENON_EXPECT(...)                                            \
    template <> [[gnu::flatten]] void tenon::expect<__LINE__>() {    \
        const bool holds = (__VA_ARGS__);                            \
        if (!__builtin_constant_p(holds)) tenon::is_not_constant();  \
        else if (!holds) tenon::differs();                           \
    }                                                                \
    static_assert(true)

#ifdef TENON_WITHOUT_FIELDS
#define TENON_FIELD_TYPE(...) static_assert(true)
#else
#define TENON_FIELD_TYPE(...) template struct tenon::Field<__LINE__, __VA_ARGS__>
#endif
