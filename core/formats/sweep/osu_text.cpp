// What the OSU micro-benchmarks print. A file can hold many tables, of which the blocking collectives' are read.

#include "core/base/numbers.h"
#include "core/catalog/collectives.h"
#include "core/formats/formats.h"
#include "core/formats/sweep/sweep_rows.h"
#include "core/io/text/headings.h"
#include "core/io/text/log_lines.h"

#include <fmt/core.h>

#include <algorithm>

namespace ringside {
namespace {

/// From "# OSU MPI-CUDA Allreduce Latency Test v7.1"; empty for any other test.
std::string collectiveOf(const Words& title) {
    if (title.size() < 5) {
        return {};
    }
    const std::string name = lowerCase(title[3]);
    if (name == "all-to-all") {
        return "all_to_all";
    }
    return isOneOf(name,
                   Spellings{"allreduce", "allgather", "reduce_scatter", "broadcast", "reduce", "gather", "scatter"})
               ? std::string(canonicalCollective(name))
               : "";
}

std::string dtypeOf(std::string_view mpiType) {
    const std::string name = lowerCase(mpiType.substr(0, mpiType.find('.')));
    if (name == "mpi_char" || name == "mpi_int") {
        return name == "mpi_char" ? "int8" : "int32";
    }
    return name.starts_with("mpi_") ? name.substr(4) : name;
}

class Tables {
public:
    explicit Tables(const Input& input) : m_rows(input), m_ranks(input.setting("ranks").number()) {}

    void addLine(const LogLine& line) {
        const Words words = wordsOf(line.text);
        if (words.size() > 2 && words[0] == "#" && words[1] == "OSU") {
            startTable(words);
            m_rows.startRun({{"osu_version", std::string(words.back())}}, m_headings.path());
        } else if (const std::string_view type = fieldAfter(line.text, "# Datatype:"); !type.empty()) {
            m_table.dtype = dtypeOf(type);
        } else if (line.text.starts_with('#') && contains(line.text, "Size")) {
            m_inRows = !m_table.collective.empty() && contains(line.text, "Latency(us)");
        } else if (m_inRows && words.size() >= 2 && std::ranges::all_of(words[0], isDigit) &&
                   isKnown(parseNumber(words[1]))) {
            addRow(words, line);
        } else if (!line.text.starts_with("# ")) {
            m_headings.addLine(line.text);
        }
    }

    Dataset finish() {
        if (m_otherTables > 0) {
            m_rows.problems().note(fmt::format("passed over {} of other tests", countOf(m_otherTables, "table")));
        }
        return m_rows.finish("OSU output");
    }

private:
    void startTable(const Words& title) {
        const std::string_view library = title[2].substr(0, title[2].find('-'));
        m_table = {.collective = collectiveOf(title),
                   .variant = join({std::string(library == title[2] ? "" : title[2]),
                                    std::ranges::count(title, "Persistent") > 0 ? "persistent" : ""},
                                   ", "),
                   .strategy = std::string(library)};
        m_inRows = false;
        m_otherTables += m_table.collective.empty() ? 1 : 0;
    }

    void addRow(const Words& words, const LogLine& line) {
        // A whole time has two decimals.
        if (!line.hasEnd && words.size() == 2 && (words[1].size() < 4 || words[1][words[1].size() - 3] != '.')) {
            m_rows.problems().dropLine(line.number, "the last line is cut short");
            return;
        }
        Measurement row = m_table;
        row.bytes = parseNumber(words[0]);
        row.time = parseNumber(words[1]);
        row.fault = std::ranges::count(words, "Fail") > 0 ? "its validation failed" : "";
        if (isOneOf(row.collective, Spellings{"all_gather", "all_to_all", "gather", "scatter"})) {
            row.bytes *= knownOr(m_ranks, 1);
            row.warning = isKnown(m_ranks) ? "" : "sizes are one rank's share, since the rank count is unknown";
        }
        m_rows.add(row, "us");
    }

    SweepRows m_rows;
    double m_ranks;
    Headings m_headings;
    Measurement m_table{.collective = ""};
    bool m_inRows = false;
    std::size_t m_otherTables = 0;
};

} // namespace

Dataset readOsuText(const Input& input) {
    Tables tables(input);
    forEachLogLine(input, {"# OSU "}, [&tables](const LogLine& line) { tables.addLine(line); });
    return tables.finish();
}

} // namespace ringside
