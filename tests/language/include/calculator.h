// A C-style library, for the second preset.
#pragma once
#include <stdexcept>

#define CALC_VERSION 3

namespace calc {

enum calcResult { CALC_SUCCESS = 0, CALC_ERROR_DIVIDE = 7 };
constexpr int maxDigits = 12;

inline const char* calcGetErrorName(calcResult result) { return result ? "division by zero" : "success"; }
inline calcResult calcDivide(int* quotientOut, int a, int b) { return b ? (*quotientOut = a / b, CALC_SUCCESS) : CALC_ERROR_DIVIDE; }
inline int calcFactorial(int n) { return n < 0 ? throw std::domain_error("negative") : n ? n * calcFactorial(n - 1) : 1; }

class RunningTotal {
public:
    virtual ~RunningTotal() = default;
    void AddValue(int value) { total_ += value; }
    int GetTotal() const { return total_; }

private:
    int total_ = 0;
};

}  // namespace calc
