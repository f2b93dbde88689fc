#pragma once

#include "core/views/view.h"
#include "core/workspace/source_tree.h"

namespace ringside {

/// What was selected of one source when a view was put on a board. The view keeps drawing that.
struct SourceChoice {
    bool hasBaseline() const { return isBaseline || baselinePart.has_value(); }
    bool operator==(const SourceChoice&) const = default;

    /// As `addressOf` gives it.
    std::string address;
    std::vector<SourcePart> parts;
    bool isBaseline = false;
    std::optional<SourcePart> baselinePart;
};

using SourceChoices = std::vector<SourceChoice>;

/// The link of the source, or else its path.
const std::string& addressOf(const Source& source);

/// What is selected now, less the sources and parts that the view takes nothing from.
SourceChoices choicesFor(const View& view, const std::vector<ListedSource>& list);

/// What `shownSources` would give if these were selected, and with no choices what it gives now. Throws an Error if one
/// of them is gone, since the rest alone would be another figure.
std::vector<Source> chosenSources(const std::vector<ListedSource>& list, const SourceChoices& choices);

} // namespace ringside
