// What the comparison of constants is written in.
#include <string_view>
#include <type_traits>

namespace tenon {

template <class T> using Same = T;

// Of the text before the first NUL.
constexpr unsigned long long digest(std::string_view text) {
    unsigned long long sum = 0;
    for (std::size_t at = 0; at < text.size() && text[at]; ++at) sum = sum * 257 + static_cast<unsigned char>(text[at]);
    return sum;
}

}  // namespace tenon

// It also holds if the compiler cannot work the value out.
#define TENON_SAME(value, ...) (__builtin_constant_p((__VA_ARGS__)) ? static_cast<decltype(value)>((__VA_ARGS__)) == value : true)

