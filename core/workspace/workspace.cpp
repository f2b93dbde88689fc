#include "core/workspace/workspace.h"

#include "core/base/numbers.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {

std::string viewKey(const View& view) {
    return fmt::format("{}/{}{}", kindName(view.kind.value_or(Kind::Plain)), view.name,
                       view.number == 0 ? "" : fmt::format("#{}", view.number));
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

    if (view.takesBrush && selection.kind == view.kind) {
        spec.brush = selection.conditions;
    }
    return spec;
}

std::optional<View> viewOfKey(std::string_view key) {
    const std::size_t slash = key.find('/');
    const std::size_t hash = std::min(key.find('#'), key.size());
    const double number = hash == key.size() ? 0 : parseNumber(key.substr(hash + 1));
    for (View view : slash < hash && number >= 0 && number < 1e6 ? allViews() : std::vector<View>()) {
        if (view.name != key.substr(slash + 1, hash - slash - 1) || (view.kind && number > 0)) {
            continue;
        }
        view.kind = view.kind ? view.kind : kindNamed(key.substr(0, slash));
        view.number = static_cast<std::size_t>(number);
        if (viewKey(view) == key) {
            return view;
        }
    }
    return std::nullopt;
}

std::vector<View> Exploration::openViews(const Datasets& datasets) const {
    std::vector<View> open;
    for (View view : allViews()) {
        // A view of any kind has a tab by itself only where no other view fits.
        view.kind = view.kind.value_or(Kind::Plain);
        if (view.draw != nullptr && applies(view, datasetsFor(view, datasets))) {
            open.push_back(std::move(view));
        }
    }
    const auto usual = std::ssize(open);
    for (const auto& [key, spec] : views) {
        if (const std::optional<View> view = viewOfKey(key); view && view->number > 0 && applies(*view, datasets)) {
            open.push_back(*view);
        }
    }
    std::stable_sort(open.begin() + usual, open.end(),
                     [](const View& one, const View& other) { return one.number < other.number; });
    return open;
}

std::string Exploration::addChart(Kind kind) {
    View chart = viewOffering(Action::OpenAnother);
    chart.kind = kind;
    chart.number = 2;
    for (const auto& [key, spec] : views) {
        if (const std::optional<View> view = viewOfKey(key)) {
            chart.number = std::max(chart.number, view->number + 1);
        }
    }
    views[viewKey(chart)].set(tableOption().key, tables::rows);
    return viewKey(chart);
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
