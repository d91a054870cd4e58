// A record reader or writer ends the process if zlib or snappy refuses its options.
#pragma once

#include <xla/tsl/lib/io/record_reader.h>
#include <xla/tsl/lib/io/record_writer.h>

namespace adapters::detail {

inline bool is_within(int64_t value, int64_t least, int64_t most) { return least <= value && value <= most; }

template <class Options>
bool has_buffers(const Options& options) {
    return is_within(options.input_buffer_size, 16, 1 << 30) && is_within(options.output_buffer_size, 16, 1 << 30);
}

// The window's bits are negative for a raw stream, and have 16 added for gzip.
inline bool zlib_accepts(const tsl::io::ZlibCompressionOptions& zlib) {
    const int bits = zlib.window_bits;
    return has_buffers(zlib) && (is_within(std::abs(bits), 9, 15) || is_within(bits, 25, 31)) && zlib.compression_method == 8 &&
           is_within(zlib.compression_level, -1, 9) && is_within(zlib.mem_level, 1, 9) && is_within(zlib.compression_strategy, 0, 4) &&
           is_within(zlib.flush_mode, 0, 5);
}

template <class Options>
bool can_compress(const Options& options) {
    if (options.compression_type == Options::ZLIB_COMPRESSION) return zlib_accepts(options.zlib_options);
    if (options.compression_type == Options::SNAPPY_COMPRESSION) return has_buffers(options.snappy_options);
    return options.compression_type == Options::NONE;
}

}  // namespace adapters::detail
