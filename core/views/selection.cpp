#include "core/views/selection.h"

#include "core/base/numbers.h"
#include "core/base/units.h"
#include "core/table/groups.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

namespace ringside {
namespace {

std::string describeValue(const std::string& column, const std::string& text) {
    const Value number = parseLongInteger(text).known() ? parseLongInteger(text) : parseNumber(text);
    const Field field = fieldNamed(column);
    if (number.isNumber() && field.holdsMicroseconds() && field.title != field.name) {
        return formatDurationPrecisely(number.number());
    }
    // A user's own heading has its unit already.
    const bool needsUnit = number.isNumber() && !field.holdsBytes() && field.title != field.name;
    return join({field.format(number.known() ? number : text), needsUnit ? field.unit : ""}, " ");
}

std::vector<Value> valuesOf(const Table& table, const Names& columns, Row row) {
    std::vector<Value> values;
    values.reserve(columns.size());
    for (const std::string& column : columns) {
        values.push_back(table[column].at(row));
    }
    return values;
}

} // namespace

std::string describeFilter(const Filter& filter) {
    constexpr std::array signs{"is", "is not", "<", "≤", ">", "≥"};
    Names values;
    // After several values comes the whole list as it was typed.
    for (const std::string& value :
         std::span(filter.values).first(std::max<std::size_t>(filter.values.size(), 2) - 1)) {
        values.push_back(describeValue(filter.column, value));
    }
    return fmt::format("{} {} {}", fieldNamed(filter.column).titleInProse(),
                       signs.at(static_cast<std::size_t>(filter.test)), join(values, ", "));
}

std::string describeConditions(const std::string& conditions) {
    Names described;
    for (const std::string& condition : without(split(conditions, ','), {""})) {
        described.push_back(describeFilter(Filter::parse(condition)));
    }
    return join(described, " and ");
}

std::string Selection::describe() const {
    Names parts;
    for (const Filter& condition : conditions) {
        if (condition != Filter::equal(condition.column, {})) {
            parts.push_back(describeFilter(condition));
        }
    }
    return parts.empty() && !empty() ? describeFilter(conditions.front()) : join(parts, " · ");
}

Selection selectionOfMark(const Analysis& analysis, Row mark) {
    Selection selection{analysis.subject.kind};
    for (const std::string& column : analysis.result.identity) {
        selection.conditions.push_back(Filter::equal(column, analysis.result.table[column].at(mark)));
    }
    return selection;
}

RowSet selectedRows(const Analysis& analysis, const Selection& selection) {
    const Subject& subject = analysis.subject;
    return selection.kind == subject.kind ? subject.passing(selection.conditions) : subject.rows;
}

Rows selectedMarks(const Analysis& analysis, const Selection& selection) {
    const Names& identity = analysis.result.identity;
    if (selection.empty() || selection.kind != analysis.subject.kind || identity.empty()) {
        return {};
    }
    const auto before = [](const std::vector<Value>& left, const std::vector<Value>& right) {
        return std::ranges::lexicographical_compare(left, right, std::less());
    };
    std::set<std::vector<Value>, decltype(before)> selected;
    for (const Row row : Groups(analysis.subject.table, selectedRows(analysis, selection), identity).firstRows()) {
        selected.insert(valuesOf(analysis.subject.table, identity, row));
    }
    Rows marks = analysis.result.table.allRows();
    std::erase_if(marks, [&](Row mark) { return !selected.contains(valuesOf(analysis.result.table, identity, mark)); });
    return marks;
}

} // namespace ringside
