// Containers that Rust changes where they are, containers as bases, and iterators.
#pragma once
#include <list>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace in_place {

struct Crate {
    std::string label;
};

class Truck {
public:
    std::vector<int> weights;
    std::list<std::string>& stops() { return stops_; }
    std::map<std::string, int>& limits() { return limits_; }
    const std::set<int>& axles() const { return axles_; }
    std::string& route() { return route_; }
    std::vector<Crate>& crates() { return crates_; }

    std::string describe() const {
        std::string text = route_;
        for (int weight : weights) text += " " + std::to_string(weight);
        for (const std::string& stop : stops_) text += " " + stop;
        for (const auto& [name, limit] : limits_) text += " " + name + "=" + std::to_string(limit);
        for (const Crate& crate : crates_) text += " [" + crate.label + "]";
        return text;
    }

private:
    std::list<std::string> stops_;
    std::map<std::string, int> limits_;
    std::set<int> axles_{1, 2};
    std::string route_ = "north";
    std::vector<Crate> crates_;
};

inline void add_weight(std::vector<int>& weights, int weight) { weights.push_back(weight); }

struct Path : std::vector<int> {
    int total() const {
        int sum = 0;
        for (int step : *this) sum += step;
        return sum;
    }
};

struct Entry : std::pair<std::string, int> {
    std::string text() const { return first + ":" + std::to_string(second); }
};

class Registry {
public:
    using Map = std::map<std::string, int>;
    Map::const_iterator begin() const { return entries_.begin(); }
    Map::const_iterator end() const { return entries_.end(); }
    Map::const_iterator find(const std::string& name) const { return entries_.find(name); }
    Map::iterator add(const std::string& name, int value) { return entries_.emplace(name, value).first; }
    void erase(Map::const_iterator position) { entries_.erase(position); }

private:
    Map entries_;
};

inline int value_at(Registry::Map::const_iterator position) { return position->second; }

}  // namespace in_place
