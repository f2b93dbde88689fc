// A table whose kind and columns the user has named.

#include "core/catalog/collectives.h"
#include "core/catalog/data_types.h"
#include "core/formats/formats.h"
#include "core/formats/generic/mapping.h"
#include "core/formats/outcome.h"
#include "core/formats/training/parallelism_table.h"
#include "core/io/text/csv_table.h"

#include <algorithm>
#include <ranges>

namespace ringside {
namespace {

using Type = Mappable::Type;

/// Our spelling, and the table's header for it. An empty header leaves ours unknown.
using Mapping = std::vector<std::pair<std::string, std::string>>;

struct MappedColumn {
    Mappable ours;
    CsvColumn theirs = noColumn;
    double factor = 1;
    /// What a cell may end in.
    std::string unit;

    Value read(const CsvRow& row) const {
        switch (ours.type) {
        case Type::Text:
            return readText(row.text(theirs));
        case Type::Count:
            return isOneOf(ours.column, Spellings{"tokens", "hidden"}) ? row.length(theirs) : row.count(theirs);
        case Type::Number:
            return row.abbreviated(theirs, ours.isResult ? 1000 : 1024);
        case Type::Rate:
            // Benchmarks write 0, -1 or "inf" where the rate has no limit.
            return positiveOrUnknown(row.abbreviated(theirs, 1000));
        case Type::Size:
            return factor == 1 || row.text(theirs).ends_with('B') ? row.size(theirs)
                                                                  : std::round(row.number(theirs) * factor);
        default:
            return convertUnit(row.number(theirs, {unit, unit == "us" ? "µs" : ""}), factor);
        }
    }

    /// A row has no use without its size or its only result. Any other cell that cannot be read is unknown.
    Value readAsPartOf(Kind kind, const CsvRow& row) const {
        const bool isNeeded =
            kind != Kind::Serving && (ours.isResult || (kind == Kind::Sweep && ours.column != "ranks"));
        return isNeeded || ours.type == Type::Text ? read(row)
                                                   : Value(row.orUnknown([&] { return read(row).number(); }));
    }

    Value readText(std::string_view text) const {
        if (ours.column == "op" || ours.column == "collective") {
            return canonicalCollective(text);
        }
        return ours.column == "dtype" ? canonicalDtype(text) : text;
    }
};

Mapping mappingOf(const Input& input, Kind kind) {
    Names valid;
    for (const Mappable& column : mappableColumns(kind)) {
        valid = unionOf(valid, column.spellings());
    }
    Mapping mapping;
    for (const Override& fact : input.overrides) {
        const std::string_view column = fact.mappedColumn();
        if (column.empty() || !fact.appliesTo(input.file.path)) {
            continue;
        }
        if (!isOneOf(column, valid)) {
            throw Error("{} data has no column {} to map; it has: {}", kindName(kind), excerpt(column),
                        join(valid, ", "));
        }
        mapping.emplace_back(column, fact.value.text());
    }
    return mapping;
}

MappedColumn mappedColumnAt(const Mappable& column, const std::string& spelling, const CsvHeader& header,
                            CsvColumn at) {
    if (column.type == Type::Size && at != noColumn) {
        return {column, at, knownOr(parseSize("1 " + unitInHeader(header.names()[at])), 1)};
    }
    return {column, at, column.factorOf(spelling), column.type == Type::Time ? unitInHeader(spelling) : ""};
}

/// The last mapping of a column counts. One that is not mapped is taken from a header of its own name.
MappedColumn mappedColumnOf(const Mappable& column, const Mapping& mapping, const CsvHeader& header) {
    const Names spellings = column.spellings();
    const auto backwards = std::views::reverse(mapping);
    const auto last =
        std::ranges::find_if(backwards, [&spellings](const auto& pair) { return isOneOf(pair.first, spellings); });
    if (last != backwards.end()) {
        return mappedColumnAt(column, last->first, header, header.columnNamed(last->second));
    }
    for (CsvColumn at = 0; at < header.names().size(); ++at) {
        const std::string spelling = column.spellingOf(header.names()[at]);
        if (!spelling.empty() &&
            std::ranges::none_of(mapping, [&](const auto& pair) { return header.columnNamed(pair.second) == at; })) {
            return mappedColumnAt(column, spelling, header, at);
        }
    }
    return {column};
}

/// A time whose header names another unit than its mapping would be wrong by a factor of 1000.
void checkUnit(const MappedColumn& field, const CsvHeader& header, Problems& problems) {
    const std::string& name = header.names()[field.theirs];
    const std::string spelling = field.ours.type == Type::Time ? field.ours.spellingInUnitOf(name) : "";
    if (!spelling.empty() && field.ours.factorOf(spelling) != field.factor) {
        problems.warn(fmt::format("{} is mapped in another unit than its header gives; that would be {}", excerpt(name),
                                  spelling));
    }
}

void warnOfSecondMappings(Kind kind, const Mapping& mapping, Problems& problems) {
    for (const Mappable& column : mappableColumns(kind)) {
        Names headers;
        for (const auto& [spelling, header] : mapping) {
            if (isOneOf(spelling, column.spellings()) && !header.empty()) {
                std::erase(headers, excerpt(header));
                headers.push_back(excerpt(header));
            }
        }
        if (headers.size() > 1) {
            problems.warn(
                fmt::format("{} is mapped to {}, and only the last counts", column.column, join(headers, " and ")));
        }
    }
}

struct Converter {
    Kind kind;
    std::vector<MappedColumn> fields;

    Names columns() const {
        Names names;
        for (const MappedColumn& field : fields) {
            names.push_back(field.ours.column);
        }
        return kind == Kind::CommLog ? names : unionOf(without(names, {"status"}), {"status", "reason"});
    }

    /// Sets `written` where the cell names a failure.
    Value resultOf(const MappedColumn& field, const CsvRow& row, std::string& written) const {
        if (kind != Kind::CommLog && namesFailure(row.text(field.theirs))) {
            written = row.text(field.theirs);
            return {};
        }
        // A call can be too quick to time. Elsewhere, 0 and -1 are how people write that a run failed.
        const double result = field.readAsPartOf(kind, row).number();
        return result > 0 || (result == 0 && kind == Kind::CommLog) ? result : unknown;
    }

    void operator()(const CsvRow& row, TableBuilder& out, std::vector<Marker>& /*markers*/) const {
        std::vector<Value> cells;
        cells.reserve(fields.size() + 2);
        std::string written;
        bool hasResult = false;
        bool hasSize = kind != Kind::Sweep;
        for (const MappedColumn& field : fields) {
            Value value = field.ours.isResult ? resultOf(field, row, written) : field.readAsPartOf(kind, row);
            hasResult = hasResult || (field.ours.isResult && value.known());
            hasSize = hasSize || (value.known() && isOneOf(field.ours.column, Spellings{"bytes", "tokens", "hidden"}));
            if (field.ours.column != "status") {
                cells.push_back(std::move(value));
            } else if (value.known() && written.empty()) {
                written = value.text();
            }
        }
        if (!hasSize) {
            throw BadRow("the row has no size");
        }
        if (kind != Kind::CommLog) {
            const RowOutcome outcome = outcomeOf(row, written, hasResult);
            cells.insert(cells.end(), {outcome.status, outcome.reason});
        } else if (!hasResult) {
            throw BadRow("the call has no time");
        }
        out.addCells(cells);
    }
};

/// Of the columns that are not mapped, those that take few values are settings, and keep their runs apart.
Column settingsIn(const Table& table, Names others) {
    std::erase_if(others, [&table](const std::string& name) {
        const std::string key = keyOf(name);
        const bool few = 2 * table[name].distinct(table.allRows()).size() <= table.rowCount();
        return isOneOf(key, Spellings{"requests", "requestrate", "run", "trial", "repeat", "seed"}) ||
               (!few && !isOneOf(key, Spellings{"tp", "pp", "dp", "ep"}));
    });
    return computeColumn(table.rowCount(), [&](Row row) {
        Names settings;
        for (const std::string& name : others) {
            settings.push_back(fmt::format("{}={}", name, table[name].at(row).toString()));
        }
        return join(settings, " ");
    });
}

void fillDefaults(Kind kind, Table& table) {
    const auto fill = [&table](const char* column, const Value& value) {
        if (!table.has(column)) {
            table.fill(column, value);
        }
    };
    if (kind == Kind::CommLog) {
        fill("count", 1);
        fill("op", "call");
    } else if (kind == Kind::Serving) {
        fill("deployment", {});
        fill("request_rate", {});
        fill("gpus_from", table.has("gpus") ? "file" : "");
    } else {
        fill("strategy", "unnamed");
        fill("fusion", "NONE");
        fill("placement", "out-of-place");
        if (!table.has("bytes") && table.has("dtype")) {
            table.set("bytes", computeColumn(table.rowCount(), [&table](Row row) {
                          return table["tokens"].number(row) * table["hidden"].number(row) *
                                 dtypeBytes(table["dtype"].text(row));
                      }));
        }
    }
}

std::optional<Dataset> readAsTraining(const Input& input, CsvHeader header, const std::vector<MappedColumn>& fields) {
    double msPerStepUnit = 1;
    for (const MappedColumn& field : fields) {
        header.rename(field.theirs, field.ours.column);
        msPerStepUnit = field.ours.column == "step_ms" ? field.factor : msPerStepUnit;
    }
    return readTrainingRuns(input, std::move(header), msPerStepUnit);
}

Dataset readAsKind(const Input& input, CsvHeader header, const Converter& convert) {
    for (const MappedColumn& field : convert.fields) {
        // A header such as "Request Rate" stays a column too, because scripts filter by that name.
        const std::string& name = header.names()[field.theirs];
        if (field.ours.type != Type::Rate || field.ours.spellingOf(name).empty() || name == field.ours.column) {
            header.claimAt(field.theirs);
        }
    }
    const Parsed parsed = readCsvTable(input, header, convert.kind, convert.columns(), convert);
    Dataset mapped{.kind = convert.kind, .table = parsed.table, .problems = parsed.problems};
    if (convert.kind == Kind::Serving) {
        mapped.table.set("settings", settingsIn(parsed.table, without(parsed.table.names(), convert.columns())));
    }
    fillDefaults(convert.kind, mapped.table);
    return mapped;
}

std::optional<CsvHeader> findHeader(const Input& input, const Mapping& mapping) {
    const auto hasAll = [&mapping](const CsvHeader& header) {
        return std::ranges::all_of(mapping, [&](const auto& pair) {
            return pair.second.empty() || header.columnNamed(pair.second) != noColumn;
        });
    };
    std::optional<CsvHeader> any = CsvHeader::findAny(input);
    if (mapping.empty() || (any && hasAll(*any))) {
        return any;
    }
    std::optional<CsvHeader> found = CsvHeader::find(
        input, [hasAll](const CsvHeader& header) { return header.names().size() > 1 && hasAll(header); });
    if (found || !any || !input.named) {
        return found;
    }
    const auto missing = std::ranges::find_if(
        mapping, [&](const auto& pair) { return !pair.second.empty() && any->columnNamed(pair.second) == noColumn; });
    throw Error("there is no column {}; the columns are: {}", excerpt(missing->second), join(any->names(), ", "));
}

} // namespace

std::optional<Dataset> readMappedTable(const Input& input) {
    const Value chosen = input.setting("kind");
    if (!chosen.known()) {
        return std::nullopt;
    }
    const Kind kind = kindNamed(chosen.text());
    if (kind == Kind::Plain) {
        return readPlainTable(input);
    }
    const Mapping mapping = mappingOf(input, kind);
    std::optional<CsvHeader> header = findHeader(input, mapping);
    if (!header) {
        return std::nullopt;
    }
    Converter convert{kind};
    Names found;
    Problems problems;
    warnOfSecondMappings(kind, mapping, problems);
    for (const Mappable& column : mappableColumns(kind)) {
        if (MappedColumn field = mappedColumnOf(column, mapping, *header); field.theirs != noColumn) {
            checkUnit(field, *header, problems);
            found.push_back(column.column);
            convert.fields.push_back(std::move(field));
        }
    }
    if (const std::string missing = missingColumns(kind, found); !missing.empty()) {
        return input.named ? throw Error("{} data needs {}", kindName(kind), missing)
                                 .with({{"say which column it is", Remedy::Means::Reading, "map"}})
                           : std::nullopt;
    }
    if (kind == Kind::CommLog && header->has({"count", "calls", "numcalls"})) {
        problems.warn("each row is taken as one call, whatever its column of counts says");
    }
    std::optional<Dataset> mapped =
        kind == Kind::Training ? readAsTraining(input, *header, convert.fields) : readAsKind(input, *header, convert);
    if (mapped) {
        mapped->format = "mapped table";
        mapped->problems.append(problems);
    }
    return mapped;
}

} // namespace ringside
