#include "core/views/slices.h"

#include "core/base/units.h"
#include "core/catalog/statuses.h"
#include "core/table/groups.h"
#include "core/table/representatives.h"
#include "core/views/table_memo.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {

std::string describeRow(const Subject& subject, const Table& table, Row row, const Names& columns) {
    Names parts;
    for (const std::string& column : columns) {
        if (const Value value = table[column].at(row); value.known()) {
            const Field field = fieldNamed(column);
            parts.push_back(field.type == Field::Type::Path && value.isText() ? subject.nameOf(value.text())
                                                                              : field.describe(value));
        }
    }
    return join(parts, " · ");
}

std::string listValues(const Column& cells, RowSpan rows, std::size_t mostListed) {
    const std::vector<Value> values = cells.distinct(rows);
    Names texts(std::min(values.size(), mostListed));
    std::ranges::transform(std::span(values).first(texts.size()), texts.begin(), &Value::toString);
    return join(texts, ", ") + (texts.size() < values.size() ? ", …" : "");
}

std::vector<Slice> findSlices(const Subject& subject, const Names& columns, const std::vector<Filter>& opensOn) {
    const Table& table = subject.table;
    Names relevant{"status"};
    std::ranges::transform(opensOn, std::back_inserter(relevant), &Filter::column);
    std::erase_if(relevant, [&table](const std::string& column) { return !table.has(column); });
    relevant = unionOf(columns, relevant);
    const Representatives::Chosen representatives =
        subject.memo->of<Representatives>(relevant, table, relevant)->among(subject.rows);
    const auto okAmong = [&](RowSpan some) {
        return table.has("status") ? representatives.countBehind(Filter::equal("status", status::ok).apply(table, some))
                                   : representatives.countBehind(some);
    };
    std::vector<Slice> slices;
    for (const RowSpan rows : Groups(table, representatives.rows, columns)) {
        Slice& slice = slices.emplace_back();
        slice.label = describeRow(subject, table, rows.front(), columns);
        slice.okRowCount = okAmong(rows);
        for (const Filter& filter : opensOn) {
            slice.preferences.push_back(table.has(filter.column) && okAmong(filter.apply(table, rows)) > 0);
        }
        for (const std::string& column : columns) {
            slice.filters.push_back(Filter::equal(column, table[column].at(rows.front())));
        }
    }
    return slices;
}

std::size_t chooseSlice(const std::vector<Slice>& slices, const std::vector<Filter>& wanted) {
    const auto appeal = [&](const Slice& slice) {
        const auto agreeing = std::ranges::count_if(
            slice.filters, [&wanted](const Filter& own) { return std::ranges::count(wanted, own) > 0; });
        return std::tuple(agreeing, slice.preferences, slice.okRowCount);
    };
    return std::ranges::max_element(slices, {}, appeal) - slices.begin();
}

} // namespace ringside
