#pragma once
#include <vector>

namespace stats {

constexpr int kVersion = 1;

/// The middle value. Throws if there are none.
double median(std::vector<double> values);

}  // namespace stats
