#include "core/views/common/pooling.h"

#include "core/views/view.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <regex>

namespace ringside {

namespace {

/// Such as "2026-03-01", "20260301-0900" or "09:00:12".
bool looksLikeMoment(const Value& cell) {
    static const std::regex moment(
        R"(^(20\d\d[-/.]?[01]\d[-/.]?[0-3]\d([T_ -]\d.*)?|\d\d?[/.]\d\d?[/.]20\d\d.*|\d\d?:\d\d(:\d\d.*)?)$)");
    constexpr std::size_t longest = 40;
    constexpr double epochSecondsIn2001 = 1e9;
    constexpr double epochSecondsIn2033 = 2e9;
    const bool isEpoch =
        cell.isLongInteger() || (cell.number() > epochSecondsIn2001 && cell.number() < epochSecondsIn2033 &&
                                 std::fmod(cell.number(), 1024) != 0);
    return isEpoch || (cell.isText() && cell.text().size() <= longest && std::regex_match(cell.text(), moment));
}

/// Flags and variables have spaces too, and are no prose.
bool isProse(const Value& cell) {
    constexpr std::ptrdiff_t fewestSpaces = 3;
    const std::string& text = cell.text();
    const bool isOfSettings = contains(text, "=") || contains(text, "--");
    return !isOfSettings && std::ranges::count(text, ' ') >= fewestSpaces &&
           std::ranges::count(wordsIn(text), false,
                              [](const std::string& word) { return std::ranges::any_of(word, isDigit); }) >
               fewestSpaces &&
           lowerCase(text.substr(1)) == text.substr(1);
}

/// Results that no unit gives away.
bool namesReading(const std::string& column) {
    return hasAny(wordsIn(column), {"status", "error", "errors", "wrong", "bw", "algbw", "busbw", "temp", "temperature",
                                    "p50", "p90", "p95", "p99", "stddev", "stdev", "acceptance", "elapsed"});
}

/// Lower for a setting that names runs better. One with many values is more likely to follow from one with few than the
/// other way round, but a heading is the user's own name, and the number of a table the last resort.
std::size_t rankOfName(const std::string& column, std::size_t values) {
    if (column == "table") {
        return SIZE_MAX;
    }
    return column == "heading" ? 0 : values;
}

/// For each group, whether its rows differ in the column.
std::vector<bool> differsWithin(const Column& cells, const Groups& groups) {
    std::vector<bool> differs(groups.size());
    for (std::size_t group = 0; group < groups.size() && !cells.isConstant(); ++group) {
        const RowSpan rows = groups[group];
        const Value first = rows.size() > 1 ? cells.at(rows.front()) : Value();
        differs[group] = rows.size() > 1 && cells.rowsWhere(rows, CellTest::equalTo(first)).size() < rows.size();
    }
    return differs;
}

} // namespace

bool isSetting(const Table& table, const std::string& column, RowSpan rows, std::size_t mostAlike) {
    const std::optional<Field::Role> named = roleNamed(column);
    if (named == Field::Role::Note || namesReading(column)) {
        return false;
    }
    const std::vector<Value> values = table[column].distinct(rows);
    if (values.empty() || std::ranges::all_of(values, looksLikeMoment)) {
        return false;
    }
    if (named == Field::Role::Setting || column == "heading") {
        return true;
    }
    if (named == Field::Role::Measure && (values.front().isNumber() || knownField(column))) {
        return false;
    }
    const bool repeats = 2 * values.size() <= rows.size();
    if (values.back().isNumber()) {
        const bool isWhole =
            std::ranges::all_of(values, [](const Value& value) { return std::fmod(value.number(), 1) == 0; });
        return repeats || (isWhole && values.size() <= mostAlike);
    }
    // A numbered name that no two rows share is the run's label.
    const auto isNumbered = [](const Value& value) { return std::ranges::any_of(value.toString(), isDigit); };
    const bool isLabel =
        values.size() == rows.size() && values.size() > mostAlike && std::ranges::all_of(values, isNumbered);
    return !isLabel && std::ranges::none_of(values, isProse);
}

Names separatingSettings(const Table& table, RowSpan rows, const Names& identity, const Names& candidates) {
    Names varying = without(candidates, identity);
    std::erase_if(varying, [&table](const std::string& column) {
        return table[column].isConstant() || roleNamed(column) == Field::Role::Note;
    });
    if (varying.empty() || rows.empty()) {
        return {};
    }
    std::optional<Groups> alike(std::in_place, table, rows, identity);
    const std::size_t mostAlike = std::ranges::max(*alike, {}, &RowSpan::size).size();
    std::vector<std::pair<std::size_t, std::string>> settings;
    for (const std::string& column : mostAlike > 1 ? varying : Names()) {
        if (isSetting(table, column, rows, mostAlike)) {
            settings.emplace_back(rankOfName(column, table[column].distinct(rows).size()), column);
        }
    }

    std::ranges::stable_sort(settings, {}, &decltype(settings)::value_type::first);
    Names separating;
    for (const std::string& column : std::views::values(settings)) {
        if (std::ranges::count(differsWithin(table[column], *alike), true) > 0) {
            separating.push_back(column);
            alike.emplace(table, rows, unionOf(identity, separating));
        }
    }
    return separating;
}

Column differencesWithin(const Table& table, const Groups& repeats, const Names& columns) {
    Names differing(repeats.size());
    for (const std::string& column : columns) {
        const std::vector<bool> differs = differsWithin(table[column], repeats);
        for (std::size_t group = 0; group < differs.size(); ++group) {
            if (differs[group]) {
                differing[group] = join({differing[group], column}, ", ");
            }
        }
    }
    return computeColumn(differing.size(), [&differing](Row group) -> const std::string& { return differing[group]; });
}

std::string withoutFilePrefix(const std::string& column) {
    return column.starts_with("file_") ? column.substr(5) : column;
}

std::string describeSettings(const Table& table, Row row, const Names& settings) {
    Names parts;
    for (const std::string& column : settings) {
        if (const Value value = table[column].at(row); value.known()) {
            parts.push_back(column == "heading" ? value.toString()
                                                : withoutFilePrefix(column) + "=" + value.toString());
        }
    }
    return join(parts, " ");
}

Table withoutMerged(Table table, const Names& merged) {
    for (const std::string& column : merged) {
        // Every mark still says which file it is from.
        if (column != "source" && table.has(column)) {
            table.fill(column, {});
        }
    }
    return table;
}

Option mergeOption() {
    const auto offer = [](Choice& choice, const Subject& subject, const ViewSpec& /*spec*/, const ViewResult& result) {
        const Names columns = unionOf(subject.merged, result.keptApartBy);
        if (!columns.empty()) {
            choice.values.emplace_back("", "nothing");
        }
        for (const std::string& column : columns) {
            choice.values.emplace_back(column, headingOfColumn(column));
        }
        if (columns.size() > 1) {
            choice.values.emplace_back(join(columns, ","), "all of these");
        }
    };
    return {.key = "merge",
            .title = "Merge",
            .help = "Pool the runs that differ only in these columns",
            .type = Option::Type::List,
            .placeholder = "COL,COL",
            .flag = "merge",
            .offer = offer};
}

Names mergedColumns(const ViewSpec& spec) {
    return unionOf({}, without(split(spec.option("merge"), ','), {""}));
}

} // namespace ringside
