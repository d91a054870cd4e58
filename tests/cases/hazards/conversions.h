// What must not be lost or leaked on the way between the languages.
#pragma once
#include <unwind.h>

#include <chrono>
#include <istream>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

namespace conversions {

// No Rust `Duration` holds it.
inline std::chrono::hours never() { return std::chrono::hours::max(); }

class Token {
public:
    Token() { ++alive_; }
    Token(const Token&) { ++alive_; }
    ~Token() { --alive_; }
    static int alive() { return alive_; }

private:
    static inline thread_local int alive_ = 0;
};

inline std::vector<std::pair<Token, std::chrono::hours>> timers() { return {{Token(), std::chrono::hours(1)}, {Token(), never()}}; }

inline std::tuple<std::vector<std::string>, std::optional<Token>, std::variant<int, Token>, std::unique_ptr<Token>,
                  std::shared_ptr<const Token>, std::map<int, Token>, std::chrono::hours>
everything() {
    const std::vector<std::string> words{"one", "two"};
    const std::map<int, Token> tokens{{1, Token()}};
    return {words, Token(), Token(), std::make_unique<Token>(), std::make_shared<Token>(), tokens, never()};
}

inline std::pair<std::string, Token> name_and_timeout(std::chrono::hours& timeout) {
    timeout = never();
    return {"name", Token()};
}

inline Token extend(std::vector<std::chrono::hours>& timeouts) {
    timeouts.push_back(never());
    return Token();
}

inline int read_int(std::istream& in) {
    int number = 0;
    in >> number;
    return number;
}

// As another language's runtime raises one.
inline void throw_foreign() {
    auto* exception = new _Unwind_Exception();
    exception->exception_class = 0x4f54484552000000;
    exception->exception_cleanup = [](_Unwind_Reason_Code, _Unwind_Exception* thrown) { delete thrown; };
    _Unwind_RaiseException(exception);
}

}  // namespace conversions
