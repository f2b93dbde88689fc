// AICB's comm-log CSV: rank 0's calls, with an epoch_end row after set-up and after each iteration.

#include "core/catalog/collectives.h"
#include "core/formats/comm/aicb_epochs.h"
#include "core/formats/formats.h"
#include "core/io/text/csv_table.h"

namespace ringside {
namespace {

enum Meaning : std::uint8_t { EpochEnd, Untimed };

bool isAicbHeader(const CsvHeader& header) {
    return header.has({"commtype"}) && header.has({"msgsize"}) && header.has({"elapsedtime"});
}

struct Converter {
    CsvColumn type, group, groupSize, bytes, time;

    void operator()(const CsvRow& row, TableBuilder& out, std::vector<Marker>& markers) const {
        const std::string_view op = aicb::withoutEnumPrefix(row.requiredText(type));
        if (aicb::isComputation(op)) {
            return;
        }
        const double timeUs = convertUnit(row.number(time), 1000);
        if (timeUs < 0) {
            row.reject(time, "is negative");
        }
        if (lowerCase(op) == "epoch_end") {
            markers.push_back({out.rowCount(), EpochEnd, timeUs});
        } else if (!isKnown(timeUs)) {
            markers.push_back({out.rowCount(), Untimed});
        } else {
            out.addRow(canonicalCollective(op), aicb::withoutEnumPrefix(row.text(group)), row.count(groupSize),
                       row.count(bytes), timeUs);
        }
    }
};

} // namespace

std::optional<Dataset> readAicbCsv(const Input& input) {
    std::optional<CsvHeader> header = CsvHeader::find(input, isAicbHeader);
    if (!header) {
        return std::nullopt;
    }
    const Converter convert{header->claim({"commtype"}), header->claim({"commgroup"}), header->claim({"commgroupsize"}),
                            header->claim({"msgsize"}), header->claim({"elapsedtime"})};
    const Parsed parsed =
        readCsvTable(input, *header, Kind::CommLog, {"op", "group", "ranks", "bytes", "time_us"}, convert);

    std::vector<IterationEnd> epochs;
    std::size_t untimed = 0;
    for (const Marker& marker : parsed.markers) {
        if (marker.meaning == Untimed) {
            ++untimed;
        } else {
            epochs.push_back({marker.rowsBefore, marker.value});
        }
    }
    if (untimed > 0 && parsed.table.rowCount() == 0) {
        throw Error("this AICB file has no times: it is a workload plan, not a measurement");
    }

    Dataset log{.kind = Kind::CommLog, .format = "AICB comm log", .table = parsed.table, .problems = parsed.problems};
    if (untimed > 0) {
        log.problems.warn(countOf(untimed, "call") + " with no time left out");
    }
    aicb::assignEpochs(log, epochs);
    return log;
}

} // namespace ringside
