#include "core/table/writers/table_writer.h"

#include "core/base/error.h"
#include "core/base/markup.h"
#include "core/base/units.h"
#include "core/table/writers/csv_writer.h"

#include <sstream>

namespace ringside {
namespace {

struct Syntax {
    std::string (*escape)(std::string_view);
    std::string_view rowStart;
    std::string_view separator;
    std::string_view rowEnd;
};

std::string alignments(const Table& table, std::string_view ofText, std::string_view ofNumbers) {
    const Rows rows = table.allRows();
    std::string all;
    for (const std::string& name : table.names()) {
        all += table[name].knownNumbers(rows).empty() ? ofText : ofNumbers;
    }
    return all;
}

void writeRows(const Table& table, const Syntax& syntax, std::string_view underHeading, std::ostream& out) {
    const auto writeRow = [&](const auto& cellOf) {
        std::string_view before = syntax.rowStart;
        for (const std::string& name : table.names()) {
            out << before << syntax.escape(cellOf(name));
            before = syntax.separator;
        }
        out << syntax.rowEnd;
    };
    writeRow([](const std::string& name) -> std::string_view { return name; });
    out << underHeading;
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
        writeRows(table, {escapeMarkdown, "| ", " | ", " |\n"}, "|" + alignments(table, "---|", "--:|") + "\n", out);
    } else {
        out << R"(\begin{tabular}{)" << alignments(table, "l", "r") << "}\n\\hline\n";
        writeRows(table, {escapeLatex, "", " & ", " \\\\\n"}, "\\hline\n", out);
        out << "\\hline\n\\end{tabular}\n";
    }
}

std::string tableText(const Table& table, TableFormat format) {
    std::ostringstream text;
    writeTable(table, format, text);
    return std::move(text).str();
}

} // namespace ringside
