#include <variables.h>

namespace variables {
const int kBuildNumber = 1234;
int verbosity = 2;
int Pool::created = 0;
}  // namespace variables
