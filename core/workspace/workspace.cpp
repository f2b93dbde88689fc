#include "core/workspace/workspace.h"

#include <algorithm>
#include <ranges>

namespace ringside {
namespace {

bool isBaselineOfSomePane(const Exploration& exploration, const Source& source) {
    return std::ranges::any_of(std::views::values(exploration.paneSources), [&source](const SourceChoices& choices) {
        return std::ranges::any_of(choices, [&source](const SourceChoice& choice) {
            return choice.hasBaseline() && choice.address == addressOf(source);
        });
    });
}

/// Leaves each choice its baseline alone, and returns whether any had more.
bool keepOnlyBaselines(SourceChoices& choices) {
    const SourceChoices before = choices;
    std::erase_if(choices, [](const SourceChoice& choice) { return !choice.hasBaseline(); });
    for (SourceChoice& choice : choices) {
        choice.parts = choice.baselinePart ? std::vector{*choice.baselinePart} : choice.parts;
    }
    return choices != before;
}

} // namespace

void Workspace::replaceBaselines(const std::vector<Source>& others) {
    for (ListedSource& listed : sources) {
        listed.shown = listed.shown && !listed.source.isBaseline;
        listed.source.isBaseline = false;
        listed.baselinePart.reset();
    }
    for (const Source& source : others | std::views::reverse) {
        sources.insert(sources.begin(), {source})->source.isBaseline = true;
    }
    for (SourceChoices& choices : std::views::values(exploration.paneSources)) {
        if (std::ranges::none_of(choices, &SourceChoice::hasBaseline)) {
            continue;
        }
        std::erase_if(choices, [](const SourceChoice& choice) { return choice.isBaseline; });
        for (SourceChoice& choice : choices) {
            choice.baselinePart.reset();
        }
        for (const Source& source : others) {
            choices.push_back({.address = addressOf(source), .isBaseline = true});
        }
    }
}

void Workspace::replaceSources(const std::vector<Source>& others) {
    for (ListedSource& listed : sources) {
        listed.shown = listed.shown && (listed.source.isBaseline || listed.baselinePart);
        listed.parts = listed.baselinePart ? std::vector{*listed.baselinePart} : listed.parts;
    }
    std::erase_if(sources, [this](const ListedSource& listed) {
        return !listed.shown && !isBaselineOfSomePane(exploration, listed.source);
    });
    for (const Source& source : others) {
        sources.push_back({source});
    }
    for (SourceChoices& choices : std::views::values(exploration.paneSources)) {
        if (keepOnlyBaselines(choices)) {
            for (const Source& source : others) {
                choices.push_back({addressOf(source)});
            }
        }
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
