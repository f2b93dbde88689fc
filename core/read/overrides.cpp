#include "core/read/overrides.h"

#include "core/data/error.h"
#include "core/data/numbers.h"
#include "core/data/vocabulary.h"

#include <fnmatch.h>

namespace ringside {
namespace {

Value checkedValue(const std::string& name, std::string_view text) {
    const auto choice = [&](const Names& choices) {
        if (!isOneOf(text, choices)) {
            throw Error("{} must be one of {}, not {}", name, join(choices, ", "), excerpt(text));
        }
        return Value(text);
    };
    if (name == "gpus" || name == "ranks") {
        const double count = parseNumber(text);
        if (count >= 1 && count == std::floor(count)) {
            return count;
        }
        throw Error("{} must be a whole number from 1, not {}", name, excerpt(text));
    }
    if (name == "time_unit") {
        return choice({"ns", "us", "ms", "s"});
    }
    if (name == "decimal") {
        return choice({"point", "comma"});
    }
    if (name == "collective") {
        return canonicalCollective(text);
    }
    if (isOneOf(name, Spellings{"strategy", "series", "device"})) {
        return text;
    }
    throw Error("{} cannot be set; these can: gpus, ranks, collective, strategy, series, device, time_unit, decimal",
                excerpt(name));
}

} // namespace

Override Override::parse(std::string_view text) {
    // Globs may hold '=' and values ':', so the glob ends at the last ':' before the last '='.
    const std::size_t lastEquals = text.rfind('=');
    const std::size_t colon = text.rfind(':', lastEquals);
    const std::string_view fact = text.substr(colon + 1);
    const std::size_t equals = fact.find('=');
    if (equals == std::string_view::npos || trim(fact.substr(equals + 1)).empty()) {
        throw Error("{} sets nothing; write it like 'gpus=8' or '*disagg*:gpus=4'", excerpt(text));
    }
    const std::string name(trim(fact.substr(0, equals)));
    return {std::string(colon == std::string_view::npos ? "" : text.substr(0, colon)), name,
            checkedValue(name, trim(fact.substr(equals + 1)))};
}

bool Override::appliesTo(const std::string& path) const {
    const std::string pattern = glob.ends_with('/') ? glob.substr(0, glob.size() - 1) : glob;
    return glob.empty() || fnmatch(pattern.c_str(), path.c_str(), FNM_LEADING_DIR) == 0 ||
           fnmatch(("*/" + pattern).c_str(), path.c_str(), FNM_LEADING_DIR) == 0;
}

Value overriddenValue(const Overrides& overrides, const std::string& path, std::string_view name) {
    Value value;
    for (const Override& fact : overrides) {
        if (fact.name == name && fact.appliesTo(path)) {
            value = fact.value;
        }
    }
    return value;
}

void applyOverrides(const Overrides& overrides, Dataset& dataset) {
    if (dataset.kind != Kind::Sweep && overriddenValue(overrides, dataset.path, "time_unit").known()) {
        dataset.problems.warn("time_unit is not set, because this format fixes its own unit");
    }
    for (const Override& fact : overrides) {
        if (!fact.appliesTo(dataset.path) || !isOneOf(fact.name, canonicalColumns(dataset.kind))) {
            continue;
        }
        dataset.table.fill(fact.name, fact.value);
        if (const std::string origin = fact.name + "_from"; dataset.table.has(origin)) {
            dataset.table.fill(origin, "user");
        }
    }
}

} // namespace ringside
