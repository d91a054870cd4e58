// Objects that Rust owns on the C++ heap, alone or by a count.
#pragma once

#include <stdexcept>

#include "failure.h"
#include "protection.h"
#include "tickets.h"

namespace tenon {

enum class Origin : unsigned char { plain_new, cast, foreign };

struct OwnedWire {
    void* object;
    void* whole;
    void (*destroy)(void*);
    std::size_t size;
    Origin origin;
    // Rust counts the object's memory, and sets the lowest bit.
    enum State : unsigned char { plain, fallible = 2 } state;
};

// Destroying a `std::thread` that has not been joined would end the process.
template <class T> auto join_thread(T* thread, int) -> decltype(T::hardware_concurrency(), thread->join()) {
    if (thread && thread->joinable()) thread->join();
}
inline void join_thread(const volatile void*, long) {}

template <class T, bool Global = false> void delete_one(void* object) {
    tenon::join_thread(static_cast<T*>(object), 0);
    [[maybe_unused]] const KeptClosures<destruction_of<T>.has_closures> closures(object, sizeof(T));
    [[maybe_unused]] const LockToDestroy<T> lock{};
    if constexpr (Global) ::delete static_cast<T*>(object);
    else delete static_cast<T*>(object);
}

template <class T, bool Global = false> void delete_many(void* first) noexcept {
    [[maybe_unused]] const LockToDestroy<T> lock{};
    if constexpr (Global) ::delete[] static_cast<T*>(first);
    else delete[] static_cast<T*>(first);
}

// What a wire that is `fallible` has for `destroy`.
using TryDestroy = Failure* (*)(void*);

template <class T, bool Global> Failure* try_delete(void* object) noexcept try {
    delete_one<T, Global>(object);
    return nullptr;
} catch (...) {
    return caught_any();
}

// Frees an object where nobody could be told that its destructor threw.
inline void destroy(const OwnedWire& wire) {
    if (!(wire.state & OwnedWire::fallible)) return wire.destroy(wire.whole);
    if (Failure* failure = reinterpret_cast<TryDestroy>(wire.destroy)(wire.whole)) failure->release(failure);
}

template <class T> constexpr bool throws_when_deleted() {
    if constexpr (std::is_destructible_v<T>) return !std::is_nothrow_destructible_v<T>;
    else return false;
}

// What an object's Rust owner keeps alive. A file of shims gives `Holding` an `of` for each class with such a rule.
using Held = std::shared_ptr<const void>;
template <class T> struct Holding {};
template <class T, class = void> constexpr bool holds = false;
template <class T> constexpr bool holds<T, std::void_t<decltype(Holding<T>::of(std::declval<const T&>()))>> = true;

// An owner together with what must outlive its object.
template <class Kept> struct Keeping {
    OwnedWire object;
    Kept kept;
    ~Keeping() { destroy(object); }

    static OwnedWire wire(const OwnedWire& inner, Kept&& kept) {
        auto* both = new Keeping{inner, std::move(kept)};
        return {inner.object, both, delete_one<Keeping>, inner.size, Origin::foreign, OwnedWire::plain};
    }
};

template <class T, bool Global> OwnedWire own_alone(T* object) {
    static_assert(sizeof(T) > 0, "deleting an incomplete type would skip its destructor");
    constexpr Origin origin = Global ? Origin::foreign : Origin::plain_new;
    if constexpr (throws_when_deleted<T>()) {
        const auto destroy = reinterpret_cast<void (*)(void*)>(TryDestroy(try_delete<T, Global>));
        return {erase(object), erase(object), destroy, sizeof(T), Origin::foreign, OwnedWire::fallible};
    } else if constexpr (destruction_of<T>.is_ordered) {
        Guard* guard = object ? new Guard(erase(object), delete_one<T, Global>) : nullptr;
        return {erase(object), guard, Guard::drop, sizeof(T), Origin::foreign, OwnedWire::plain};
    } else {
        return {erase(object), erase(object), delete_one<T, Global>, sizeof(T), origin, OwnedWire::plain};
    }
}

// An object from `new T`, which uses the class's own `operator new`, if it has one.
template <class T, bool Global = false> OwnedWire own(T* object) {
    if constexpr (holds<std::remove_cv_t<T>>) {
        if (object) return Keeping<Held>::wire(own_alone<T, Global>(object), Holding<std::remove_cv_t<T>>::of(*object));
    }
    return own_alone<T, Global>(object);
}

// An object from `::new T`, for a class that forbids `new T`.
template <class T> OwnedWire own_global(T* object) { return own<T, true>(object); }

template <class T> OwnedWire own_array(std::size_t count) {
    T* first = new T[count]();
    return {erase(first), erase(first), delete_many<T>, count * sizeof(T), Origin::foreign, OwnedWire::plain};
}

template <class T> OwnedWire own_array_global(std::size_t count) {
    T* first = ::new T[count]();
    return {erase(first), erase(first), delete_many<T, true>, count * sizeof(T), Origin::foreign, OwnedWire::plain};
}

// An object that is freed by a call of its library's choosing.
inline OwnedWire own_with(const void* object, void (*destroy)(void*)) {
    return {erase(object), erase(object), destroy, 0, Origin::foreign, OwnedWire::plain};
}

// An object from `new`, which Rust sees as one of its bases.
template <class Base> struct OwningAs {
    using Out = OwnedWire;
    template <class T> static void lower(Out* out, T* object, Allocate) {
        *out = own(object);
        out->object = static_cast<Base*>(object);
        if (out->origin == Origin::plain_new) out->origin = Origin::cast;
    }
    static void discard(Out* out, Allocate) { destroy(*out); }
};

// Makes the temporaries that an object may point to live as long as it does.
inline void attach(OwnedWire* wire, Scratch& scratch) { *wire = Keeping<Scratch>::wire(*wire, std::move(scratch)); }

// Makes an object last until the objects that were made with it, and that may point into it, have been destroyed.
inline void anchor(OwnedWire* whole, Span* parts) {
    const OwnedWire owner = *whole;
    const Held held(owner.object, [owner](const void*) { destroy(owner); });
    const auto do_nothing = [](void*) {};
    *whole = Keeping<Held>::wire({owner.object, nullptr, do_nothing, owner.size, Origin::foreign, OwnedWire::plain}, Held(held));
    for (std::size_t i = 0; i < parts->size; ++i) {
        OwnedWire& part = static_cast<OwnedWire*>(parts->data)[i];
        part = Keeping<Held>::wire(part, Held(held));
    }
}
inline void anchor(Maybe<OwnedWire>* whole, Span* parts) {
    if (whole->present) anchor(&whole->value, parts);
}

// Takes an object from Rust, for C++ to `delete`.
template <class T> T* take_over(OwnedWire* wire) {
    if (wire->origin == Origin::foreign) refuse("C++ cannot own this object: it was not made by a plain new");
    if (wire->origin == Origin::cast && !std::has_virtual_destructor_v<T>) {
        refuse("C++ cannot own this object through a base whose destructor is not virtual");
    }
    wire->whole = nullptr;
    return static_cast<T*>(wire->object);
}

template <class T> struct Unique {
    OwnedWire* wire;
    std::unique_ptr<T> lift(Scratch* = nullptr) const { return std::unique_ptr<T>(take_over<T>(wire)); }
    using Out = OwnedWire;
    static void lower(Out* out, std::unique_ptr<T>&& value, Allocate) { *out = own(value.release()); }
    static void discard(Out* out, Allocate) { destroy(*out); }
};

// A `unique_ptr` with a deleter of its own. Rust owns the smart pointer itself, and so the deleter.
template <class P> struct UniqueWith {
    OwnedWire* wire;
    P lift(Scratch* = nullptr) const {
        if (wire->destroy != delete_one<P>) refuse("C++ cannot own this object: it has another deleter");
        return std::move(*static_cast<P*>(wire->whole));
    }

    using Out = OwnedWire;
    static void lower(Out* out, P&& value, Allocate) {
        P* pointer = new P(std::move(value));
        *out = {erase(pointer->get()), pointer, delete_one<P>, 0, Origin::foreign, OwnedWire::plain};
    }
    static void discard(Out* out, Allocate) { destroy(*out); }
};

// A raw pointer that carries ownership, by the preset's word.
template <class T> struct Owning {
    OwnedWire* wire;
    T* lift(Scratch* = nullptr) const { return take_over<T>(wire); }
    using Out = OwnedWire;
    static void lower(Out* out, T* value, Allocate) { *out = own(value); }
    static void discard(Out* out, Allocate) { destroy(*out); }
};

// The same, for a class whose `Deleter::destroy` the preset names.
template <class T, class Deleter> struct OwningWith {
    OwnedWire* wire;
    T* lift(Scratch* = nullptr) const {
        wire->whole = nullptr;
        return static_cast<T*>(wire->object);
    }
    using Out = OwnedWire;
    static void lower(Out* out, T* value, Allocate) { *out = own_with(value, Deleter::destroy); }
    static void discard(Out* out, Allocate) { destroy(*out); }
};

// The deleter of a `shared_ptr` that stands for a library's own counted pointer.
struct OwnCount {
    std::shared_ptr<const void> pointer;
    void operator()(const void*) { pointer.reset(); }
};

// A library's own counted pointer, as a standard one.
template <class P> auto as_shared(P pointer) {
    auto* object = pointer.get();
    return std::shared_ptr<std::remove_pointer_t<decltype(object)>>(object, OwnCount{std::make_shared<P>(std::move(pointer))});
}

struct Counting {
    void (*copy)(void* to, const void* from);
    void (*destroy)(void* pointer);
    std::shared_ptr<const void> (*share)(const void* pointer);
    // Whether the count inside the object is what keeps it alive.
    bool (*is_own_count)(const void* pointer);
};

struct SharedWire {
    void* object;
    const Counting* counting;
    void* pointer[2];
};

template <class P, class Held = NoLock> struct CountingOf {
    static_assert(sizeof(P) <= sizeof(SharedWire::pointer), "a counted pointer must fit in two words");
    static constexpr bool is_standard = std::is_same_v<P, std::shared_ptr<const void>>;
    static void copy(void* to, const void* from) { ::new (to) P(*static_cast<const P*>(from)); }
    static void destroy(void* pointer) {
        [[maybe_unused]] const Held lock{};
        static_cast<P*>(pointer)->~P();
    }
    static std::shared_ptr<const void> share(const void* pointer) {
        const P& held = *static_cast<const P*>(pointer);
        if constexpr (is_standard) return held;
        else return std::shared_ptr<const void>(nullptr, OwnCount{std::make_shared<P>(held)});
    }
    static bool is_own_count([[maybe_unused]] const void* pointer) {
        if constexpr (is_standard) return std::get_deleter<OwnCount>(*static_cast<const P*>(pointer));
        else return true;
    }
    static constexpr Counting table{copy, destroy, share, is_own_count};
    static void lower(SharedWire* out, const void* object, P pointer) {
        out->object = erase(object);
        out->counting = &table;
        ::new (static_cast<void*>(out->pointer)) P(std::move(pointer));
    }
};

template <class T> struct SharedPtr {
    const SharedWire* wire;
    TENON_ONCE std::shared_ptr<T> lift(Scratch* = nullptr) const {
        return std::shared_ptr<T>(wire->counting->share(wire->pointer), static_cast<T*>(wire->object));
    }
    using Out = SharedWire;
    TENON_ONCE static void lower(Out* out, std::shared_ptr<T> value, Allocate) {
        const void* object = value.get();
        CountingOf<std::shared_ptr<const void>, LockToDestroy<T>>::lower(out, object, std::move(value));
    }
    static void discard(Out* out, Allocate) { out->counting->destroy(out->pointer); }
};

// A library's own counted pointer. `Retain::from` makes one more from a raw pointer.
template <class P, class T, class Retain> struct Counted {
    const SharedWire* wire;
    TENON_ONCE P lift(Scratch* = nullptr) const {
        if (!wire->counting->is_own_count(wire->pointer)) refuse("the library's own pointer cannot count this object: a std::shared_ptr owns it");
        return Retain::template from<P>(static_cast<T*>(wire->object));
    }
    using Out = SharedWire;
    TENON_ONCE static void lower(Out* out, P value, Allocate) {
        const void* object = value.get();
        CountingOf<P, LockToDestroy<T>>::lower(out, object, std::move(value));
    }
    static void discard(Out* out, Allocate) { out->counting->destroy(out->pointer); }
};

template <class T> std::shared_ptr<T> share(OwnedWire* wire) {
    const OwnedWire owner = *wire;
    wire->whole = nullptr;
    return std::shared_ptr<T>(static_cast<T*>(owner.object), [owner](T*) { destroy(owner); });
}

}  // namespace tenon
