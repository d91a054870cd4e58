// Overloads, and the ways in which one name stands for another.
#pragma once
#include <cstdint>
#include <string>
#include <vector>

namespace names {

struct Scalar {
    double value;
};

class Series {
public:
    int sum(int dim, bool keep = false) const { return 100 + dim + keep; }
    int sum() const { return 1; }
    int add_(const Series& other) { return other.sum() + 1; }
    int add_(Scalar other) { return int(other.value); }
    int set(const std::string& value) { return int(value.size()); }
    int set(std::int32_t value) { return value; }
    int set(double value) { return int(value * 2); }
    int load(int* cursor) { return *cursor; }
    int load(int first, int last) { return last - first; }
    int find() const { return 1; }
    int find(int key) const { return key; }
    int find_key() const { return 3; }
    int clone() const { return 4; }
    int type() const { return 5; }
    int toHTMLString() const { return 6; }

    const std::string& label() const& { return label_; }
    std::string& label() & { return label_; }
    std::string label() && { return std::move(label_) + ", moved"; }
    const int& weight() const { return weight_; }
    int& weight() { return weight_; }

private:
    std::string label_ = "a label that is too long to be inline";
    int weight_ = 1;
};

class Options {
public:
    double rate() const { return rate_; }
    Options& rate(double rate) { return rate_ = rate, *this; }
    const std::string& tag() const { return tag_; }
    Options& tag(const std::string& tag) { return tag_ = tag, *this; }
    Options& tag(std::string&& tag) { return tag_ = std::move(tag), *this; }

private:
    double rate_ = 0;
    std::string tag_;
};

struct Printer {
    virtual ~Printer() = default;
    std::string print() const { return "base"; }
};
struct Plotter : Printer {
    using Printer::print;
    std::string print(int copies) const { return "plot " + std::to_string(copies); }
};

inline std::string pad(std::string text, std::size_t width = 4, char fill = '.') { return text.resize(width, fill), text; }

namespace VeryLongName {
struct Token {
    int id;
    enum class Kind { Word, Number };
    using Id = std::int16_t;
};
inline int parse(int digit) { return digit + 1; }
inline int parse(int digit, int base) { return digit * base; }
constexpr int kLimit = 9;
}  // namespace VeryLongName

namespace brief = VeryLongName;
using VeryLongName::kLimit;
using VeryLongName::parse;
using VeryLongName::Token;
using Lexeme = VeryLongName::Token;

namespace everything {
using namespace VeryLongName;
}

}  // namespace names
