#pragma once
#include <memory>
#include <string>
#include <vector>

namespace shapes {
enum class Color { red };
struct Point { int x; };
struct Name { std::vector<char> letters; };
struct Canvas { std::string title; };
class Cursor {
    const Canvas* canvas;

public:
    explicit Cursor(const Canvas& canvas) : canvas(&canvas) {}
};
struct Node { int id; };
inline std::shared_ptr<Node> root() { return std::make_shared<Node>(); }
}
