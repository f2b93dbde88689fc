#include "core/io/text/table_shape.h"

#include "core/base/numbers.h"
#include "core/io/text/csv_records.h"

#include <algorithm>
#include <map>

namespace ringside {
namespace {

struct RowShape {
    std::size_t line = 0;
    std::size_t width = 0;
    std::size_t filled = 0;
    std::size_t numbers = 0;
    bool startsEmpty = false;
};

std::vector<RowShape> shapesOfRows(std::string_view head, char delimiter) {
    constexpr std::size_t mostRows = 4 * mostTitleRows;
    const auto isNumber = [](std::string_view cell) {
        return isKnown(knownOr(parseNumber(cell, DecimalMark::Point), parseNumber(cell, DecimalMark::Comma)));
    };
    std::vector<RowShape> rows;
    for (CsvRecords records(head, delimiter); records.next() && rows.size() < mostRows;) {
        const Cells& cells = records.cells();
        const std::size_t filled = cells.size() - std::ranges::count(cells, "");
        if (filled > 0 && !cells.front().starts_with("# ")) {
            rows.push_back({records.line(), cells.size(), filled,
                            static_cast<std::size_t>(std::ranges::count_if(cells, isNumber)), cells.front().empty()});
        }
    }
    return rows;
}

std::optional<TableShape> shapeWith(const Input& input, char delimiter) {
    const std::vector<RowShape> rows = shapesOfRows(input.head, delimiter);
    std::map<std::size_t, std::size_t> rowsOfWidth;
    for (const RowShape& row : rows) {
        rowsOfWidth[row.width] += row.filled > 1 ? 1 : 0;
    }
    if (rows.empty()) {
        return std::nullopt;
    }
    const std::size_t width = std::ranges::max_element(rowsOfWidth, {}, [](const auto& entry) {
                                  return std::pair(entry.second, entry.first);
                              })->first;
    std::size_t mostFilled = 2;
    for (const RowShape& row : rows) {
        mostFilled = std::max(mostFilled, row.width == width ? row.filled : 0);
    }
    // A title fills few of its cells. An index column has no name.
    const auto header = std::ranges::find_if(rows, [&](const RowShape& row) {
        return row.width == width && row.filled > 1 && 4 * (row.filled + (row.startsEmpty ? 1 : 0)) > 3 * mostFilled;
    });
    if (header == rows.end() || header->line > mostTitleRows || header->numbers == header->filled) {
        return std::nullopt;
    }

    const std::span<const RowShape> below(header + 1, rows.end());
    const auto alike = std::ranges::count(below, width, &RowShape::width);
    const auto numeric = std::ranges::count_if(below, [](const RowShape& row) { return row.numbers > 0; });
    const std::string name = lowerCase(input.fileName());
    const bool likelyTable = 2 * numeric >= alike || name.ends_with(".csv") || name.ends_with(".tsv");
    return alike > 0 && 2 * alike >= std::ssize(below) && likelyTable
               ? std::optional(TableShape{delimiter, header->line, width})
               : std::nullopt;
}

} // namespace

std::optional<TableShape> guessShape(const Input& input) {
    std::optional<TableShape> best;
    for (const char delimiter : delimiters) {
        // Decimal commas split the rows but not the header, so they give a later one.
        const std::optional<TableShape> shape = shapeWith(input, delimiter);
        if (shape && (!best || std::pair(shape->headerLine, best->width) < std::pair(best->headerLine, shape->width))) {
            best = shape;
        }
    }
    return best;
}

} // namespace ringside
