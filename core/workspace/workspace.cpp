#include "core/workspace/workspace.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {

std::string viewKey(const View& view) {
    return fmt::format("{}/{}", kindName(view.kind.value_or(Kind::Plain)), view.name);
}

ViewSpec Exploration::specOf(const View& view) const {
    const auto changed = views.find(viewKey(view));
    ViewSpec spec = changed == views.end() ? ViewSpec() : changed->second;
    spec.view = view.name;
    spec.kind = view.kind;
    spec.shared = filters;
    spec.excluded = excluded;
    if (const auto slice = slices.find(view.kind.value_or(Kind::Plain)); slice != slices.end()) {
        spec.slice = slice->second;
    }
    // Only there does the selection change what is drawn, and not just what is outlined.
    if (view.name == "parallel" && selection.kind == view.kind) {
        spec.brush = selection.conditions;
    }
    return spec;
}

void Workspace::replaceSources(const std::vector<Source>& others) {
    std::erase_if(sources, [](const Entry& entry) { return !entry.source.isBaseline; });
    for (const Source& source : others) {
        sources.push_back({source});
    }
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
