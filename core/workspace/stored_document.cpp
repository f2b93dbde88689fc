#include "core/workspace/stored_document.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/format_version.h"
#include "core/io/text/text_stream.h"

namespace ringside {

Document storedEdits(const Edits& edits) {
    Document stored = Document::object();
    for (const auto& [key, value] : edits.settings()) {
        stored[key].push_back(value);
    }
    return stored;
}

Edits editsFrom(const Document& stored) {
    Edits edits;
    for (const auto& setting : stored.items()) {
        for (const Document& value : setting.value()) {
            edits.set(setting.key(), value.get<std::string>());
        }
    }
    return edits;
}

void saveDocument(const Document& document, const std::string& path) {
    try {
        replaceFile(path, document.dump(2) + "\n");
    } catch (const Document::exception&) {
        throw Error("{}: cannot write: a path or a name is not UTF-8", path);
    }
}

void loadDocument(const std::string& path, const std::string& noun, int newestVersion,
                  const std::function<void(const Document&)>& take) {
    constexpr std::size_t largestBytes = std::size_t{64} << 20U;
    constexpr int deepestNesting = 16;
    const auto limitDepth = [&noun](int depth, Document::parse_event_t /*event*/, Document& /*value*/) {
        return depth <= deepestNesting ? true : throw Error("not a Ringside {}", noun);
    };
    try {
        const Document document =
            Document::parse(readWholeText(Input(fileOnDisk(path), {}, {}), largestBytes), limitDepth);
        if (!document.is_object() || document.value("format", "") != "ringside-" + noun) {
            throw Error("not a Ringside {}", noun);
        }
        refuseIfNewer(noun, document.at("format_version"), newestVersion);
        take(document);
    } catch (const Document::exception& error) {
        const std::string_view cause = error.what();
        throw Error("the {} is damaged:{}", noun,
                    cause.substr(0, cause.find("; last read")).substr(cause.find(']') + 1));
    }
}

} // namespace ringside
