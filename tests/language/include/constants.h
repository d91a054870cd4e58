// Constants whose first reading would be wrong.
#pragma once

#define CONSTANTS_LIST 1, 2, 3
#define CONSTANTS_ITEM 1,
#define CONSTANTS_WHERE __PRETTY_FUNCTION__

#define CONSTANTS_JOIN(a, b) a##b
#define CONSTANTS_OPEN_V1 namespace v1 {
#define CONSTANTS_OPENER CONSTANTS_JOIN(CONSTANTS_OPEN_, V1)
#define CONSTANTS_SIZE 5

#define CONSTANTS_TWO struct { char small; } first; struct { double large; } second;

namespace constants {

constexpr char kTable[3] = {1, 2, 0};

struct Both { CONSTANTS_TWO };
inline double large_of(Both both) { return both.second.large; }

}  // namespace constants

#ifdef __clang__
#define CONSTANTS_COMPILER "clang"
namespace constants { constexpr int kCompiler = 1; enum class Compiler { This = 1 }; }
#else
#define CONSTANTS_COMPILER "another"
namespace constants { constexpr int kCompiler = 2; enum class Compiler { This = 2 }; }
#endif
