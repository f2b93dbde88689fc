#pragma once

#include "core/io/input.h"

namespace ringside {

/// Whole records of a file, as UTF-8.
struct TextBlock {
    std::string text;
    std::size_t firstLine = 1;
};

/// A place between rows that means something to a reader, such as the end of an iteration.
struct Marker {
    std::size_t rowsBefore = 0;
    std::uint8_t meaning = 0;
    double value = unknown;
};

/// What a reader makes of one block, or of all of them in file order.
struct Parsed {
    Table table;
    std::vector<Marker> markers;
    Problems problems;
};

/// How many leading bytes of some text are whole records.
using RecordsLength = std::function<std::size_t(std::string_view)>;
std::size_t wholeLinesLength(std::string_view text);

/// Parses a file of any size in bounded blocks, on all cores: `parse` must be safe to call from several threads.
Parsed parseInBlocks(const Input& input, const RecordsLength& recordsLength,
                     const std::function<Parsed(const TextBlock&)>& parse);

/// Calls `visit(line, number)` for each line, without its line end.
template <typename Visit>
void forEachLine(const TextBlock& block, Visit visit) {
    std::size_t number = block.firstLine;
    for (std::string_view rest = block.text; !rest.empty(); ++number) {
        const std::size_t end = rest.find('\n');
        visit(rest.substr(0, end), number);
        rest.remove_prefix(end == std::string_view::npos ? rest.size() : end + 1);
    }
}

/// In file order and on this thread. Blocks end with whole lines.
void forEachBlock(const Input& input, const std::function<void(const TextBlock&)>& visit);

/// Which of `texts` the file has. Once it shows one of the first `decisive`, only its first few MiB are searched.
std::vector<bool> findInFile(const Input& input, std::span<const std::string_view> texts, std::size_t decisive);

} // namespace ringside
