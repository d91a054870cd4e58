// Objects in `std::shared_ptr`.
#pragma once
#include <memory>
#include <string>
#include <vector>

namespace sharing {

class Account {
public:
    explicit Account(int balance) : balance_(balance) {}
    virtual ~Account() = default;
    void deposit(int amount) { balance_ += amount, log_ += std::string(40, '+'); }
    int balance() const { return balance_; }
    const std::string& log() const { return log_; }

private:
    int balance_;
    std::string log_ = "opened";
};

struct Audited {
    virtual ~Audited() = default;
    int audits = 3;
};

class Savings : public Audited, public Account {
public:
    explicit Savings(int balance) : Account(balance) {}
    int rate() const { return 5; }
};

class Bank {
public:
    void open(std::shared_ptr<Account> account) { accounts_.push_back(std::move(account)); }
    std::shared_ptr<Account> find(std::size_t index) const { return index < accounts_.size() ? accounts_[index] : nullptr; }
    const std::vector<std::shared_ptr<Account>>& accounts() const { return accounts_; }

private:
    std::vector<std::shared_ptr<Account>> accounts_;
};

inline long owners(const std::shared_ptr<Account>& account) { return account.use_count(); }
inline int balance_or_zero(std::shared_ptr<const Account> account = nullptr) { return account ? account->balance() : 0; }
inline std::shared_ptr<Account> open_savings(int balance) { return std::make_shared<Savings>(balance); }
inline std::shared_ptr<const int> shared_number() { return std::make_shared<const int>(6); }

class Node : public std::enable_shared_from_this<Node> {
public:
    explicit Node(int id) : id_(id) {}
    int id() const { return id_; }
    std::shared_ptr<Node> self_pointer() { return shared_from_this(); }
    void adopt(const std::shared_ptr<Node>& child) { child->parent_ = weak_from_this(), children_.push_back(child); }
    std::shared_ptr<Node> parent() const { return parent_.lock(); }

private:
    int id_;
    std::weak_ptr<Node> parent_;
    std::vector<std::shared_ptr<Node>> children_;
};

}  // namespace sharing
