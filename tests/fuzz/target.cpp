// The libFuzzer target of the reader that RINGSIDE_FUZZ_FORMAT names.

#include "tests/fuzz/exercise.h"

#include <cstdint>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const char* const format = std::getenv("RINGSIDE_FUZZ_FORMAT");
    ringside::exerciseReader(format ? format : "any", std::string(bytes, bytes + size));
    return 0;
}
