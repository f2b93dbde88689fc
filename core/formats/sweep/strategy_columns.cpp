// The tables of pull requests and wikis: a size or a shape, and then a column of times for each strategy.
#include "core/formats/sweep/strategy_columns.h"

#include "core/formats/formats.h"
#include "core/formats/outcome.h"
#include "core/formats/sweep/sweep_rows.h"
#include "core/formats/sweep/table_prose.h"
#include "core/io/text/csv_row.h"
#include "core/io/text/headings.h"

#include <fmt/format.h>

#include <algorithm>

namespace ringside {
namespace {

struct TimeColumn {
    CsvColumn place = noColumn;
    std::string strategy;
    /// Empty if its header gives none.
    std::string unit;
};

/// The words of a header, in the case in which they are written.
Names wordsOfHeader(std::string name) {
    std::ranges::replace_if(name, [](char c) { return contains("()[]*`", {&c, 1}); }, ' ');
    for (const std::string_view suffix : {"_ns", "_us", "_ms", "_time", "_latency"}) {
        if (const std::size_t at = lowerCase(name).rfind(suffix);
            at != std::string::npos && (at + suffix.size() == name.size() || name[at + suffix.size()] == ' ')) {
            name[at] = ' ';
        }
    }
    return without(split(name, ' '), {""});
}

TimeColumn timeColumnAt(const CsvHeader& header, CsvColumn place) {
    TimeColumn column{place};
    Names kept;
    for (const std::string& word : wordsOfHeader(header.names()[place])) {
        if (const std::string key = keyOf(word); isOneOf(key, Spellings{"ns", "us", "ms"})) {
            column.unit = key;
        } else if (!isOneOf(key, Spellings{"time", "latency"})) {
            kept.push_back(word);
        }
    }
    column.strategy = join(kept, " ");
    return column;
}

/// Speed-ups, winners, bandwidths and remarks.
bool namesNoTime(const std::string& name) {
    const std::string key = keyOf(name);
    return key.empty() || contains(name, "/") || contains(name, "%") || contains(key, "speedup") ||
           hasAny(wordsIn(name),
                  {"best",  "winner",  "fastest", "faster", "vs",    "ratio",      "gain",      "improvement", "diff",
                   "delta", "x",       "bw",      "algbw",  "busbw", "gbps",       "bandwidth", "throughput",  "note",
                   "notes", "comment", "std",     "stddev", "iters", "iterations", "status",    "correct"});
}

bool mentionsCollectives(std::string_view text) {
    const std::string key = keyOf(text);
    return std::ranges::any_of(Spellings{"nccl", "rccl", "allreduce", "allgather", "reducescatter", "alltoall",
                                         "oneshot", "twoshot", "symmmem", "mnnvl", "multimem", "customar", "nvls",
                                         "1stage"},
                               [&key](std::string_view word) { return contains(key, word); });
}

struct StrategyColumns {
    explicit StrategyColumns(const CsvHeader& header)
        : size(header.column({"size",         "msgsize",          "messagesize", "datasize",      "tensorsize",
                              "inputsize",    "buffersize",       "bytes",       "sizebytes",     "sizeb",
                              "msgsizebytes", "messagesizebytes", "sizekb",      "sizekib",       "sizemb",
                              "sizemib",      "datasizekb",       "datasizemb",  "messagesizekb", "messagesizemb"})),
          tokens(header.column({"tokens", "numtokens", "ntok", "tokennum", "seqlen", "batchsize", "batch", "bs"})),
          shape(header.column({"shape", "tensorshape", "inputshape"})),
          hidden(header.column({"hidden", "hiddensize", "hiddendim"})),
          ranks(header.column({"worldsize", "ranks", "tp", "tpsize", "gpus", "ngpus"})),
          dtype(header.column({"dtype"})) {
        if (std::min({size, tokens, shape}) == noColumn) {
            return;
        }
        for (CsvColumn place = 0; place < header.names().size(); ++place) {
            if (std::ranges::count(std::array{size, tokens, shape, hidden, ranks, dtype}, place) == 0 &&
                !header.names()[place].empty()) {
                const TimeColumn column = timeColumnAt(header, place);
                if (namesNoTime(header.names()[place])) {
                    others.push_back(excerpt(header.names()[place]));
                } else {
                    times.push_back(column);
                }
            }
        }
        if (size != noColumn) {
            const std::string key = keyOf(header.names()[size]);
            bytesPerSizeUnit = key.ends_with("kb") || key.ends_with("kib") ? 1024 : 1;
            bytesPerSizeUnit = key.ends_with("mb") || key.ends_with("mib") ? 1024 * 1024 : bytesPerSizeUnit;
        }
    }

    /// A column that is only called "time" shows a table with one row for each strategy.
    bool areSeveral() const {
        const auto hasUnit = [](const TimeColumn& column) { return !column.unit.empty(); };
        return times.size() > 1 && std::ranges::none_of(times, &std::string::empty, &TimeColumn::strategy) &&
               (std::ranges::all_of(times, hasUnit) || std::ranges::none_of(times, hasUnit)) &&
               std::ranges::none_of(times, [](const TimeColumn& column) {
                   return hasAny(wordsIn(column.strategy), {"min", "max", "avg", "mean", "median", "p50", "p90", "p99",
                                                            "strategy", "backend", "ttft", "tpot", "itl", "loss"});
               });
    }

    void readSize(const CsvRow& row, Measurement& point) const {
        if (shape != noColumn) {
            std::string sides(row.text(shape));
            std::ranges::replace_if(sides, [](char c) { return !isDigit(c); }, ' ');
            const Names numbers = without(split(sides, ' '), {""});
            if (numbers.size() != 2 || !(parseNumber(numbers[0]) * parseNumber(numbers[1]) > 0)) {
                row.reject(shape, "is not a shape such as 8x4096");
            }
            point.tokens = parseNumber(numbers[0]);
            point.hidden = parseNumber(numbers[1]);
        } else if (tokens != noColumn) {
            point.tokens = row.length(tokens);
            point.hidden = knownOr(row.length(hidden), point.hidden);
        } else {
            point.hidden = unknown;
        }
        // A printed size is rounded, so the shape comes first where the type is known.
        if (size != noColumn && (point.dtype.empty() || !isKnown(point.tokens * point.hidden))) {
            const bool isBare = !row.text(size).empty() && isDigit(row.text(size).back());
            point.bytes =
                isBare && bytesPerSizeUnit > 1 ? std::round(row.number(size) * bytesPerSizeUnit) : row.size(size);
        }
        if (!(point.bytes > 0) && !(point.tokens > 0)) {
            throw BadRow("the row has no size");
        }
    }

    CsvColumn size, tokens, shape, hidden, ranks, dtype;
    double bytesPerSizeUnit = 1;
    std::vector<TimeColumn> times;
    Names others;
};

/// A cell may repeat its unit, or add a speed-up in brackets.
double timeIn(const CsvRow& row, const TimeColumn& column) {
    const std::string_view cell = row.text(column.place);
    const std::string_view remark = cell.ends_with(')') && contains(cell, "(") ? cell.substr(cell.rfind('(')) : "";
    return cell == "-" ? unknown : row.number(column.place, {remark, column.unit, column.unit == "us" ? "µs" : ""});
}

std::optional<CsvHeader> findStrategyHeader(const Input& input) {
    // Such tables are typed or pasted, and so are short.
    if (!input.headIsWhole || input.startsLikeJson() ||
        !mentionsCollectives(std::string_view(input.head).substr(0, 8192))) {
        return std::nullopt;
    }
    std::optional<CsvHeader> header = CsvHeader::find(input, [](const CsvHeader& candidate) {
        return candidate.names().size() > 2 && StrategyColumns(candidate).areSeveral();
    });
    // Any benchmark's page may mention NCCL, so a header must name a library or a kernel, or the text the collective.
    TableProse prose;
    for (CsvRecords lines(input.head, '\n'); header && lines.next() && lines.line() <= header->line();) {
        prose.addLine(lines.cells().front());
    }
    return header && (mentionsCollectives(join(header->names(), " ")) || !prose.collective.empty()) ? header
                                                                                                    : std::nullopt;
}

class StrategyTable {
public:
    StrategyTable(const Input& input, const CsvHeader& header)
        : m_header(header), m_columns(header), m_rows(input), m_chosenUnit(input.setting("time_unit").text()) {
        const auto tryRow = [this](const CsvRow& row, const Cells& /*cells*/) {
            for (const TimeColumn& column : m_columns.times) {
                row.orUnknown([&] { return timeIn(row, column); });
            }
        };
        m_mark = findDecimalMark(input, header, tryRow, m_rows.problems());
    }

    /// False where the unit of the times is not known.
    bool addRecord(const CsvRecords& records) {
        const Cells& cells = records.cells();
        const std::string line = join(Names(cells.begin(), cells.end()), " ");
        const bool isCutRow = cells.size() > 1 && isKnown(parseSize(cells.front()));
        const bool isProse = 2 * cells.size() <= m_header.names().size() && !isCutRow;
        if (records.line() == m_header.line() || m_header.isRepeatedBy(cells)) {
            TableProse ofHeader;
            ofHeader.addLine(line);
            m_prose.collective = m_prose.collective.empty() ? ofHeader.collective : m_prose.collective;
            m_rows.startRun({}, m_headings.path());
        } else if (records.line() < m_header.line() || isProse || line.starts_with('#')) {
            m_prose.addLine(line);
            m_headings.addLine(line);
        } else if (line.find_first_not_of("-: ") != std::string::npos) {
            if (m_chosenUnit.empty() && m_prose.timeUnit.empty() && m_columns.times.front().unit.empty()) {
                return false;
            }
            addRow(records);
        }
        return true;
    }

    Dataset finish(const Input& input) {
        if (!m_columns.others.empty()) {
            m_rows.problems().note(
                fmt::format("these columns hold no times, and are left out: {}", join(m_columns.others, ", ")));
        }
        if (m_prose.collective.empty() && !input.setting("collective").known()) {
            m_rows.problems().note(
                {"the table does not name its collective", {Remedy::openFact("supply it", "collective", "NAME")}});
        }
        return m_rows.finish("table with a column for each strategy");
    }

private:
    void addRow(const CsvRecords& records) {
        const CsvRow row(m_header, records, m_mark, m_rows.problems());
        Measurement point{.collective = m_prose.collective, .dtype = m_prose.dtype, .hidden = m_prose.hidden};
        try {
            if (!row.reaches(m_columns.times.back().place) || records.cells().size() > m_header.names().size()) {
                throw BadRow("{} cells under a header of {}", records.cells().size(), m_header.names().size());
            }
            point.ranks = knownOr(row.count(m_columns.ranks), m_prose.ranks);
            point.dtype = row.text(m_columns.dtype).empty() ? point.dtype : row.text(m_columns.dtype);
            m_columns.readSize(row, point);
        } catch (const BadRow& bad) {
            m_rows.problems().dropLine(records.line(), bad.what());
            return;
        }
        for (TimeColumn column : m_columns.times) {
            column.unit = column.unit.empty() ? m_prose.timeUnit : column.unit;
            point.strategy = column.strategy;
            point.failure = namesFailure(row.text(column.place)) ? row.text(column.place) : "";
            try {
                point.time = point.failure.empty() ? timeIn(row, column) : unknown;
                m_rows.add(point, column.unit);
            } catch (const BadRow& bad) {
                m_rows.problems().dropCell(records.line(), bad.what());
            }
        }
    }

    const CsvHeader& m_header;
    StrategyColumns m_columns;
    SweepRows m_rows;
    std::string m_chosenUnit;
    std::optional<DecimalMark> m_mark;
    TableProse m_prose;
    Headings m_headings;
};

} // namespace

std::optional<Dataset> readStrategyColumns(const Input& input) {
    const std::optional<CsvHeader> header = findStrategyHeader(input);
    if (!header) {
        return std::nullopt;
    }
    StrategyTable table(input, *header);
    for (CsvRecords records(input.head, header->delimiter()); records.next();) {
        if (!table.addRecord(records)) {
            return std::nullopt;
        }
    }
    Dataset sweep = table.finish(input);
    return sweep.table.rowCount() > 0 ? std::optional(std::move(sweep)) : std::nullopt;
}

bool lacksOnlyTimeUnit(const Input& input) {
    return findStrategyHeader(input) && !readStrategyColumns(input) && !input.setting("time_unit").known();
}

} // namespace ringside
