// What a class gets from its bases, and templates that take any heir.
#pragma once
#include <memory>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace heirs {

class Layer : public std::enable_shared_from_this<Layer> {
public:
    explicit Layer(int width) : width_(width) {}
    virtual ~Layer() = default;
    virtual std::string kind() const { return "layer"; }
    int width() const { return width_; }
    long owners() const { return weak_from_this().use_count(); }

private:
    int width_;
};
inline std::ostream& operator<<(std::ostream& out, const Layer& layer) { return out << layer.kind() << ' ' << layer.width(); }

struct Middle : Layer {
    using Layer::Layer;
};

struct DenseImpl : Middle {
    using Middle::Middle;
    std::string kind() const override { return "dense"; }
    int weights() const { return width() * width(); }
};

struct PoolImpl : Layer {
    PoolImpl() : Layer(1) {}
    std::string kind() const override { return "pool"; }
};

class Net : public std::enable_shared_from_this<Net> {
public:
    template <class T>
    std::shared_ptr<T> add(std::shared_ptr<T> layer) {
        layers_.push_back(layer);
        return layer;
    }
    const Layer& first() const { return *layers_.at(0); }
    std::size_t depth() const { return layers_.size(); }

private:
    std::vector<std::shared_ptr<Layer>> layers_;
};

struct Shape {
    virtual ~Shape() = default;
    virtual int corners() const { return 0; }
};
struct Triangle : Shape {
    int corners() const override { return 3; }
};
struct Canvas : std::enable_shared_from_this<Canvas> {
    const Shape& shape() const { return triangle; }

private:
    Triangle triangle;
};

struct Limit {
    Limit(std::nullopt_t) {}
    Limit(int most) : most(most) {}
    int most = -1;
};

struct Port {
    std::string name;
};
struct Operand {
    Operand(const Port& port) : text(port.name) {}
    Operand(int number) : text(number < 0 ? throw std::range_error("negative") : std::to_string(number)) {}
    std::string text;
};
struct Sum {
    Sum(Operand a, Operand b) : port{"(" + a.text + "+" + b.text + ")"} {}
    operator Operand() const { return port; }
    Port port;
};

struct Amount {
    int value;
};
inline int power(Amount base, Amount exponent) { return 1; }
inline int power(int base, Amount exponent) { return 2; }
inline int power(Amount base, int exponent) { return 3; }

}  // namespace heirs
