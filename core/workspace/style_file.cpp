// A style as JSON. docs/editing.md has the format.

#include "core/base/error.h"
#include "core/workspace/stored_document.h"
#include "core/workspace/workspace.h"

namespace ringside {

void saveStyle(const Style& style, const std::string& path) {
    saveDocument({{"format", "ringside-style"}, {"format_version", 1}, {"style", storedEdits({.style = style})}}, path);
}

Style loadStyle(const std::string& path) {
    Style style;
    try {
        loadDocument(path, "style", 1,
                     [&style](const Document& document) { style = editsFrom(document.at("style")).style; });
    } catch (const Error& error) {
        throw Error("{}: {}", path, error.what());
    }
    return style;
}

} // namespace ringside
