#include "core/data/csv_writer.h"

#include <fmt/compile.h>

#include <ostream>

namespace ringside {
namespace {

void appendText(std::string& line, std::string_view text) {
    const bool quoted = text.find_first_of(",;\"\t\r\n") != std::string_view::npos;
    if (quoted) {
        line += '"';
    }
    if (text.size() > 1 && contains("=+-@\t\r", text.substr(0, 1))) {
        line += '\'';
    }
    for (const char c : text) {
        line.append(c == '"' ? 2 : 1, c);
    }
    if (quoted) {
        line += '"';
    }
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

    for (std::size_t row = 0; row < table.rowCount() && out; ++row) {
        line.clear();
        for (const Column* column : columns) {
            if (const double number = column->number(row); isKnown(number)) {
                fmt::format_to(std::back_inserter(line), FMT_COMPILE("{}"), number);
            } else {
                appendText(line, column->text(row));
            }
            line += ',';
        }
        line.back() = '\n';
        out << line;
    }
}

} // namespace ringside
