// What probes are written in. It is parsed after the library's headers, and never compiled.
// Libraries define macros of one capital letter, such as `I`, so nothing here or in a probe is named so.
namespace tenon {

template <class Subject> using Same = Subject;
template <class Subject> Subject make();

template <class Subject, class = void> constexpr bool deletes = false;
template <class Subject> constexpr bool deletes<Subject, decltype(delete make<Subject*>())> = true;

template <class Subject, class = void> constexpr bool makes = __is_abstract(Subject);
template <class Subject> constexpr bool makes<Subject, decltype(void(new Subject(make<Subject>())))> = true;

template <class Subject> struct Followed {
    [[no_unique_address]] Subject object;
    char next;
};

template <class Subject> constexpr bool reusable_tail() {
    if constexpr (__is_trivially_copyable(Subject) && __is_destructible(Subject)) return sizeof(Followed<Subject>) == sizeof(Subject);
    else return false;
}

// In the order that `probes::traits` reads them.
template <class Subject> constexpr unsigned traits() {
    static_assert(sizeof(Subject) > 0);
    const bool each[] = {
        __is_trivially_copyable(Subject),
        __is_trivially_destructible(Subject),
        __is_trivially_constructible(Subject),
        __is_constructible(Subject),
        __is_constructible(Subject, const Subject&),
        __is_assignable(Subject&, Subject&&),
        __is_destructible(Subject),
        __is_aggregate(Subject),
        __is_polymorphic(Subject),
        deletes<Subject> && makes<Subject>,
        reusable_tail<Subject>(),
        __is_convertible(Subject*, const std::exception*),
        __is_destructible(Subject) && !__is_nothrow_destructible(Subject),
    };
    unsigned bits = 0, bit = 0;
    for (bool one : each) bits |= unsigned(one) << bit++;
    return bits;
}

// Whether what an iterator refers to outlasts it. One that does not say is trusted if it owns nothing.
template <class Iterator, class = void> constexpr bool lends = __is_trivially_destructible(Iterator);
template <class Iterator> constexpr bool lends<Iterator, std::void_t<typename Iterator::iterator_category>> = __is_base_of(std::forward_iterator_tag, typename Iterator::iterator_category);

template <class Subject> constexpr std::string_view text(const Subject& value) {
    if constexpr (__is_array(Subject)) return value[sizeof(Subject) - 1] ? std::string_view(value, sizeof(Subject)) : std::string_view(value, sizeof(Subject) - 1);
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
