#include "core/views/view_spec.h"

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/views/option.h"

#include <algorithm>

namespace ringside {
namespace {

Viewport parseViewport(std::string_view text) {
    std::vector<double> edges;
    for (const std::string& edge : split(text, ',')) {
        edges.push_back(parseNumber(edge));
    }
    if (edges.size() == 4 && edges[0] < edges[1] && edges[2] < edges[3]) {
        return {{edges[0], edges[1]}, {edges[2], edges[3]}};
    }
    throw Error("a zoom is X0,X1,Y0,Y1 with X0 < X1 and Y0 < Y1, not {}", excerpt(text));
}

} // namespace

void ViewSpec::setOption(std::string_view keyAndValue) {
    const std::string_view key = keyAndValue.substr(0, keyAndValue.find('='));
    const std::string_view value = keyAndValue.substr(std::min(key.size() + 1, keyAndValue.size()));
    const double panel = key.starts_with("zoom") ? parseNumber(key.substr(4)) : unknown;
    if (key == "zoom") {
        zoom[everyPanel] = parseViewport(value);
    } else if (panel >= 1 && panel < 1e6) {
        zoom[static_cast<std::size_t>(panel)] = parseViewport(value);
    } else {
        checkOption(key, value);
        options[std::string(key)] = value;
    }
}

void ViewSpec::set(std::string_view key, std::string_view value) {
    if (key == "x" || key == "y") {
        (key == "x" ? x : y) = value;
    } else if (key == "by") {
        by = unionOf({}, without(split(value, ','), {""}));
    } else if (key == "stat") {
        stat = value.empty() ? "avg" : value;
    } else if (value.empty()) {
        options.erase(std::string(key));

    } else {
        setOption(fmt::format("{}={}", key, value));
    }
}

std::map<std::string, std::string> ViewSpec::settings() const {
    std::map<std::string, std::string> all(options.begin(), options.end());
    all.insert({{"x", x}, {"y", y}, {"by", join(by, ",")}, {"stat", stat == "avg" ? "" : stat}});

    for (const auto& [panel, shown] : zoom) {
        all[panel == everyPanel ? "zoom" : fmt::format("zoom{}", panel)] =
            fmt::format("{},{},{},{}", shown.x.low, shown.x.high, shown.y.low, shown.y.high);
    }
    std::erase_if(all, [](const auto& setting) { return setting.second.empty(); });
    return all;
}

std::string ViewSpec::option(std::string_view key) const {
    const auto found = options.find(key);
    return found == options.end() ? "" : found->second;
}

ViewSpec overlaid(ViewSpec base, const ViewSpec& top) {
    for (const auto list : {&ViewSpec::where, &ViewSpec::shared, &ViewSpec::brush}) {
        std::ranges::copy(top.*list, std::back_inserter(base.*list));
    }
    std::ranges::copy(top.excluded, std::back_inserter(base.excluded));
    for (const Filter& filter : top.slice) {
        std::erase_if(base.slice, [&filter](const Filter& old) { return old.column == filter.column; });
        base.slice.push_back(filter);
    }
    for (const auto& [key, value] : top.settings()) {
        base.set(key, value);
    }
    base.edits = overlaid(std::move(base.edits), top.edits);
    return base;
}

} // namespace ringside
