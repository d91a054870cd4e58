// `count.rs`, in C++.
#pragma once
#include <cstdio>

extern "C" __attribute__((noipa)) void bench_mark() { asm volatile(""); }

template <class Work> void count(const char* name, long length, Work work) {
    std::printf("%ld %s\n", length, name);
    for (long left : {length, length, 2 * length}) {
        asm volatile("" : "+r"(left));
        for (; left > 0; --left) {
            const auto result = work();
            asm volatile("" : : "r"(&result) : "memory");
        }
        bench_mark();
    }
}
