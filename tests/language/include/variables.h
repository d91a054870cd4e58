// Constants and variables, at namespace scope and as static members.
#pragma once
#include <array>
#include <chrono>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace variables {

enum class Level : std::uint8_t { Quiet, Loud = 200 };
enum { kFirstSlot = 3, kLastSlot };
struct Extent {
    int width, height;
};

constexpr int kMaxDepth = 64;
inline constexpr std::int64_t kLowest = std::numeric_limits<std::int64_t>::min();
inline constexpr std::uint64_t kAllBits = ~0ull;
constexpr float kThird = 1.0f / 3;
constexpr double kUnbounded = -std::numeric_limits<double>::infinity();
constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();
constexpr bool kChecked = true;
constexpr Level kDefaultLevel = Level::Loud;
constexpr char kVendor[] = "acme";
constexpr const char* kUnit = "µm";
constexpr std::string_view kMagic{"a\0b", 3};
constexpr Extent kScreen{640, 480};
constexpr int kPrimes[] = {2, 3, 5};
constexpr std::array<short, 2> kRange{-1, 1};
constexpr std::chrono::milliseconds kTimeout{1500};
inline const std::string kGreeting = "hello from a string that is too long to be inline";
extern const int kBuildNumber;

extern int verbosity;
inline std::string log_prefix = "log";
inline std::vector<int> history;
inline Extent window{1, 2};
inline thread_local int last_error = 0;

inline std::string describe() {
    return log_prefix + ":" + std::to_string(verbosity) + ":" + std::to_string(history.size()) + ":" +
           std::to_string(window.width);
}
inline void fail_with(int code) { last_error = code; }

class Pool {
public:
    // Never defined outside the class, so its address cannot be taken.
    static const int kCapacity = 8;
    static constexpr double kLoadFactor = 0.75;
    static int created;
    static inline std::string label = "pool";
    Pool() { ++created; }
    ~Pool() {}
};

}  // namespace variables
