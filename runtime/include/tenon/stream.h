// C++ streams over Rust's `Read` and `Write`. Only a byte that C++ peeks at, and never takes, is left behind.
#pragma once

#include <istream>
#include <ostream>

#include "wire.h"

namespace tenon {

struct StreamWire {
    std::size_t (*transfer)(StreamWire*, char* data, std::size_t size);
    bool (*flush)(StreamWire*);  // Only a writer has it.
};

class WriteBuffer : public std::streambuf {
    StreamWire* wire_;

    std::streamsize xsputn(const char* data, std::streamsize size) override {
        return size > 0 ? wire_->transfer(wire_, const_cast<char*>(data), size) : 0;
    }
    int_type overflow(int_type next) override {
        if (next == traits_type::eof()) return 0;
        const char byte = traits_type::to_char_type(next);
        return xsputn(&byte, 1) == 1 ? next : traits_type::eof();
    }
    int sync() override { return wire_->flush(wire_) ? 0 : -1; }

public:
    explicit WriteBuffer(StreamWire* wire) : wire_(wire) {}
};

class ReadBuffer : public std::streambuf {
    StreamWire* wire_;
    char last_ = 0;

    int_type underflow() override {
        if (wire_->transfer(wire_, &last_, 1) != 1) return traits_type::eof();
        setg(&last_, &last_, &last_ + 1);
        return traits_type::to_int_type(last_);
    }
    std::streamsize xsgetn(char* data, std::streamsize size) override {
        std::streamsize filled = 0;
        if (size > 0 && gptr() < egptr()) data[filled++] = last_;
        if (filled < size) filled += wire_->transfer(wire_, data + filled, size - filled);
        if (filled > 0) {
            last_ = data[filled - 1];
            setg(&last_, &last_ + 1, &last_ + 1);
        }
        return filled;
    }

public:
    explicit ReadBuffer(StreamWire* wire) : wire_(wire) {}
};

template <class S, class Buffer> struct Stream {
    StreamWire* wire;

    struct Local {
        Buffer buffer;
        S stream;
        explicit Local(StreamWire* wire) : buffer(wire), stream(&buffer) {}
        S& get() { return stream; }
    };
    Local local() const { return Local(wire); }
};

using Writer = Stream<std::ostream, WriteBuffer>;
using Reader = Stream<std::istream, ReadBuffer>;

}  // namespace tenon
