#include "core/table/writers/latex_writer.h"

#include "core/base/markup.h"
#include "core/base/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace ringside {

namespace {

// In points, for the article class at its usual 10 pt, whose text is the narrowest in common use.
constexpr double textWidth = 345;
constexpr double widestText = 150;
constexpr std::size_t rowsOfPage = 44;

struct Typeface {
    double pointsPerEm;
    double betweenColumns;
};
constexpr Typeface normalSize{10, 12};
/// The letters of \footnotesize are wider for their size.
constexpr Typeface footnoteSize{8.5, 8};

struct LatexColumn {
    std::string name;
    bool holdsNumbers = false;
    Names cells;
    double ems = 0;
};

/// Never less than in Computer Modern.
double emsOf(std::string_view text) {
    double ems = 0;
    for (const char letter : text) {
        if (contains("mwMW%@", {&letter, 1})) {
            ems += 1.03;
        } else if ((letter >= 'A' && letter <= 'Z') || contains("&+=<>#", {&letter, 1})) {
            ems += 0.79;
        } else {
            ems += contains(".,:; ijltfr-_", {&letter, 1}) ? 0.4 : 0.56;
        }
    }
    return ems;
}

std::vector<LatexColumn> latexColumnsOf(const Table& table) {
    std::vector<LatexColumn> columns;
    for (const std::string& name : table.names()) {
        LatexColumn& column =
            columns.emplace_back(LatexColumn{name, table[name].hasNumber(table.everyRow()), {}, emsOf(name)});
        for (Row row = 0; row < table.rowCount(); ++row) {
            column.ems = std::max(column.ems, emsOf(column.cells.emplace_back(formatCell(table[name].at(row)))));
        }
    }
    return columns;
}

/// Paths and names have no spaces, so a line may also end after every few letters.
std::string breakable(std::string_view text) {
    constexpr std::size_t mostUnbroken = 12;
    std::string latex;
    while (!text.empty()) {
        std::size_t length = std::min({text.find_first_of("/_ ,"), mostUnbroken, text.size() - 1}) + 1;
        const auto continuesLetter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U; };
        while (length < text.size() && (continuesLetter(text[length]) || text[length] == '-')) {
            ++length;
        }
        latex += escapeLatex(text.substr(0, length)) + (length < text.size() ? R"(\allowbreak{})" : "");
        text.remove_prefix(length);
    }
    return latex;
}

double pointsOf(const LatexColumn& column) {
    return std::min(column.ems * footnoteSize.pointsPerEm, widestText) + footnoteSize.betweenColumns;
}

std::size_t linesOf(const std::string& cell) {
    // A ragged edge wastes a part of each line.
    const double points = emsOf(cell) * footnoteSize.pointsPerEm;
    return points <= widestText ? 1 : static_cast<std::size_t>(std::ceil(points / (0.7 * widestText)));
}

void writeTabular(const std::vector<const LatexColumn*>& columns, std::size_t from, std::size_t to, bool wraps,
                  std::ostream& out) {
    const auto writeRow = [&](const auto& cellOf) {
        for (const LatexColumn* const& column : columns) {
            const std::string& cell = cellOf(*column);
            out << (&column == &columns.front() ? "" : " & ")
                << (wraps && linesOf(cell) > 1
                        ? fmt::format(R"(\parbox[t]{{{}pt}}{{\raggedright {}\strut}})", widestText, breakable(cell))
                        : escapeLatex(cell));
        }
        out << " \\\\\n";
    };
    out << R"(\begin{tabular}{)";
    for (const LatexColumn* column : columns) {
        out << (column->holdsNumbers ? 'r' : 'l');
    }
    out << "}\n\\hline\n";
    writeRow([](const LatexColumn& column) -> const std::string& { return column.name; });
    out << "\\hline\n";
    for (std::size_t row = from; row < to && out; ++row) {
        writeRow([row](const LatexColumn& column) -> const std::string& { return column.cells[row]; });
    }
    out << "\\hline\n\\end{tabular}\n";
}

/// Takes out the columns that are the same in every row, and says what they hold.
std::string foldConstants(std::vector<LatexColumn>& columns) {
    const auto isConstant = [](const LatexColumn& column) {
        return column.cells.size() > 1 &&
               std::ranges::count(column.cells, column.cells.front()) == std::ssize(column.cells);
    };
    Names folded;
    if (!std::ranges::all_of(columns, isConstant)) {
        for (const LatexColumn& column : columns | std::views::filter(isConstant)) {
            folded.push_back(breakable(column.name) + " is " +
                             (column.cells.front().empty() ? "empty" : breakable(column.cells.front())));
        }
        std::erase_if(columns, isConstant);
    }
    return folded.empty() ? "" : "In every row, " + join(folded, "; ") + ".\\par\n";
}

/// Each block fits the width. Where there are several, each begins with the numbers of the rows.
std::vector<std::vector<const LatexColumn*>> blocksOf(const std::vector<LatexColumn>& columns,
                                                      const LatexColumn& numbers) {
    std::vector<std::vector<const LatexColumn*>> blocks;
    double width = textWidth;
    for (const LatexColumn& column : columns) {
        if (width + pointsOf(column) > textWidth) {
            blocks.push_back({&numbers});
            width = pointsOf(numbers);
        }
        blocks.back().push_back(&column);
        width += pointsOf(column);
    }
    if (blocks.size() == 1) {
        blocks.front().erase(blocks.front().begin());
    }
    return blocks;
}

void writeInBlocks(std::vector<LatexColumn> columns, std::size_t rowCount, std::ostream& out) {
    const std::string constants = foldConstants(columns);
    LatexColumn numbers{"row", true, Names(rowCount), std::max(emsOf("row"), emsOf(std::to_string(rowCount)))};
    std::ranges::generate(numbers.cells, [row = 0]() mutable { return std::to_string(++row); });

    out << R"({\footnotesize\setlength{\tabcolsep}{4pt}\raggedright)" << '\n';
    for (const std::vector<const LatexColumn*>& block : blocksOf(columns, numbers)) {
        for (std::size_t from = 0, to = 0; from == 0 || from < rowCount; from = std::max<std::size_t>(to, 1)) {
            for (std::size_t lines = 0; to < rowCount && lines < rowsOfPage; ++to) {
                lines += std::ranges::max(block | std::views::transform([to](const LatexColumn* column) {
                                              return linesOf(column->cells[to]);
                                          }));
            }
            writeTabular(block, from, to, true, out);
            out << "\\par\\medskip\n";
        }
    }
    out << constants << "}\n";
}

} // namespace

void writeLatex(const Table& table, std::ostream& out) {
    std::vector<LatexColumn> columns = latexColumnsOf(table);
    std::vector<const LatexColumn*> all;
    // A table is indented like a paragraph.
    double width = 15;
    for (const LatexColumn& column : columns) {
        all.push_back(&column);
        width += column.ems * normalSize.pointsPerEm + normalSize.betweenColumns;
    }
    if (width <= textWidth && table.rowCount() < rowsOfPage) {
        writeTabular(all, 0, table.rowCount(), false, out);
    } else {
        writeInBlocks(std::move(columns), table.rowCount(), out);
    }
}

} // namespace ringside
