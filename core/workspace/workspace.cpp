#include "core/workspace/workspace.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {

void Workspace::replaceSources(const std::vector<Source>& others) {
    std::erase_if(sources,
                  [](const ListedSource& listed) { return !listed.source.isBaseline && !listed.baselinePart; });
    for (ListedSource& listed : sources) {
        listed.parts = listed.baselinePart ? std::vector{*listed.baselinePart} : listed.parts;
    }
    for (const Source& source : others) {
        sources.push_back({source});
    }
    exploration.paneSources.clear();
    const auto namesFile = [](const Filter& filter) {
        return filter.column == "source" || filter.column == "job_path";
    };
    std::erase_if(exploration.filters, namesFile);
    std::erase_if(exploration.excluded,
                  [&](const auto& conditions) { return std::ranges::any_of(conditions, namesFile); });
    if (std::ranges::any_of(exploration.selection.conditions, namesFile)) {
        exploration.selection = {};
    }
}

} // namespace ringside
