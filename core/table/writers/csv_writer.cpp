#include "core/table/writers/csv_writer.h"

#include "core/base/parallel.h"

#include <fmt/compile.h>

#include <array>
#include <ostream>

namespace ringside {
namespace {

void appendText(std::string& line, std::string_view text) {
    const bool quoted = std::ranges::any_of(
        text, [](char c) { return c == ',' || c == ';' || c == '"' || c == '\t' || c == '\r' || c == '\n'; });
    if (quoted) {
        line += '"';
    }
    if (text.size() > 1 && contains("=+-@\t\r", text.substr(0, 1))) {
        line += '\'';
    }
    for (std::size_t quote = text.find('"'); quote != std::string_view::npos; quote = text.find('"')) {
        line.append(text.substr(0, quote + 1)) += '"';
        text.remove_prefix(quote + 1);
    }
    line += text;
    if (quoted) {
        line += '"';
    }
}

void appendRow(std::string& lines, const std::vector<const Column*>& columns, std::size_t row) {
    for (const Column* column : columns) {
        if (const double number = column->number(row); std::abs(number) >= Value::leastLongInteger) {
            lines += column->at(row).toString();
        } else if (isKnown(number)) {
            std::array<char, 32> digits{};
            lines.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number));
        } else {
            appendText(lines, column->text(row));
        }
        lines += ',';
    }
    lines.back() = '\n';
}

} // namespace

void writeCsv(const Table& table, std::ostream& out) {
    if (table.names().empty()) {
        return;
    }
    std::vector<const Column*> columns;
    std::string line;
    for (const std::string& name : table.names()) {
        columns.push_back(&table[name]);
        appendText(line, name);
        line += ',';
    }
    line.back() = '\n';
    out << line;

    constexpr std::size_t batchRows = 2048;
    Names batches(usableCores());
    for (std::size_t first = 0; first < table.rowCount() && out; first += batches.size() * batchRows) {
        batches.resize(std::min(batches.size(), (table.rowCount() - first + batchRows - 1) / batchRows));
        forEachInParallel(batches.size(), [&](std::size_t batch) {
            // Its own string, since those of the list share cache lines.
            std::string lines = std::move(batches[batch]);
            lines.clear();
            const std::size_t begin = first + batch * batchRows;
            for (std::size_t row = begin; row < std::min(begin + batchRows, table.rowCount()); ++row) {
                appendRow(lines, columns, row);
            }
            batches[batch] = std::move(lines);
        });
        for (const std::string& lines : batches) {
            out << lines;
        }
    }
}

} // namespace ringside
