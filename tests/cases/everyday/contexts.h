// Values that belong to a context, and rules that say what a result borrows.
#pragma once
#include <deque>
#include <string>

namespace contexts {

class Term;

class Solver {
public:
    Term number(int value);
    Term negated(const Term& term);
    int live() const { return live_; }
    void configure() {}

private:
    friend class Term;
    int live_ = 0;
};

class Term {
public:
    Term(Solver& solver, int value) : solver_(&solver), value_(value) { ++solver_->live_; }
    Term(const Term& other) : Term(*other.solver_, other.value_) {}
    ~Term() { --solver_->live_; }
    int value() const { return value_; }
    Solver& solver() const { return *solver_; }
    Term doubled() const { return {*solver_, 2 * value_}; }
    Term operator-() const { return {*solver_, -value_}; }
    friend Term operator+(const Term& a, const Term& b) { return {*a.solver_, a.value_ + b.value_}; }
    friend Term operator*(const Term& a, int b) { return {*a.solver_, a.value_ * b}; }
    friend Term operator-(int a, const Term& b) { return {*b.solver_, a - b.value_}; }
    friend Term larger(const Term& a, const Term& b) { return a.value_ > b.value_ ? a : b; }

private:
    Solver* solver_;
    int value_;
};

inline Term Solver::number(int value) { return {*this, value}; }
inline Term Solver::negated(const Term& term) { return -term; }

// Nothing shows that this belongs to its notebook, so a rule says so.
class Note {
public:
    Note copy() const { return *this; }
    std::string text() const { return *static_cast<const std::string*>(text_); }

private:
    friend class Notebook;
    explicit Note(const void* text) : text_(text) {}
    const void* text_;
};

class Notebook {
public:
    Note write(const std::string& text) { return Note(&texts_.emplace_back(text)); }

private:
    std::deque<std::string> texts_;
};

struct Shelf {
    std::string label = "top";
};
struct Key {
    std::string text;
};
inline const std::string& label_of(const Shelf& shelf, const Key&) { return shelf.label; }

struct Query {
    Query() {}
    const Shelf* shelf = nullptr;
    int limit = 10;
};
inline std::string run(const Query& query) { return query.shelf ? query.shelf->label : "everywhere"; }

}  // namespace contexts
