// PyTorch's C++ prints every element of a tensor, as a real number of a few digits. A large one gets a summary, as in
// Python, and complex numbers and large integers are printed whole.
#pragma once

#include <ATen/ATen.h>

#include <ostream>

namespace adapters::detail {

constexpr std::int64_t most_printed = 1000, edge_items = 3;
constexpr double least_rounded = 1e8;

inline bool needs_own_printing(const at::Tensor& tensor) {
    if (!tensor.defined() || tensor.is_nested() || tensor.is_meta() || tensor.numel() == 0) return false;
    if (tensor.numel() > most_printed || tensor.is_complex()) return true;
    const bool is_integer = tensor.layout() == at::kStrided && at::isIntegralType(tensor.scalar_type(), /*includeBool=*/false);
    return is_integer && tensor.to(at::kDouble).abs().max().item<double>() >= least_rounded;
}

// It gives up at `most_printed`, which the edges of many dimensions may pass.
inline void print_edges(std::ostream& out, const at::Tensor& part, bool is_whole, std::size_t depth, std::int64_t& printed) {
    if (part.dim() == 0) {
        ++printed;
        out << (part.layout() == at::kStrided ? part : part.to_dense()).item();
        return;
    }
    const std::string gap = part.dim() == 1 ? ", " : ",\n" + std::string(depth + 1, ' ');
    const std::int64_t size = part.size(0);
    out << '[';
    for (std::int64_t at = 0; at < size; ++at) {
        if (at > 0) out << gap;
        if (printed >= most_printed) {
            out << "...";
            break;
        }
        if (!is_whole && at == edge_items && size > 2 * edge_items) out << "..." << gap, at = size - edge_items;
        print_edges(out, part.select(0, at), is_whole, depth + 1, printed);
    }
    out << ']';
}

inline std::ostream& print_summary(std::ostream& out, const at::Tensor& tensor) {
    std::int64_t printed = 0;
    print_edges(out, tensor.detach(), tensor.numel() <= most_printed, 0, printed);
    out << "\n[ " << tensor.toString() << '{';
    for (std::int64_t at = 0; at < tensor.dim(); ++at) out << (at ? "," : "") << tensor.size(at);
    return out << "} ]";
}

}  // namespace adapters::detail
