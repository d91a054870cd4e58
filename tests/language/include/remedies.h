// What a preset's rules put around a call.
#pragma once

#include <cfenv>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>
#include <variant>
#include <vector>

namespace remedies {

enum class Unit { metre, foot };

class Handle {
public:
    Handle() = default;
    explicit Handle(std::string name) : name_(std::move(name)) {}
    virtual ~Handle() = default;
    bool is_open() const { return !name_.empty(); }
    std::string name() const { return name_; }

private:
    std::string name_;
};

struct Socket : Handle {
    int port() const { return 80; }
};

struct Ruler {
    std::string owner;
    Unit unit = Unit::metre;
};

struct Scale {
    Scale(Unit unit) : factor(unit == Unit::foot ? 3 : 1) {}
    int factor;
};

inline int converted(Scale scale) { return scale.factor; }
inline int in_feet(int length, Unit unit = Unit::foot) { return length * int(unit); }
inline int plain(Unit unit) { return int(unit); }
inline int maybe(std::optional<Unit> unit) { return unit ? int(*unit) : -1; }
inline std::size_t nested(const std::vector<std::optional<Unit>>& units) { return units.size(); }
inline std::size_t mixed(const std::map<std::string, std::pair<int, std::variant<int, Unit>>>& units) { return units.size(); }
inline void edited(std::vector<Unit>& units) { units.push_back(Unit::foot); }
inline std::string moved(Handle handle) { return handle.name(); }
inline std::string pointed(std::shared_ptr<Socket> socket) { return socket->name(); }
inline std::shared_ptr<Socket> closed_socket() { return std::make_shared<Socket>(); }
inline std::string taken(std::unique_ptr<Handle> handle) { return handle->name(); }

struct Tray {
    int size = 1;
    std::string label;
};

// Puts a tray's size back if a call leaves it negative.
struct KeepSize {
    Tray& tray;
    int size = tray.size;
    ~KeepSize() {
        if (tray.size < 0) tray.size = size;
    }
};

inline void resize(Tray& tray, int size) {
    if ((tray.size = size) < 0) throw std::length_error("negative");
}

inline int halved(int value, int extra = 7) noexcept { return value / 2; }
inline void fill(int* value) { *value = 4; }

// It points into a page that it does not count.
struct Page : std::enable_shared_from_this<Page> {
    std::string text = "a line that is too long to be inline";
};
class Line {
public:
    explicit Line(const Page& page) : page_(&page) {}
    std::string text() const { return page_->text; }
    long owners_of_page() const { return page_->weak_from_this().use_count(); }
    std::shared_ptr<const Page> page() const { return page_->shared_from_this(); }

private:
    const Page* page_;
};
inline std::shared_ptr<Page> new_page() { return std::make_shared<Page>(); }
inline std::vector<Line> lines_of(std::shared_ptr<Page> page) { return {Line(*page), Line(*page)}; }

// Its copies share one number, which it does not guard.
class Tally {
public:
    void add() const {
        const int old = *count_;
        std::this_thread::yield();
        *count_ = old + 1;
    }
    int count() const { return *count_; }

private:
    std::shared_ptr<int> count_ = std::make_shared<int>();
};

// It keeps its setting where no body shows a static.
inline bool rounds_to_nearest() { return std::fegetround() == FE_TONEAREST; }
class RoundUp {
public:
    RoundUp() : before_(std::fegetround()) { std::fesetround(FE_UPWARD); }
    RoundUp(const RoundUp&) = delete;
    ~RoundUp() { std::fesetround(before_); }

private:
    int before_;
};

}  // namespace remedies
