// Operators of classes that Rust holds through an owner.
#pragma once
#include <string>

namespace operands {

class Text {
public:
    explicit Text(const std::string& text) : text_(text) {}
    const std::string& text() const { return text_; }
    Text operator+(const Text& other) const { return Text(text_ + other.text_); }
    Text operator-() const { return Text(std::string(text_.rbegin(), text_.rend())); }
    Text& operator+=(const Text& other) { return text_ += other.text_, *this; }
    friend Text operator*(int times, const Text& text) { return times > 0 ? text + (times - 1) * text : Text(""); }

private:
    std::string text_;
};

class Span {
public:
    explicit Span(const Text& text) : text_(&text) {}
    std::string text() const { return text_->text(); }
    Text operator+(const Span& other) const { return *text_ + *other.text_; }
    Span operator|(const Span& other) const { return text_->text().empty() ? other : *this; }

private:
    const Text* text_;
};

}  // namespace operands
