// What probes are written in. It is parsed after the library's headers, and never compiled.
namespace tenon {

template <class T> using Same = T;
template <class T> T make();

template <class T, class = void> constexpr bool deletes = false;
template <class T> constexpr bool deletes<T, decltype(delete make<T*>())> = true;

template <class T, class = void> constexpr bool makes = __is_abstract(T);
template <class T> constexpr bool makes<T, decltype(void(new T(make<T>())))> = true;

template <class T> struct Followed {
    [[no_unique_address]] T object;
    char next;
};

template <class T> constexpr bool reusable_tail() {
    if constexpr (__is_trivially_copyable(T) && __is_destructible(T)) return sizeof(Followed<T>) == sizeof(T);
    else return false;
}

// In the order that `probes::traits` reads them.
template <class T> constexpr unsigned traits() {
    static_assert(sizeof(T) > 0);
    const bool each[] = {
        __is_trivially_copyable(T),
        __is_trivially_destructible(T),
        __is_trivially_constructible(T),
        __is_constructible(T),
        __is_constructible(T, const T&),
        __is_assignable(T&, T&&),
        __is_destructible(T),
        __is_aggregate(T),
        __is_polymorphic(T),
        deletes<T> && makes<T>,
        reusable_tail<T>(),
        __is_convertible(T*, const std::exception*),
    };
    unsigned bits = 0, bit = 0;
    for (bool one : each) bits |= unsigned(one) << bit++;
    return bits;
}

// Whether what an iterator refers to outlasts it. One that does not say is trusted if it owns nothing.
template <class I, class = void> constexpr bool lends = __is_trivially_destructible(I);
template <class I> constexpr bool lends<I, std::void_t<typename I::iterator_category>> = __is_base_of(std::forward_iterator_tag, typename I::iterator_category);

template <class T> constexpr std::string_view text(const T& value) {
    if constexpr (__is_array(T)) return value[sizeof(T) - 1] ? std::string_view(value, sizeof(T)) : std::string_view(value, sizeof(T) - 1);
    else return value;
}

constexpr unsigned long long eight_bytes(std::string_view text, unsigned long from) {
    unsigned long long bits = 0;
    for (unsigned long at = from; at < from + 8 && at < text.size(); ++at) bits |= (text[at] & 0xFFull) << (at - from) * 8;
    return bits;
}

}  // namespace tenon

#define TENON_QUOTE(...) #__VA_ARGS__
#define TENON_EXPANDED(...) TENON_QUOTE(__VA_ARGS__)
