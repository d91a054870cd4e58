// Exceptions and failed statuses, as records that Rust reads.
#pragma once

#include <cxxabi.h>

#include <cstdlib>
#include <exception>
#include <stdexcept>
#include <string>
#include <string_view>
#include <typeinfo>

#include "wire.h"

namespace tenon {

struct Failure {
    enum Kind : unsigned char { exception, status, panic, rust };
    void (*release)(Failure*);
    Span type_name;
    Span message;
    std::int64_t code;
    bool has_code;
    Kind kind;
};

struct FailureRecord : Failure {
    std::string type_text, message_text;
    std::exception_ptr thrown;
};

// What C++ sees when Rust code that it called fails or panics.
struct RustError : std::exception {
    std::string text;
    bool panicked;
    RustError(std::string message, bool panic) : text(std::move(message)), panicked(panic) {}
    const char* what() const noexcept override { return text.c_str(); }
};

inline std::string demangled(const std::type_info* type) {
    if (!type) return "unknown";
    int status = 0;
    char* text = abi::__cxa_demangle(type->name(), nullptr, nullptr, &status);
    std::string name = text ? text : type->name();
    std::free(text);
#ifdef _LIBCPP_VERSION
    // libc++ has its classes in an inline namespace, which no program writes.
    for (std::size_t at; (at = name.find("std::__1::")) != name.npos;) name.replace(at, 10, "std::");
#endif
    return name;
}

inline Failure* record(Failure::Kind kind, const std::type_info* type, std::string_view message, std::exception_ptr thrown) {
    auto* made = new FailureRecord();
    made->release = [](Failure* failure) { delete static_cast<FailureRecord*>(failure); };
    made->kind = kind;
    made->type_text = demangled(type);
    made->message_text = message;
    made->thrown = std::move(thrown);
    made->type_name = {made->type_text.data(), made->type_text.size()};
    made->message = {made->message_text.data(), made->message_text.size()};
    return made;
}

// The exception being handled, with this message.
inline Failure* caught_as(std::string_view message, Failure::Kind kind = Failure::exception) {
    return record(kind, abi::__cxa_current_exception_type(), message, std::current_exception());
}

// The exception being handled, whatever it is.
inline Failure* caught_any() noexcept {
    try {
        throw;
    } catch (const RustError& error) {
        return caught_as(error.text, error.panicked ? Failure::panic : Failure::rust);
    } catch (const std::exception& error) {
        return caught_as(error.what());
    } catch (const char* text) {
        return caught_as(text ? text : "");
    } catch (const std::string& text) {
        return caught_as(text);
    } catch (...) {
        // Another language's exception has no C++ type to ask for, and cannot be kept.
        if (!std::current_exception()) return record(Failure::exception, nullptr, "an exception from another language", nullptr);
        return caught_as("an exception of type " + demangled(abi::__cxa_current_exception_type()));
    }
}

// What a shim does with arguments that fail a check.
[[noreturn, gnu::cold]] TENON_ONCE inline void refuse(const char* why) { throw std::invalid_argument(why); }

// Each file of shims defines it: the preset's ways to read a message, and then `caught_any`.
static Failure* caught() noexcept;

template <class T> Failure* failed(const T& status, std::string_view message) {
    std::exception_ptr copy;
    if constexpr (std::is_copy_constructible_v<T>) copy = std::make_exception_ptr(status);
    return record(Failure::status, &typeid(T), message, std::move(copy));
}

template <class T> Failure* failed(const T& status, std::string_view message, std::int64_t code) {
    Failure* failure = failed(status, message);
    failure->code = code;
    failure->has_code = true;
    return failure;
}

inline const std::exception_ptr& thrown_of(const void* failure) {
    return static_cast<const FailureRecord*>(static_cast<const Failure*>(failure))->thrown;
}

// The Itanium ABI rethrows the same object, not a copy, so the pointer lasts as long as the record.
template <class T> void* find_exception(const void* failure) {
    try {
        if (thrown_of(failure)) std::rethrow_exception(thrown_of(failure));
    } catch (const T& found) {
        return erase(std::addressof(found));
    } catch (...) {
    }
    return nullptr;
}

}  // namespace tenon
