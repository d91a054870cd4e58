// Durations, paths, complex numbers and streams.
#pragma once
#include <chrono>
#include <complex>
#include <filesystem>
#include <istream>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace vocabulary {

inline long count_millis(std::chrono::milliseconds time) { return time.count(); }
inline int count_small(std::chrono::duration<short> time) { return time.count(); }
inline std::chrono::hours hours(int count) { return std::chrono::hours(count); }
inline std::chrono::duration<double> half(const std::chrono::duration<double>& time) { return time / 2; }
inline std::chrono::system_clock::time_point next_day(std::chrono::system_clock::time_point time) { return time + std::chrono::hours(24); }

inline std::filesystem::path with_extension(std::filesystem::path path, const std::string& extension) { return path.replace_extension(extension); }
inline std::vector<std::filesystem::path> components(const std::filesystem::path& path) { return {path.begin(), path.end()}; }
inline bool is_absolute(const std::optional<std::filesystem::path>& path) { return path && path->is_absolute(); }

inline std::complex<double> square(const std::complex<double>& z) { return z * z; }
inline std::complex<float> conjugate(std::complex<float> z) { return std::conj(z); }
inline std::vector<std::complex<float>> times_i(std::vector<std::complex<float>> values) {
    for (auto& z : values) z *= std::complex<float>(0, 1);
    return values;
}

inline void write_lines(std::ostream& out, int count) {
    for (int i = 0; i < count; ++i) out << "line " << i << '\n';
}
inline std::ostream& write_hex(std::ostream& out, int value) { return out << std::hex << value; }
inline void trace(std::ostream* out) { *out << "traced" << std::endl; }
inline long sum_numbers(std::istream& in) {
    long total = 0;
    for (long number; in >> number;) total += number;
    return total;
}
inline std::string read_line(std::istream& in) {
    std::string line;
    return std::getline(in, line), line;
}
inline void copy_stream(std::istream& in, std::ostream& out) { out << in.rdbuf(); }

}  // namespace vocabulary
