// The members that Tenon gives the standard library's classes, where those have none that Rust can call.
#pragma once

#include <chrono>
#include <iterator>
#include <stdexcept>

#include "wire.h"

namespace tenon::standard {

template <class C> C& contents(C& container) { return container; }
template <class C, class V> void set_contents(C& container, V&& items) { container = std::forward<V>(items); }
template <class C, class K> bool contains(const C& container, const K& key) { return container.find(key) != container.end(); }
template <class C, class V> bool insert_new(C& set, V&& item) { return set.insert(std::forward<V>(item)).second; }

template <class C> auto position(C& container, std::size_t index, std::size_t limit) {
    if (index >= limit) throw std::out_of_range("the index is past the end");
    return std::next(container.begin(), static_cast<std::ptrdiff_t>(index));
}
template <class C, class V> void insert(C& container, std::size_t index, V&& item) {
    container.insert(standard::position(container, index, container.size() + 1), std::forward<V>(item));
}
template <class C> void erase(C& container, std::size_t index) { container.erase(standard::position(container, index, container.size())); }

template <class P> auto& first(P& pair) { return pair.first; }
template <class P> auto& second(P& pair) { return pair.second; }
template <class P, class V> void set_first(P& pair, V&& value) { pair.first = std::forward<V>(value); }
template <class P, class V> void set_second(P& pair, V&& value) { pair.second = std::forward<V>(value); }

template <class T> bool equal(const T& a, const T& b) { return a == b; }

// Becomes a moment of any clock.
struct FromNow {
    std::chrono::nanoseconds wait;
    template <class T, class Clock = typename T::clock> operator T() const {
        return std::chrono::time_point_cast<typename T::duration>(Clock::now() + wait);
    }
};
inline FromNow from_now(std::chrono::nanoseconds wait) { return {wait}; }

// An iterator that Rust holds may be stale, or another range's. So it is only compared until it has been found.
template <class R, class I> auto find_position(R& range, const I& wanted) {
    auto at = range.begin();
    while (at != range.end() && at != wanted) ++at;
    return at;
}
template <class R, class I> bool is_at_item(R& range, const I& wanted) { return standard::find_position(range, wanted) != range.end(); }
template <class R, class I> bool is_in(R& range, const I& wanted) { return standard::find_position(range, wanted) == wanted; }
template <class R, class I> decltype(auto) item_at(R& range, const I& wanted) {
    const auto found = standard::find_position(range, wanted);
    if (found == range.end()) throw std::out_of_range("the iterator is at no item of this object");
    return *found;
}

}  // namespace tenon::standard
