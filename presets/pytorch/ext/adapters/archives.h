// PyTorch ends the process if a stream fails in the middle of an archive. So it writes to memory first.
#pragma once

#include <sstream>

namespace adapters::detail {

template <class Save> void write_whole(std::ostream& stream, Save save) {
    std::stringbuf archive;
    std::streambuf* const destination = stream.rdbuf(&archive);
    try {
        save();
    } catch (...) {
        stream.rdbuf(destination);
        throw;
    }
    stream.rdbuf(destination);
    stream << archive.view();
}

}  // namespace adapters::detail
