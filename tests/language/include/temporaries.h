// References to arguments that exist in C++ only because a shim converted them.
#pragma once
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace temporaries {

struct Note {
    std::string text;
};

inline const std::string& longer(const std::string& a, const std::string& b) { return a.size() > b.size() ? a : b; }
inline const int& larger(const int& a, const int& b) { return a > b ? a : b; }
inline std::string_view tail(const std::string& text) { return std::string_view(text).substr(1); }
inline std::span<const int> all(const std::vector<int>& values) { return values; }
inline const Note& first(const std::vector<Note>& notes) { return notes.front(); }
inline const Note& or_else(const std::optional<Note>& note, const Note& fallback) { return note ? *note : fallback; }

class Report {
public:
    Report(const std::string& title, const std::vector<int>& rows, const int& page, const std::function<int()>& clock)
        : title_(title), rows_(rows), page_(page), clock_(clock) {}
    std::string text() const { return title_ + " " + std::to_string(rows_.at(1) + page_ + clock_()); }

private:
    const std::string& title_;
    const std::vector<int>& rows_;
    const int& page_;
    const std::function<int()>& clock_;
};

}  // namespace temporaries
