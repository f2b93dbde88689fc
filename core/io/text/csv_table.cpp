#include "core/io/text/csv_table.h"

#include "core/io/text/secrets.h"

#include <algorithm>

namespace ringside {
namespace {

/// Names that mean something to the views, though not every table has them.
Names columnsOfViews(Kind kind) {
    if (kind == Kind::Plain) {
        return {};
    }
    const Names ofKind = kind == Kind::Serving ? Names{"isl_mean", "osl_mean", "settings"} : Names{};
    return unionOf({"warning", "spread_us", "place"}, kind == Kind::CommLog ? Names{"job_path", "averaged"} : ofKind);
}

bool isWhole(double number) {
    return number == std::floor(number);
}

/// Empty rows, comments, and the rule under a Markdown header.
bool holdsNoData(const Cells& cells) {
    const std::string_view first = cells.front();
    const bool comment =
        first.starts_with("# ") || (cells.size() == 1 && (first.starts_with('#') || first.starts_with("```")));
    return comment || std::ranges::all_of(cells, [](std::string_view cell) {
               return cell.find_first_not_of("-:") == std::string_view::npos;
           });
}

/// Such a row would otherwise pass for an operation or a model called "Total".
bool isTotalsRow(const Cells& cells) {
    const std::string_view first = cells.front();
    const bool couldBe = !first.empty() && !isDigit(first.front()) && first.size() < 16;
    return couldBe &&
           isOneOf(keyOf(first), Spellings{"total", "totals", "grandtotal", "subtotal", "sum", "average", "mean"});
}

void checkShape(const CsvHeader& header, const CsvRecords& records) {
    const Cells& cells = records.cells();
    const std::size_t expected = header.names().size();
    if (isTotalsRow(cells)) {
        throw BadRow("a row of totals");
    }
    if (cells.size() < expected && !records.hasLineEnd()) {
        throw BadRow("the last line is cut short");
    }
    if (cells.size() > expected && !std::all_of(cells.begin() + static_cast<std::ptrdiff_t>(expected), cells.end(),
                                                std::mem_fn(&std::string_view::empty))) {
        throw BadRow("{} cells under a header of {}", cells.size(), expected);
    }
}

/// The file's own names, with "file_" in front of any that is taken.
Names extraNames(const CsvHeader& header, const std::vector<CsvColumn>& columns, Names taken) {
    Names names;
    for (const CsvColumn column : columns) {
        std::string name = header.names()[column];
        while (isOneOf(name, taken)) {
            name.insert(0, "file_");
        }
        taken.push_back(name);
        names.push_back(name);
    }
    return names;
}

struct BlockReader {
    const CsvHeader& header;
    const Names& columns;
    const RowConverter& convert;
    std::vector<CsvColumn> extraColumns;
    Names extraColumnNames;
    std::stop_token stop;

    Parsed operator()(const TextBlock& block) const {
        Parsed parsed;
        TableBuilder rows(columns);
        std::vector<ColumnBuilder> extras(extraColumns.size());
        CsvRecords records(block.text, header.delimiter(), block.firstLine);
        const CsvRow row(header, records);
        while (records.next()) {
            throwIfStopped(stop);
            if (records.line() <= header.line() || holdsNoData(records.cells()) ||
                header.isRepeatedBy(records.cells())) {
                continue;
            }
            const std::size_t rowsBefore = rows.rowCount();
            try {
                checkShape(header, records);
                convert(row, rows, parsed.markers);
            } catch (const BadRow& bad) {
                if (header.isRivalledBy(records.cells())) {
                    throw Error("line {} starts a second table with other columns; save each table as its own file",
                                records.line());
                }
                parsed.problems.dropLine(records.line(), bad.what());
            }
            if (rows.rowCount() == rowsBefore) {
                continue;
            }
            for (std::size_t extra = 0; extra < extras.size(); ++extra) {
                extras[extra].add(row.value(extraColumns[extra]));
            }
            if (!records.hasLineEnd()) {
                parsed.problems.note(noLineEnd, records.line());
            }
        }
        parsed.table = rows.finish();
        for (std::size_t extra = 0; extra < extras.size(); ++extra) {
            parsed.table.set(extraColumnNames[extra], extras[extra].finish());
        }
        return parsed;
    }
};

} // namespace

void CsvRow::reject(CsvColumn column, std::string_view cause) const {
    const Names& names = m_header.names();
    const std::string name = column < names.size() ? names[column] : fmt::format("column {}", column + 1);
    if (text(column).empty()) {
        throw BadRow("'{}' is empty", name);
    }
    throw BadRow("'{}' is {}, which {}", name, excerpt(text(column)), cause);
}

std::string_view CsvRow::requiredText(CsvColumn column) const {
    if (text(column).empty()) {
        reject(column, "is missing");
    }
    return text(column);
}

double CsvRow::parse(std::string_view cell, bool mustBeWhole) const {
    const std::optional<DecimalMark> mark = m_header.decimalMark();
    // Digits alone, or any plain number that need not be whole, read the same however the question below is settled.
    if (const double plain = parseNumber(cell);
        isKnown(plain) &&
        (mark == DecimalMark::Point || (!mark && !mustBeWhole) || std::ranges::all_of(cell, isDigit))) {
        return plain;
    }
    if (mark) {
        return parseNumber(cell, *mark);
    }
    const double withPoint = parseNumber(cell, DecimalMark::Point);
    if (cell.find_first_of(".,") == std::string_view::npos) {
        return withPoint;
    }
    const double withComma = parseNumber(cell, DecimalMark::Comma);
    if (!isKnown(withPoint) || !isKnown(withComma)) {
        return knownOr(withPoint, withComma);
    }
    if (mustBeWhole && isWhole(withPoint) != isWhole(withComma)) {
        return isWhole(withPoint) ? withPoint : withComma;
    }
    if (!contains(cell, ",")) {
        return withPoint;
    }
    // Spreadsheets separate cells with semicolons where the comma is the decimal mark.
    if (m_header.delimiter() == ';' && !mustBeWhole) {
        return withComma;
    }
    throw Error("line {}: {} could be {} or {}", m_records.line(), excerpt(cell), withComma, withPoint)
        .with({Remedy::fact("say which", "decimal", "comma"), Remedy::fact("say which", "decimal", "point")});
}

double CsvRow::number(CsvColumn column, Spellings units) const {
    std::string_view cell = text(column);
    // Markdown tables print their best result in bold.
    if (cell.size() > 4 && cell.starts_with("**") && cell.ends_with("**")) {
        cell = cell.substr(2, cell.size() - 4);
    }
    for (const std::string_view unit : units) {
        if (cell.ends_with(unit)) {
            cell = trim(cell.substr(0, cell.size() - unit.size()));
        }
    }
    const double parsed = cell.empty() ? unknown : parse(cell, false);
    if (!isKnown(parsed) && !meansUnknown(cell)) {
        reject(column, "is not a number");
    }
    return parsed;
}

double CsvRow::unusualCount(CsvColumn column) const {
    const std::string_view cell = text(column);
    if (cell.empty()) {
        return unknown;
    }
    const double parsed = parse(cell, true);
    if ((parsed >= 0 && isWhole(parsed)) || meansUnknown(cell)) {
        return parsed;
    }
    reject(column, "is not a whole number from 0");
}

double CsvRow::size(CsvColumn column) const {
    const std::string_view cell = text(column);
    const std::size_t unitStart = cell.find_last_of("0123456789") + 1;
    if (unitStart == 0 || unitStart == cell.size()) {
        return count(column);
    }
    const double bytes = std::round(number(column, {trim(cell.substr(unitStart))}) *
                                    parseSize("1" + std::string(cell.substr(unitStart))));
    if (bytes >= 0) {
        return bytes;
    }
    reject(column, "is not a size");
}

Value CsvRow::value(CsvColumn column) const {
    const std::string_view cell = text(column);
    const bool hasLeadingZero = cell.size() > 1 && cell[0] == '0' && isDigit(cell[1]);
    if (const Value integer = cell.size() > 15 && !hasLeadingZero ? parseLongInteger(cell) : Value(); integer.known()) {
        return integer;
    }
    // Identifiers such as "007", or one of 30 digits, would not survive as numbers.
    const bool identifier = hasLeadingZero || (cell.size() > 15 && std::ranges::all_of(cell, isDigit));
    const bool undecided = !m_header.decimalMark() && contains(cell, ",");
    const double parsed =
        identifier || undecided ? unknown : parseNumber(cell, m_header.decimalMark().value_or(DecimalMark::Point));
    return isKnown(parsed) ? Value(parsed) : Value(holdsSecret(cell) ? "(withheld)" : cell);
}

Parsed readCsvTable(const Input& input, const CsvHeader& header, Kind kind, const Names& columns,
                    const RowConverter& convert) {
    constexpr std::size_t mostColumns = 4096;
    if (header.names().size() > mostColumns) {
        throw Error("the table has over the limit of {}", countOf(mostColumns, "column"));
    }
    const Names taken = unionOf(unionOf(canonicalColumns(kind), columns), columnsOfViews(kind));
    std::vector<CsvColumn> extras;
    Names withheld;
    for (const CsvColumn column : header.unclaimed()) {
        if (namesSecret(header.names()[column])) {
            withheld.push_back(excerpt(header.names()[column]));
        } else {
            extras.push_back(column);
        }
    }
    Parsed parsed = parseInBlocks(
        input, [&header](std::string_view text) { return CsvRecords::wholeRecordsLength(text, header.delimiter()); },
        BlockReader{header, columns, convert, extras, extraNames(header, extras, taken), input.stop});
    if (!withheld.empty()) {
        parsed.problems.note("columns that may hold secrets are left out: " + join(withheld, ", "));
    }
    return parsed;
}

} // namespace ringside
