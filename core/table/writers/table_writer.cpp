#include "core/table/writers/table_writer.h"

#include "core/base/error.h"
#include "core/base/markup.h"
#include "core/base/units.h"
#include "core/table/writers/csv_writer.h"
#include "core/table/writers/latex_writer.h"

#include <sstream>

namespace ringside {
namespace {

void writeMarkdown(const Table& table, std::ostream& out) {
    const auto writeRow = [&](const auto& cellOf) {
        for (const std::string& name : table.names()) {
            out << "| " << escapeMarkdown(cellOf(name)) << ' ';
        }
        out << "|\n";
    };
    writeRow([](const std::string& name) -> std::string_view { return name; });
    for (const std::string& name : table.names()) {
        out << (table[name].hasNumber(table.everyRow()) ? "|--:" : "|---");
    }
    out << "|\n";
    for (Row row = 0; row < table.rowCount() && out; ++row) {
        writeRow([&](const std::string& name) { return formatCell(table[name].at(row)); });
    }
}

} // namespace

TableFormat tableFormatNamed(std::string_view name) {
    const std::string key = keyOf(name);
    if (key == "csv") {
        return TableFormat::Csv;
    }
    if (key == "markdown" || key == "md") {
        return TableFormat::Markdown;
    }
    if (key == "latex" || key == "tex") {
        return TableFormat::Latex;
    }
    throw Error("a table is written as csv, markdown (md) or latex (tex), not {}", excerpt(name));
}

void writeTable(const Table& table, TableFormat format, std::ostream& out) {
    if (format == TableFormat::Csv || table.names().empty()) {
        writeCsv(table, out);
    } else if (format == TableFormat::Markdown) {
        writeMarkdown(table, out);
    } else {
        writeLatex(table, out);
    }
}

std::string tableText(const Table& table, TableFormat format) {
    std::ostringstream text;
    writeTable(table, format, text);
    return std::move(text).str();
}

} // namespace ringside
