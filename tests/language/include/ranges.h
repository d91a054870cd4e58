// Classes with `begin` and `end`.
#pragma once
#include <list>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace ranges {

class Track {
public:
    explicit Track(std::string title) : title_(std::move(title)) {}
    const std::string& title() const { return title_; }

private:
    std::string title_;
};

class Playlist {
public:
    using const_iterator = std::list<Track>::const_iterator;
    void add(std::string title) { tracks_.emplace_back(std::move(title)); }
    std::list<Track>::iterator begin() { return tracks_.begin(); }
    std::list<Track>::iterator end() { return tracks_.end(); }
    const_iterator begin() const { return tracks_.begin(); }
    const_iterator end() const { return tracks_.end(); }

private:
    std::list<Track> tracks_;
};

class Samples {
public:
    explicit Samples(std::vector<float> values) : values_(std::move(values)) {}
    const float* begin() const { return values_.data(); }
    const float* end() const { return values_.data() + values_.size(); }

private:
    std::vector<float> values_;
};

class Environment {
public:
    void define(const std::string& name, int value) { values_[name] = value; }
    auto begin() const { return values_.begin(); }
    auto end() const { return values_.end(); }

private:
    std::map<std::string, int> values_;
};

// Its end is a sentinel, and its items are made on demand.
class Countdown {
public:
    struct End {};
    struct Iterator {
        int left;
        std::string operator*() const { return left == 13 ? throw std::range_error("unlucky") : std::to_string(left); }
        Iterator& operator++() { return --left, *this; }
        bool operator!=(End) const { return left > 0; }
    };
    explicit Countdown(int from) : from_(from) {}
    Iterator begin() const { return {from_}; }
    End end() const { return {}; }

private:
    int from_;
};

// Each item lives in the iterator.
class Album {
public:
    class Iterator {
    public:
        explicit Iterator(int number) : number_(number), current_(std::string(30, char('a' + number))) {}
        const Track& operator*() const { return current_; }
        Iterator& operator++() { return *this = Iterator(number_ + 1); }
        bool operator!=(const Iterator& other) const { return number_ != other.number_; }

    private:
        int number_;
        Track current_;
    };
    Iterator begin() const { return Iterator(0); }
    Iterator end() const { return Iterator(2); }
};

// Each item lives until the iterator moves on, as with `std::filesystem::directory_iterator`.
class Feed {
public:
    class Iterator {
    public:
        explicit Iterator(int number) : number_(number), current_(std::make_shared<Track>(std::string(30, char('a' + number)))) {}
        const Track& operator*() const { return *current_; }
        Iterator& operator++() { return *this = Iterator(number_ + 1); }
        bool operator!=(const Iterator& other) const { return number_ != other.number_; }

    private:
        int number_;
        std::shared_ptr<const Track> current_;
    };
    Iterator begin() const { return Iterator(0); }
    Iterator end() const { return Iterator(2); }
};

}  // namespace ranges
