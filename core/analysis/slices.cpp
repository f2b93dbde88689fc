#include "core/analysis/slices.h"

#include "core/analysis/table_memo.h"
#include "core/data/groups.h"
#include "core/data/stand_ins.h"
#include "core/data/units.h"
#include "core/data/vocabulary.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

std::string describeCell(const Subject& subject, const std::string& column, const Value& value) {
    if (column == "source" || (column == "job_path" && subject.kind == Kind::CommLog)) {
        return subject.nameOf(value.text());
    }
    if (column == "device" && value.text() == cpuDevice) {
        return "CPU ranks (no GPU)";
    }
    if (column == "fusion" && value.text() == "NONE") {
        return "no fusion";
    }
    if (column == "placement" && value.text() == "out-of-place") {
        return {};
    }
    if (column == "stage") {
        return value.text() == "init" ? "set-up (init)" : "training (train)";
    }
    if (isOneOf(lowerCase(value.text()), Spellings{"true", "false", "yes", "no"})) {
        return column + " " + value.text();
    }
    if (!value.isNumber()) {
        return value.text();
    }
    const std::string number = formatPrecise(value.number());
    if (column == "ranks" || column == "tokens") {
        return number + " " + column;
    }
    if (column == "gpus") {
        return number + (value.number() == 1 ? " GPU" : " GPUs");
    }
    if (column == "bytes") {
        return formatBytes(value.number());
    }
    if (column == "global_batch") {
        return "global batch of " + number + " samples";
    }
    if (column == "global_batch_tokens") {
        return "global batch of " + number + " tokens";
    }
    return column + " " + number;
}

} // namespace

std::string describeRow(const Subject& subject, const Table& table, Row row, const Names& columns) {
    Names parts;
    for (const std::string& column : columns) {
        if (const Value value = table[column].at(row); value.known()) {
            parts.push_back(describeCell(subject, column, value));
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
    Names telling{"status"};
    std::ranges::transform(opensOn, std::back_inserter(telling), &Filter::column);
    std::erase_if(telling, [&table](const std::string& column) { return !table.has(column); });
    telling = unionOf(columns, telling);
    const StandIns::Chosen standIns = subject.memo->of<StandIns>(telling, table, telling)->among(subject.rows);
    const auto okAmong = [&](RowSpan some) {
        return table.has("status") ? standIns.countBehind(Filter::equal("status", status::ok).apply(table, some))
                                   : standIns.countBehind(some);
    };
    std::vector<Slice> slices;
    for (const RowSpan rows : Groups(table, standIns.rows, columns)) {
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
