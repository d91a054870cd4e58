// C-style callbacks and variadic functions.
#pragma once
#include <cstdarg>
#include <cstdio>
#include <string>

namespace function_pointers {

using Binary = int (*)(int, int);
typedef void Visitor(int value, void* context);

inline int fold(Binary step, int last) {
    int total = 1;
    for (int i = 1; i <= last; ++i) total = step(total, i);
    return total;
}
inline int apply_or_negate(int value, int (*change)(int) = nullptr) { return change ? change(value) : -value; }
inline int apply_twice(int (&change)(int), int value) { return change(change(value)); }
inline void count_to(int last, Visitor* visit, void* context) {
    for (int i = 1; i <= last; ++i) visit(i, context);
}
inline Binary find_operation(char symbol) {
    if (symbol == '-') return [](int a, int b) { return a - b; };
    return nullptr;
}

struct Hooks {
    Binary combine;
    int seed;
};
inline int run_hooks(const Hooks& hooks) { return hooks.combine ? hooks.combine(hooks.seed, 2) : -1; }

inline std::string format(const char* pattern, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, pattern);
    std::vsnprintf(text, sizeof text, pattern, arguments);
    va_end(arguments);
    return text;
}

inline double weighted(double weight, int count, ...) {
    va_list arguments;
    va_start(arguments, count);
    double total = 0;
    while (count--) total += va_arg(arguments, double);
    va_end(arguments);
    return weight * total;
}

}  // namespace function_pointers
