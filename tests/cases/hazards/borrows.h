// Objects that point into others, in ways that their fields show.
#pragma once
#include <cstdlib>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace borrows {

// Long enough to be on the heap, where a memory checker sees it freed.
inline std::string long_text() { return std::string(40, 'x'); }

class Cursor {
public:
    std::string value() const { return *at_; }

private:
    friend class Table;
    explicit Cursor(std::vector<std::string>::const_iterator at) : at_(at) {}
    std::vector<std::string>::const_iterator at_;
};

class Entry {
public:
    double weight() const { return at_->second; }

private:
    friend class Table;
    explicit Entry(std::map<int, double>::const_iterator at) : at_(at) {}
    std::map<int, double>::const_iterator at_;
};

class Hold {
public:
    bool is_locked() const { return lock_.owns_lock(); }

private:
    friend class Table;
    explicit Hold(std::mutex& mutex) : lock_(mutex) {}
    std::unique_lock<std::mutex> lock_;
};

class Table {
public:
    Cursor first() const { return Cursor(rows_.begin()); }
    Entry lightest() const { return Entry(weights_.begin()); }
    Hold lock() const { return Hold(mutex_); }

private:
    std::vector<std::string> rows_{long_text()};
    std::map<int, double> weights_{{1, 0.5}};
    mutable std::mutex mutex_;
};

// A handle that is made from another handle, which borrows a document.
struct NodeData;
struct AttributeData;
class Attribute {
public:
    int value() const { return *reinterpret_cast<const int*>(data_); }

private:
    friend class Element;
    const AttributeData* data_ = nullptr;
};
class Element {
public:
    Attribute attribute() const {
        Attribute attribute;
        attribute.data_ = reinterpret_cast<const AttributeData*>(data_);
        return attribute;
    }

private:
    friend class Document;
    const NodeData* data_ = nullptr;
};
class Document {
public:
    Element root() const {
        Element element;
        element.data_ = reinterpret_cast<const NodeData*>(value_.get());
        return element;
    }

private:
    std::unique_ptr<int> value_ = std::make_unique<int>(42);
};

struct Font {
    std::string name = long_text();
};

inline const Font& default_font() {
    static const Font font;
    return font;
}

// A const method stores its argument in a `mutable` field.
class Ruler {
public:
    void measure(const Font& font) const { last_ = &font; }
    std::string last_font() const { return last_ ? last_->name : ""; }

private:
    mutable const Font* last_ = nullptr;
};

// Only an heir has the field in which a virtual method stores its argument.
class Widget {
public:
    virtual ~Widget() = default;
    virtual void set_font(const Font& font) = 0;
    void restyle(const Font& font) { set_font(font); }
    virtual std::size_t width(const Font& font) const { return font.name.size(); }
};
class Label : public Widget {
public:
    void set_font(const Font& font) override { font_ = &font; }
    std::string font_name() const { return font_ ? font_->name : ""; }

private:
    const Font* font_ = nullptr;
};

// One field of an aggregate points into another.
struct Word {
    std::string_view text;
};
struct Line {
    std::string storage;
    Word first;
};
inline std::unique_ptr<Line> read_line() {
    auto line = std::make_unique<Line>();
    line->storage = long_text();
    line->first.text = line->storage;
    return line;
}
inline std::string text_of(const Word& word) { return std::string(word.text); }

// Copies of one share their name.
class Person {
public:
    const std::string& name() const { return *name_; }
    void rename(const std::string& name) { *name_ = name; }

private:
    std::shared_ptr<std::string> name_ = std::make_shared<std::string>(long_text());
};

// A closure gets a list, and an item that the list can free.
class List {
public:
    void clear() { items_.clear(); }
    void visit_first(std::function<void(List&, const std::string&)> visitor) { visitor(*this, items_[0]); }

private:
    std::vector<std::string> items_{long_text()};
};

// Anyone who shares a sheet can clear it. A `Row` points inside one, and a `Counter` only to one.
class Sheet {
public:
    void clear() { rows_.clear(); }
    std::size_t rows() const { return rows_.size(); }

private:
    friend class Row;
    std::vector<std::string> rows_{long_text()};
};
inline std::shared_ptr<Sheet> open_sheet() { return std::make_shared<Sheet>(); }
class Row {
public:
    explicit Row(const Sheet& sheet) : sheet_(sheet), text_(sheet.rows_.data()) {}
    std::string text() const { return sheet_.rows() ? *text_ : ""; }

private:
    const Sheet& sheet_;
    const std::string* text_;
};
class Counter {
public:
    explicit Counter(const Sheet& sheet) : sheet_(sheet) {}
    std::size_t rows() const { return sheet_.rows(); }

private:
    const Sheet& sheet_;
};

// An error outlives the arguments of the call that threw it, and may go to several threads.
class ViewError : public std::exception {
public:
    explicit ViewError(std::string_view near) : near_(near) {}
    const char* what() const noexcept override { return "bad syntax"; }
    std::string near() const { return std::string(near_); }

private:
    std::string_view near_;
};
class CachingError : public std::exception {
public:
    std::string padding(int width) const { return cache_ = std::string(width, ' '); }

private:
    mutable std::string cache_;
};
struct PlainError : std::exception {
    int line = 3;
};
inline void parse(std::string_view text) { throw ViewError(text); }

// The items come after the struct, so a copy has the count and none of them.
struct Packet {
    int count;
    int items[];
};
struct OldPacket {
    int count;
    int items[0];
};
template <class T> int sum_of(const T& packet) {
    int sum = 0;
    for (int i = 0; i < packet.count; ++i) sum += packet.items[i];
    return sum;
}
inline int sum(const Packet& packet) { return sum_of(packet); }
inline int old_sum(const OldPacket& packet) { return sum_of(packet); }
class Inbox {
public:
    Inbox() = default;
    Inbox(const Inbox&) = delete;
    ~Inbox() { std::free(words_); }
    Packet& packet() { return *reinterpret_cast<Packet*>(words_); }
    const OldPacket& old_packet() const { return *reinterpret_cast<const OldPacket*>(words_); }

private:
    static int* filled() {
        int* words = static_cast<int*>(std::malloc(4 * sizeof(int)));
        for (int i = 0; i < 4; ++i) words[i] = i ? 10 * i : 3;
        return words;
    }
    int* words_ = filled();
};

}  // namespace borrows
