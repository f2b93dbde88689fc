#include "core/formats/overrides.h"

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/catalog/collectives.h"
#include "core/formats/formats.h"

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
    if (isOneOf(name, Spellings{"gpus", "ranks", "dp", "tp", "pp", "seq_len"})) {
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
    if (name == "running_totals") {
        return choice({"subtract", "keep"});
    }
    if (name == "format") {
        return choice(formatNames());
    }
    if (name == "collective") {
        return canonicalCollective(text);
    }
    if (isOneOf(name, Spellings{"strategy", "series", "model", "device", "comm_kernel", "part"})) {
        return text;
    }
    throw Error("{} cannot be set; these can: gpus, ranks, dp, tp, pp, seq_len, collective, strategy, series, model, "
                "device, time_unit, decimal, "
                "running_totals, comm_kernel, format, part",
                excerpt(name));
}

/// With the value as it was typed.
Override takeApart(std::string_view text, std::string_view examples) {
    // Globs may hold '=' and values ':', so the glob ends at the last ':' before the last '='.
    const std::size_t lastEquals = text.rfind('=');
    const std::size_t colon = text.rfind(':', lastEquals);
    const std::string_view fact = text.substr(colon + 1);
    const std::size_t equals = fact.find('=');
    if (equals == std::string_view::npos || trim(fact.substr(equals + 1)).empty()) {
        throw Error("{} sets nothing; write it like {}", excerpt(text), examples);
    }
    return {std::string(colon == std::string_view::npos ? "" : text.substr(0, colon)),
            std::string(trim(fact.substr(0, equals))), trim(fact.substr(equals + 1))};
}

/// `rule` is NAME for every model, or PATTERN->NAME for those that match.
void renameModels(const std::string& rule, Dataset& dataset) {
    const std::size_t arrow = rule.find("->");
    const std::string pattern(arrow == std::string::npos ? "*" : trim(std::string_view(rule).substr(0, arrow)));
    const Value name = trim(std::string_view(rule).substr(arrow == std::string::npos ? 0 : arrow + 2));
    Table& runs = dataset.table;
    const Column stated = runs.has("model") ? runs["model"] : Column::constant({}, runs.rowCount());
    // As a setting of its own, the old name still keeps apart the runs that nothing else does.
    if (!runs.has("file_model")) {
        runs.set("file_model", stated);
    }
    runs.set("model", computeColumn(runs.rowCount(), [&](Row row) {
                 return fnmatch(pattern.c_str(), stated.at(row).toString().c_str(), FNM_CASEFOLD) == 0 ? name
                                                                                                       : stated.at(row);
             }));
}

/// A count that is meant for one file also reaches those opened beside it, unless it has a glob.
void warnOfOtherRanks(const Value& ranks, Dataset& dataset) {
    for (const Value& stated : dataset.table["ranks"].distinct(dataset.table.allRows())) {
        if (stated != ranks) {
            dataset.problems.warn(
                fmt::format("ranks is set to {} where the file says {}", ranks.toString(), stated.toString()));
        }
    }
}

} // namespace

Override parseOverride(std::string_view text) {
    Override fact = takeApart(text, "'gpus=8' or '*disagg*:gpus=4'");
    fact.value = checkedValue(fact.name, fact.value.text());
    return fact;
}

Override parseKindOverride(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    return {std::string(colon == std::string_view::npos ? "" : text.substr(0, colon)), "kind",
            kindName(kindNamed(text.substr(colon + 1)))};
}

Override parseMappingOverride(std::string_view text) {
    Override fact = takeApart(text, "'time_ms=Latency'");
    fact.name = Override::mapping(fact.name, {}).name;
    return fact;
}

Override storedOverride(std::string glob, std::string name, std::string_view value) {
    Override fact{std::move(glob), std::move(name), value};
    if (fact.name == "kind") {
        fact.value = kindName(kindNamed(value));
    } else if (fact.mappedColumn().empty() && !value.empty()) {
        fact.value = checkedValue(fact.name, value);
    }
    return fact;
}

void applyOverrides(const Overrides& overrides, Dataset& dataset) {
    const bool takesTimeUnit =
        dataset.kind == Kind::Sweep &&
        !isOneOf(dataset.format, Spellings{"mapped table", ownRunFormat, "Ringside's export of rows"});
    if (!takesTimeUnit && overriddenValue(overrides, dataset.path, "time_unit").known()) {
        dataset.problems.warn("time_unit is not set, because this format fixes its own unit");
    }
    for (const Override& fact : overrides) {
        const Value value = isOneOf(fact.name, canonicalColumns(dataset.kind)) && fact.appliesTo(dataset.path)
                                ? overriddenValue(overrides, dataset.path, fact.name)
                                : Value();
        // Such a log gives each call its own group size, so its reader takes this one only for the rest.
        if (!value.known() || (fact.name == "ranks" && dataset.table.has("job_path"))) {
            continue;
        }
        if (fact.name == "model") {
            renameModels(fact.value.text(), dataset);
            continue;
        }
        if (fact.name == "ranks" && dataset.table.has("ranks")) {
            warnOfOtherRanks(value, dataset);
        }
        dataset.table.fill(fact.name, value);
        if (const std::string origin = fact.name + "_from"; dataset.table.has(origin)) {
            dataset.table.fill(origin, "user");
        }
    }
}

} // namespace ringside
