#include "core/formats/comm/segments.h"

#include "core/base/parallel.h"

#include <filesystem>

namespace ringside {
namespace {

Column iterationsOfRows(std::size_t rowCount, std::size_t firstTrainRow, const std::vector<IterationEnd>& ends) {
    std::vector<Column> shares(threadsFor(rowCount));
    forEachInParallel(shares.size(), [&](std::size_t share) {
        const std::size_t first = rowCount * share / shares.size();
        std::size_t current = 0;
        shares[share] = computeColumn(rowCount * (share + 1) / shares.size() - first, [&](Row inShare) {
            const std::size_t row = first + inShare;
            while (current < ends.size() && ends[current].rowsBefore <= row) {
                ++current;
            }
            return row >= firstTrainRow && current < ends.size() ? static_cast<double>(current + 1) : unknown;
        });
    });
    Column iterations;
    for (const Column& share : shares) {
        iterations.append(share);
    }
    return iterations;
}

} // namespace

void assignSegments(Dataset& log, std::optional<std::size_t> setUpRows, const std::vector<IterationEnd>& ends) {
    const std::size_t rowCount = log.table.rowCount();
    const std::size_t firstTrainRow = setUpRows.value_or(rowCount);
    Column stage = Column::constant(setUpRows ? "init" : "", firstTrainRow);
    stage.append(Column::constant("train", rowCount - firstTrainRow));
    log.table.set("stage", stage);

    log.table.set("iteration", iterationsOfRows(rowCount, firstTrainRow, ends));

    TableBuilder iterations({"iteration", "time_us"});
    for (const IterationEnd& end : ends) {
        iterations.addRow(iterations.rowCount() + 1, end.timeUs);
    }
    log.setTable(tables::steps, iterations.finish());
}

void markAsOneRank(Dataset& log, const Input& input) {
    const std::string folder = std::filesystem::path(input.file.path).parent_path();
    log.jobFolder = folder.empty() ? "." : folder;
    log.table.fill("job_path", log.jobFolder);
}

} // namespace ringside
