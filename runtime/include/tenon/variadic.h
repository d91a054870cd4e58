// Calls a C function's `...` with arguments that are only known at run time.
//
// This depends on the target. The System V x86-64 ABI, and AAPCS64 alike, fill integer and
// floating-point registers independently, and spill in order. So one call with sixteen integers
// and then eight doubles serves every mix, as long as no double that is read spills.
#pragma once

#include <cstring>
#include <stdexcept>

#include "wire.h"

namespace tenon {

struct VarArg {
    std::uint64_t bits;
    bool floating;
};

struct VarArgs {
    std::uint64_t i[16] = {};
    double d[8] = {};

    VarArgs(Span arguments, std::size_t named_floats) {
        std::size_t integers = 0, floats = 0;
        for (std::size_t at = 0; at < arguments.size; ++at) {
            const VarArg& argument = static_cast<const VarArg*>(arguments.data)[at];
            if (argument.floating ? floats + named_floats >= 8 : integers == 16) {
                throw std::length_error("a variadic call takes at most 16 integers and pointers, and 8 floating-point values");
            }
            if (argument.floating) std::memcpy(&d[floats++], &argument.bits, sizeof(double));
            else i[integers++] = argument.bits;
        }
    }
};

}  // namespace tenon

#define TENON_SPREAD(v)                                                                                                  \
    v.i[0], v.i[1], v.i[2], v.i[3], v.i[4], v.i[5], v.i[6], v.i[7], v.i[8], v.i[9], v.i[10], v.i[11], v.i[12], v.i[13], \
        v.i[14], v.i[15], v.d[0], v.d[1], v.d[2], v.d[3], v.d[4], v.d[5], v.d[6], v.d[7]
