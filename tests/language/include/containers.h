// The standard library's containers and sum types.
#pragma once
#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>

namespace containers {

struct Point {
    int x, y;
    auto operator<=>(const Point&) const = default;
};

class Tag {
public:
    explicit Tag(std::string text) : text_(std::move(text)) {}
    std::string text() const { return text_; }

private:
    std::string text_;
};

inline std::array<int, 3> rotate(std::array<int, 3> a) { return {a[1], a[2], a[0]}; }
inline int trace(const std::array<std::array<int, 2>, 2>& m) { return m[0][0] + m[1][1]; }
inline void fill(std::array<double, 2>& values) { values.fill(1.5); }
inline std::array<std::string, 2> swap_names(const std::array<std::string, 2>& names) { return {names[1], names[0]}; }

inline std::vector<int> doubled(const std::vector<int>& values) {
    auto result = values;
    for (int& value : result) value *= 2;
    return result;
}
inline std::vector<std::vector<int>> reverse_rows(std::vector<std::vector<int>> rows) { return {rows.rbegin(), rows.rend()}; }
inline std::vector<std::string> sorted(std::vector<std::string> words) { return std::sort(words.begin(), words.end()), words; }
inline std::vector<bool> negated(std::vector<bool> bits) { return bits.flip(), bits; }
inline std::vector<Point> mirrored(const std::vector<Point>& points) {
    std::vector<Point> result;
    for (Point point : points) result.push_back({point.y, point.x});
    return result;
}
inline std::vector<Tag> make_tags(const std::vector<std::string_view>& texts) {
    std::vector<Tag> tags;
    for (auto text : texts) tags.emplace_back(std::string(text));
    return tags;
}
inline std::string join_tags(const std::vector<Tag>& tags) {
    std::string joined;
    for (auto& tag : tags) joined += tag.text();
    return joined;
}
inline std::vector<std::unique_ptr<Tag>> drop_first(std::vector<std::unique_ptr<Tag>> tags) { return tags.erase(tags.begin()), std::move(tags); }
inline void append_size(std::vector<int>& values) { values.push_back(int(values.size())); }
inline void append_word(std::vector<std::string>* words) { words->push_back("end"); }
inline void append_tag(std::vector<Tag>& tags) { tags.emplace_back("new"); }
inline void append_then_throw(std::vector<int>& values) { values.push_back(9), throw std::runtime_error("halfway"); }
inline void append_bang(std::string& text) { text += '!'; }
inline std::deque<int> push_front(std::deque<int> values) { return values.push_front(0), values; }
inline int sum_list(std::initializer_list<int> values) { return std::accumulate(values.begin(), values.end(), 0); }

inline std::uintptr_t address_of(std::span<const int> values) { return std::uintptr_t(values.data()); }
inline void increment(std::span<int> values) { for (int& value : values) ++value; }
inline std::span<const int> tail(std::span<const int> values) { return values.subspan(1); }
inline int sum_three(std::span<const int, 3> values) { return values[0] + values[1] + values[2]; }

inline std::optional<int> halve(std::optional<int> n) { return n && *n % 2 == 0 ? std::optional(*n / 2) : std::nullopt; }
inline std::optional<std::string> greet(const std::optional<std::string>& name) { return name ? std::optional("hi " + *name) : std::nullopt; }
inline std::optional<Tag> retag(const std::optional<Tag>& tag) { return tag ? std::optional(Tag(tag->text() + "2")) : std::nullopt; }
inline int count_or(std::optional<std::vector<int>> values = std::nullopt) { return values ? int(values->size()) : -1; }
inline std::vector<std::optional<bool>> echo_answers(std::vector<std::optional<bool>> answers) { return answers; }
inline void toggle(std::optional<int>& value) { value = value ? std::nullopt : std::optional(1); }

inline std::pair<std::string, int> flip(const std::pair<int, std::string>& pair) { return {pair.second, pair.first}; }
inline std::tuple<bool, double, Tag, std::vector<int>> unpack(std::tuple<std::uint8_t, double> in) {
    return {std::get<0>(in) > 0, std::get<1>(in), Tag("t"), {1, 2}};
}
inline std::tuple<int> single() { return {4}; }

inline std::map<std::string, int> count_words(const std::vector<std::string>& words) {
    std::map<std::string, int> counts;
    for (auto& word : words) ++counts[word];
    return counts;
}
inline int look_up(const std::map<std::string, int>& table, const std::string& key) { return table.at(key); }
inline std::unordered_map<int, std::vector<int>> by_parity(const std::set<int>& values) {
    std::unordered_map<int, std::vector<int>> groups;
    for (int value : values) groups[value % 2].push_back(value);
    return groups;
}
inline std::set<int> keys(const std::unordered_map<int, double>& table) {
    std::set<int> keys;
    for (auto& entry : table) keys.insert(entry.first);
    return keys;
}
inline std::unordered_set<std::string> unique(const std::vector<std::string>& words) { return {words.begin(), words.end()}; }
inline void bump(std::map<int, int>& table) { ++table[1]; }
inline std::map<Point, std::string> landmarks() { return {{{2, 0}, "b"}, {{1, 0}, "a"}}; }
inline std::multimap<int, int> repeated() { return {{1, 10}, {1, 11}}; }
inline std::set<int, std::greater<int>> descending() { return {1, 2, 3}; }

using Value = std::variant<std::monostate, int, std::string, Tag>;
inline Value next(const Value& value) {
    switch (value.index()) {
        case 0: return 1;
        case 1: return std::to_string(std::get<1>(value));
        case 2: return Tag(std::get<2>(value));
        default: return {};
    }
}
inline std::variant<int, int> other_side(std::variant<int, int> side) {
    if (side.index() == 0) return std::variant<int, int>(std::in_place_index<1>, std::get<0>(side));
    return std::variant<int, int>(std::in_place_index<0>, std::get<1>(side));
}

class Inventory {
public:
    const std::vector<int>& counts() const { return counts_; }
    std::vector<int>& counts() { return counts_; }
    const std::vector<Tag>& tags() const { return tags_; }
    const std::vector<bool>& flags() const { return flags_; }
    const std::map<std::string, Tag>& index() const { return index_; }
    const std::optional<Tag>& favourite() const { return favourite_; }

private:
    std::vector<int> counts_{1, 2};
    std::vector<Tag> tags_{Tag("a"), Tag("b")};
    std::vector<bool> flags_{true, false};
    std::map<std::string, Tag> index_{{"k", Tag("v")}};
    std::optional<Tag> favourite_{Tag("f")};
};

}  // namespace containers
