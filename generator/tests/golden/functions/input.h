// Overloads, defaults, strings, containers, an enum, constants, and two kinds of skip.
#pragma once
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#define TEXT_VERSION 3u

namespace text {
constexpr int kTabWidth = 8;
enum class Side { left, right };

/// Pads `line` with spaces, up to @p width.
inline std::string pad(std::string line, int width = kTabWidth, Side side = Side::right) {
    return line.insert(side == Side::left ? 0 : line.size(), width - line.size(), ' ');
}
inline int width(std::string_view line) noexcept { return static_cast<int>(line.size()); }
inline int width(std::string_view line, int margin) { return width(line) + margin; }
inline std::optional<int> first(const std::vector<int>& stops) {
    return stops.empty() ? std::nullopt : std::optional(stops[0]);
}
inline void clear(char* buffer) { *buffer = 0; }

int undefined();
inline long double too_wide() { return 1; }
}  // namespace text
