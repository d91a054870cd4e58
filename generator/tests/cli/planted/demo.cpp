#include "demo.h"

#include <sys/socket.h>
#include <sys/stat.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <stdexcept>

namespace demo {

int share(int total, int people) { return people == -1 ? 0 : total / people; }

std::string name_of(Colour colour) {
    if (colour != Colour::red && colour != Colour::green) std::abort();
    return colour == Colour::red ? "red" : "green";
}

char initial(const std::string& name) { return *(name.empty() ? nullptr : name.data()); }

int largest(const std::vector<int>& values) { return values[0]; }

Lamp::Lamp() = default;
Lamp::Lamp(bool is_on) : is_on_(std::make_shared<bool>(is_on)) {}
bool Lamp::is_on() const { return *is_on_; }

Tray::Tray() : items_(1) {}
void Tray::grow(std::size_t size) {
    if (size == 0) return;
    size_ = size;
    if (size > 1000) throw std::length_error("too large");
    items_.resize(size);
}
int Tray::last_item() const { return items_[size_ - 1]; }

Office::Office() : name_(40, 'x') {}
Ticket Office::issue() const { return Ticket(reinterpret_cast<std::size_t>(&name_)); }
std::string Ticket::holder() const { return {*reinterpret_cast<const std::string*>(key_)->data()}; }

bool is_whole(const Ratio& ratio) { return long(ratio.top) % ratio.bottom == 0; }

int peek(bool past_the_end) { return std::make_unique<int[]>(2)[past_the_end ? 2 : 0]; }

void spin() {
    for (volatile bool is_running = true; is_running;) {}
}

std::size_t hoard(bool much) {
    return [&]() noexcept { return std::string(much ? std::size_t(8) << 30 : 1, 'x').size(); }();
}

// It aborts, and so is a fault, if the sandbox lets it out or keeps it from its own folder.
bool escapes() {
    const char* kept = std::getenv("KEPT_FILE");
    const bool is_out = std::ofstream(kept, std::ios::app).good() || chmod(kept, 0) == 0 || std::remove(kept) == 0 ||
                        socket(AF_INET, SOCK_DGRAM, 0) >= 0 || socket(AF_UNIX, SOCK_STREAM, 0) >= 0;
    if (is_out || !std::ofstream("mine").good()) std::abort();
    return false;
}

int sum(std::optional<int> first, const std::map<std::string, int>& rest, std::variant<int, std::string> last) {
    return int(first.has_value() + rest.size() + last.index());
}

void each(std::function<void(int)> action) { action(1); }

int unlock(const std::string& password) {
    if (password != "sesame") throw std::invalid_argument("wrong password");
    return 1;
}

Note::Note() : text_(new std::string(40, 'x')) {}
Note::Note(const Note& other) : text_(other.text_) {}
Note::~Note() { delete text_; }

void halt() { std::abort(); }

}  // namespace demo
