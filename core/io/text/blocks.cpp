#include "core/io/text/blocks.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/units.h"
#include "core/io/text/text_stream.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

namespace ringside {
namespace {

constexpr std::size_t blockBytes = std::size_t{1} << 20U;
constexpr std::size_t longestRecordBytes = 64 * blockBytes;
/// More threads than this only wait for the disk, each holding a block.
constexpr std::size_t mostThreads = 16;

std::size_t countLineEnds(std::string_view text) {
    // In pieces whose count fits a byte, which the compiler then adds 16 at a time.
    constexpr std::size_t pieceBytes = 240;
    std::size_t count = 0;
    for (std::size_t at = 0; at < text.size(); at += pieceBytes) {
        std::uint8_t inPiece = 0;
        for (const char c : text.substr(at, pieceBytes)) {
            inPiece = static_cast<std::uint8_t>(inPiece + (c == '\n' ? 1 : 0));
        }
        count += inPiece;
    }
    return count;
}

/// Hands out a file's blocks in order, to any thread.
class BlockSource {
public:
    BlockSource(const Input& input, RecordsLength recordsLength)
        : m_stream(input), m_recordsLength(std::move(recordsLength)), m_onBlock(input.onBlock) {}

    std::optional<TextBlock> next() {
        const std::scoped_lock lock(m_mutex);
        TextBlock block{std::exchange(m_unfinished, {}), m_nextLine};
        while (m_more) {
            if (block.text.size() > longestRecordBytes) {
                throw Error("line {} is over the limit of {}", m_nextLine, formatBytes(longestRecordBytes));
            }
            m_more = m_stream.read(block.text, blockBytes);
            if (const std::size_t length = m_more ? m_recordsLength(block.text) : 0; length > 0) {
                m_unfinished = block.text.substr(length);
                block.text.resize(length);
                break;
            }
        }
        m_nextLine += countLineEnds(block.text);
        if (m_onBlock) {
            m_onBlock(block.text.size());
        }
        return block.text.empty() ? std::nullopt : std::optional(std::move(block));
    }

private:
    std::mutex m_mutex;
    TextStream m_stream;
    RecordsLength m_recordsLength;
    std::function<void(std::size_t)> m_onBlock;
    std::string m_unfinished;
    std::size_t m_nextLine = 1;
    bool m_more = true;
};

Parsed joinInOrder(const std::map<std::size_t, Parsed>& byFirstLine) {
    Parsed whole;
    std::vector<Table> tables;
    std::size_t rowsBefore = 0;
    for (const auto& [line, part] : byFirstLine) {
        for (Marker marker : part.markers) {
            marker.rowsBefore += rowsBefore;
            whole.markers.push_back(marker);
        }
        whole.problems.append(part.problems);
        rowsBefore += tables.emplace_back(part.table).rowCount();
    }
    whole.table = Table::concat(tables);
    return whole;
}

} // namespace

std::size_t wholeLinesLength(std::string_view text) {
    return text.rfind('\n') + 1;
}

Parsed parseInBlocks(const Input& input, const RecordsLength& recordsLength,
                     const std::function<Parsed(const TextBlock&)>& parse) {
    BlockSource source(input, recordsLength);
    std::mutex mutex;
    std::map<std::size_t, Parsed> byFirstLine;
    constexpr std::size_t usualCompression = 10;
    const std::size_t likelyBytes = input.file.size * (input.file.packing().empty() ? 1 : usualCompression);
    repeatInParallel(std::min(mostThreads, likelyBytes / blockBytes), [&] {
        throwIfStopped(input.stop);
        std::optional<TextBlock> block = source.next();
        if (!block) {
            return false;
        }
        tidyText(block->text);
        Parsed part = parse(*block);
        const std::scoped_lock lock(mutex);
        byFirstLine.emplace(block->firstLine, std::move(part));
        return true;
    });
    return joinInOrder(byFirstLine);
}

void forEachBlock(const Input& input, const std::function<void(const TextBlock&)>& visit) {
    BlockSource source(input, wholeLinesLength);
    while (std::optional<TextBlock> block = source.next()) {
        throwIfStopped(input.stop);
        tidyText(block->text);
        visit(*block);
    }
}

std::vector<bool> findInFile(const Input& input, std::span<const std::string_view> texts, std::size_t decisive) {
    constexpr std::size_t leastBlocksSearched = 8;
    std::vector<bool> found(texts.size());
    bool decided = false;
    const auto search = [&](std::string& window) {
        makeSpacesPlain(window);
        std::vector<std::uint8_t> isInWindow(texts.size());
        forEachInParallel(
            texts.size(),
            [&](std::size_t at) { isInWindow[at] = !found[at] && containsInLongText(window, texts[at]) ? 1 : 0; },
            window.size() < blockBytes ? 1 : mostThreads);
        for (std::size_t at = 0; at < texts.size(); ++at) {
            found[at] = found[at] || isInWindow[at] != 0;
            decided = decided || (found[at] && at < decisive);
        }
    };
    std::string window = input.head;
    search(window);
    if (input.headIsWhole) {
        return found;
    }
    const std::size_t overlap = std::ranges::max(texts, {}, &std::string_view::size).size();
    TextStream stream(input);
    window.clear();
    bool more = true;
    for (std::size_t block = 0; more && (!decided || block < leastBlocksSearched); ++block) {
        throwIfStopped(input.stop);
        window.erase(0, window.size() - std::min(window.size(), overlap));
        more = stream.read(window, blockBytes);
        search(window);
    }
    return found;
}

} // namespace ringside
