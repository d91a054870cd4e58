// The Rust closures that C's callbacks stand for. Their `void*` is a ticket for one, so it never dangles.
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "wire.h"

namespace tenon {

class Tickets {
    struct Entry {
        std::shared_ptr<void> closure;
        // The object whose end frees the closure, if there is one.
        std::uintptr_t keeper;
    };
    std::mutex mutex_;
    std::map<std::uintptr_t, Entry> entries_;
    std::uintptr_t last_ = 0;

public:
    // It is never destroyed, since a library may call back while the process ends.
    static Tickets& all() {
        static auto* const made = new Tickets();
        return *made;
    }

    void* issue(std::shared_ptr<void> closure, const void* keeper) {
        const std::lock_guard<std::mutex> held(mutex_);
        entries_.emplace(++last_, Entry{std::move(closure), reinterpret_cast<std::uintptr_t>(keeper)});
        return reinterpret_cast<void*>(last_);
    }

    std::shared_ptr<void> find(const void* ticket) {
        const std::lock_guard<std::mutex> held(mutex_);
        const auto found = entries_.find(reinterpret_cast<std::uintptr_t>(ticket));
        return found == entries_.end() ? nullptr : found->second.closure;
    }

    // Dropping a closure may run any code, so these let go of the lock first.
    void cancel(const void* ticket) {
        const auto closure = find(ticket);
        const std::lock_guard<std::mutex> held(mutex_);
        entries_.erase(reinterpret_cast<std::uintptr_t>(ticket));
    }

    void cancel_kept_in(std::uintptr_t begin, std::size_t size) {
        std::vector<std::shared_ptr<void>> closures;
        const std::lock_guard<std::mutex> held(mutex_);
        for (auto at = entries_.begin(); at != entries_.end();) {
            const bool is_inside = at->second.keeper - begin < size;
            if (is_inside) closures.push_back(std::move(at->second.closure));
            at = is_inside ? entries_.erase(at) : std::next(at);
        }
    }
};

// Frees the closures that an object has kept, once that object has been destroyed.
template <bool HasAny> struct KeptClosures {
    KeptClosures(const void*, std::size_t) {}
};
template <> struct KeptClosures<true> {
    std::uintptr_t begin;
    std::size_t size;
    KeptClosures(const void* object, std::size_t size) : begin(reinterpret_cast<std::uintptr_t>(object)), size(size) {}
    ~KeptClosures() { Tickets::all().cancel_kept_in(begin, size); }
};

}  // namespace tenon
