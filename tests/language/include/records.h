// Unions, bit-fields and ordinary fields.
#pragma once
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace records {

union Word {
    std::uint32_t bits;
    float real;
    std::uint8_t bytes[4];
};
inline Word word_of(float real) { return Word{.real = real}; }
inline std::uint32_t bits_of(Word word) { return word.bits; }

enum class Mode : unsigned { Read, Write, Append };
struct Header {
    unsigned version : 3;
    int delta : 5;
    bool urgent : 1;
    Mode mode : 2;
    unsigned : 0;
    std::uint64_t offset : 40;
    std::uint8_t ttl;
};
inline Header sample_header() { return Header{5, -7, true, Mode::Append, 0xAB00000001, 64}; }
inline std::int64_t checksum(const Header& h) {
    return std::int64_t(h.offset) + h.version + h.delta + h.urgent + int(h.mode) + h.ttl;
}

struct Point {
    int x = 1, y = 2;
};

struct Settings {
    std::string name = "default";
    std::vector<int> ports{80};
    std::optional<double> timeout;
    std::map<std::string, int> limits;
    Point origin;
    const char* comment = nullptr;
    std::unique_ptr<Point> anchor;
};
inline std::string summary(const Settings& s) {
    return s.name + " " + std::to_string(s.ports.size()) + " " + std::to_string(int(s.timeout.value_or(-1))) + " " +
           std::to_string(s.limits.size()) + " " + std::to_string(s.origin.x) + " " + (s.comment ? s.comment : "-");
}

}  // namespace records
