#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace ringside {

namespace search {

using Bytes = char __attribute__((vector_size(16)));

inline Bytes bytesAt(const char* start) {
    Bytes bytes;
    std::memcpy(&bytes, start, sizeof bytes);
    return bytes;
}

/// Left to itself, GCC spreads the byte by way of the stack, and the processor stalls on reading it back.
inline Bytes repeated(char byte) {
    using Words = std::uint32_t __attribute__((vector_size(sizeof(Bytes))));
    return std::bit_cast<Bytes>(Words{} + static_cast<unsigned char>(byte) * 0x01010101U);
}

/// A bit for each lane in which a comparison held.
template <typename Lanes>
unsigned bitsOf(Lanes lanes) {
#ifdef __SSE2__
    return __builtin_ia32_pmovmskb128(std::bit_cast<Bytes>(lanes));
#else
    unsigned bits = 0;
    for (unsigned lane = 0; lane < sizeof(Bytes); ++lane) {
        bits |= lanes[lane] != 0 ? 1U << lane : 0;
    }
    return bits;
#endif
}

/// The first of those lanes, or 16.
template <typename Lanes>
std::size_t firstSet(Lanes lanes) {
    return std::countr_zero(bitsOf(lanes) | 1U << sizeof(Bytes));
}

} // namespace search

// These look at 16 bytes at a time. On short texts the C library's searches spend longer in setting up.

/// The place of the first of these bytes, or the text's size.
template <typename... Chars>
std::size_t findAnyOf(std::string_view text, Chars... wanted) {
    using namespace search;
    std::size_t at = 0;
    for (; at + sizeof(Bytes) <= text.size(); at += sizeof(Bytes)) {
        const Bytes bytes = bytesAt(&text[at]);
        if (const std::size_t lane = firstSet(((bytes == repeated(wanted)) | ...)); lane < sizeof(Bytes)) {
            return at + lane;
        }
    }
    while (at < text.size() && ((text[at] != wanted) && ...)) {
        ++at;
    }
    return at;
}

/// As `text.find(part)`, which stops wherever the first letter stands. This stops only where the last one fits too.
inline std::size_t findText(std::string_view text, std::string_view part) {
    using namespace search;
    std::size_t at = 0;
    for (; !part.empty() && at + part.size() + sizeof(Bytes) <= text.size(); at += sizeof(Bytes)) {
        const auto endsFit = (bytesAt(&text[at]) == repeated(part.front())) &
                             (bytesAt(&text[at + part.size() - 1]) == repeated(part.back()));
        for (unsigned lanes = bitsOf(endsFit); lanes != 0; lanes &= lanes - 1) {
            if (const std::size_t place = at + std::countr_zero(lanes); text.compare(place, part.size(), part) == 0) {
                return place;
            }
        }
    }
    return text.find(part, at);
}

/// Calls `goOn(place)` at each of these bytes in turn, until it returns false. Where they are frequent, this is several
/// times faster than searching for each. Returns whether the text's end was reached.
template <typename Visit, typename... Chars>
bool forEachOf(std::string_view text, Visit goOn, Chars... wanted) {
    using namespace search;
    std::size_t at = 0;
    for (; at + sizeof(Bytes) <= text.size(); at += sizeof(Bytes)) {
        const Bytes bytes = bytesAt(&text[at]);
        for (unsigned lanes = bitsOf(((bytes == repeated(wanted)) | ...)); lanes != 0; lanes &= lanes - 1) {
            if (!goOn(at + std::countr_zero(lanes))) {
                return false;
            }
        }
    }
    for (; at < text.size(); ++at) {
        if (((text[at] == wanted) || ...) && !goOn(at)) {
            return false;
        }
    }
    return true;
}

} // namespace ringside
