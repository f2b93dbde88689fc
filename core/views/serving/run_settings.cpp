#include "core/views/serving/run_settings.h"

#include "core/table/dataset.h"
#include "core/views/common/pooling.h"
#include "core/views/serving/paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace ringside {

namespace {

const Names loadColumns{"concurrency", "request_rate"};

bool onlyFollowsLoad(const Table& parts, const std::string& column) {
    // A mapped table keeps a header such as "Request Rate" as a column, which only repeats the load.
    if (keyOf(column) == "requestrate") {
        return true;
    }
    const std::size_t loads = Groups(parts, loadColumns).size();
    const std::vector<Value> values = parts[column].distinct(parts.everyRow());
    if (Groups(parts, unionOf(loadColumns, {column})).size() > loads) {
        return false;
    }
    // aiperf's CSV and older versions say nothing of these, and so do not differ in them.
    const bool mayBeUnsaid =
        isOneOf(column, Spellings{"endpoint_type", "endpoint_streaming", "tool_version", "load_type"});
    if ((values.size() < 2 && mayBeUnsaid) || column == "phase") {
        return true;
    }
    const auto isMultipleOf = [&](const std::string& load) {
        const auto ratio = [&](Row run) { return parts[column].number(run) / parts[load].number(run); };
        return std::ranges::all_of(parts.allRows(), [&](Row run) { return ratio(run) == ratio(0); });
    };
    const auto isNumbered = [](const Value& value) { return std::ranges::any_of(value.toString(), isDigit); };
    // Two runs that differ in both may as well be two deployments.
    return values.size() == loads && std::ranges::all_of(values, isNumbered) &&
           (loads > 2 || std::ranges::any_of(loadColumns, isMultipleOf));
}

/// Returns whether the settings, which are words such as "dtype=fp8", had this one.
bool removeSetting(std::string& settings, const std::string& setting) {
    const std::size_t at = (" " + settings + " ").find(" " + setting + " ");
    if (at != std::string::npos) {
        settings = trim(settings.erase(at, setting.size() + 1));
    }
    return at != std::string::npos;
}

} // namespace

Names ownColumnsOfRuns(const Table& serving) {
    Names columns = without(
        serving.names(),
        unionOf(canonicalColumns(Kind::Serving),
                split("deployment workload label settings request_rate requests gpus_from isl_mean osl_mean warning",
                      ' ')));
    std::erase_if(columns, [&serving](const std::string& column) {
        const std::optional<Field> known = knownField(column);
        return serving[column].isConstant() || column.ends_with("_std") ||
               (known && known->role != Field::Role::Setting);
    });
    return columns;
}

RunSettings::RunSettings(const Table& serving, Names merged)
    : m_serving(serving), m_merged(std::move(merged)), m_columns(ownColumnsOfRuns(serving)) {}

Table RunSettings::partsOf(const std::string& column, RowSpan runs) const {
    Table parts = m_serving.select(loadColumns).take(runs);
    parts.set(column, computeColumn(runs.size(), [&, &cells = m_serving[column]](Row at) {
                  const Value cell = cells.at(runs[at]);
                  return std::ranges::any_of(cell.text(), isDigit) ? Value(seriesText(cell.text(), m_serving, runs[at]))
                                                                   : cell;
              }));
    return parts;
}

Names RunSettings::describe(RowSpan runs) const {
    Names words(runs.size());
    for (std::size_t at = 0; at < runs.size() && m_serving.has("settings"); ++at) {
        words[at] = m_serving["settings"].text(runs[at]);
    }
    std::vector<Table> settings;
    for (const std::string& column : runs.size() > 1 ? m_columns : Names()) {
        if (m_serving[column].rank(runs).values.size() < 2) {
            continue;
        }
        Table parts = partsOf(column, runs);
        const std::size_t mostAlike = std::ranges::max(Groups(parts, loadColumns), {}, &RowSpan::size).size();
        if (!isOneOf(column, m_merged) &&
            isSetting(parts, column, parts.allRows(), std::max<std::size_t>(mostAlike, 2)) &&
            !onlyFollowsLoad(parts, column)) {
            settings.push_back(std::move(parts));
            continue;
        }
        for (std::size_t at = 0; at < runs.size(); ++at) {
            const std::string value = m_serving[column].at(runs[at]).toString();
            // SGLang's tag stands there without its name.
            if (!removeSetting(words[at], fmt::format("{}={}", column, value)) && column == "tag") {
                removeSetting(words[at], value);
            }
        }
    }
    for (std::size_t at = 0; at < runs.size(); ++at) {
        words[at] = seriesText(words[at], m_serving, runs[at]);
    }

    // One with many values is more likely to follow from one with few than the other way round.
    std::ranges::stable_sort(
        settings, {}, [](const Table& parts) { return parts[parts.names().back()].distinct(parts.everyRow()).size(); });
    for (const Table& parts : settings) {
        const std::string& column = parts.names().back();
        Names longer = words;
        for (Row at = 0; at < runs.size(); ++at) {
            longer[at] = join({words[at], describeSettings(parts, at, {column})}, " ");
        }
        if (std::set(longer.begin(), longer.end()).size() > std::set(words.begin(), words.end()).size()) {
            words = std::move(longer);
        }
    }
    return words;
}

} // namespace ringside
