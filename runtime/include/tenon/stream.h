// C++ streams over Rust's `BufRead` and `Write`.
#pragma once

#include <istream>
#include <ostream>

#include "wire.h"

namespace tenon {

struct WriterWire {
    // Gives how many bytes it wrote.
    std::size_t (*write)(WriterWire*, const char* data, std::size_t size);
    bool (*flush)(WriterWire*);
};

struct ReaderWire {
    // Gives the bytes that the reader has ready, which are none at its end.
    Span (*fill)(ReaderWire*);
    void (*consume)(ReaderWire*, std::size_t count);
};

class WriteBuffer : public std::streambuf {
    WriterWire* wire_;

    std::streamsize xsputn(const char* data, std::streamsize size) override { return size > 0 ? wire_->write(wire_, data, size) : 0; }
    int_type overflow(int_type next) override {
        if (next == traits_type::eof()) return 0;
        const char byte = traits_type::to_char_type(next);
        return xsputn(&byte, 1) == 1 ? next : traits_type::eof();
    }
    int sync() override { return wire_->flush(wire_) ? 0 : -1; }

public:
    explicit WriteBuffer(WriterWire* wire) : wire_(wire) {}
};

// Reads in the reader's own buffer, and consumes only what C++ takes. A byte that `>>` looks at stays.
class ReadBuffer : public std::streambuf {
    ReaderWire* wire_;

    void consume_taken() {
        if (gptr() != eback()) wire_->consume(wire_, gptr() - eback());
    }
    int_type underflow() override {
        consume_taken();
        const Span ready = wire_->fill(wire_);
        char* first = static_cast<char*>(ready.data);
        setg(first, first, first + ready.size);
        return ready.size ? traits_type::to_int_type(*first) : traits_type::eof();
    }

public:
    explicit ReadBuffer(ReaderWire* wire) : wire_(wire) {}
    ~ReadBuffer() override { consume_taken(); }
};

template <class S, class Buffer, class Wire> struct Stream {
    Wire* wire;

    struct Local {
        Buffer buffer;
        S stream;
        explicit Local(Wire* wire) : buffer(wire), stream(&buffer) {}
        S& get() { return stream; }
    };
    Local local() const { return Local(wire); }
};

using Writer = Stream<std::ostream, WriteBuffer, WriterWire>;
using Reader = Stream<std::istream, ReadBuffer, ReaderWire>;

}  // namespace tenon
