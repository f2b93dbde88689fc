#pragma once

#include "core/base/message.h"
#include "core/report/report.h"

namespace ringside {

/// What one of the plotting scripts that Ringside stands in for would write and print.
struct DropIn {
    /// Each becomes a PNG.
    std::vector<ReportFigure> figures;
    /// The name and content of each other file.
    std::vector<std::pair<std::string, std::string>> files;
    std::string summary;
    Messages warnings;
};

/// For TensorRT-LLM's allreduce_perf_viz.py: three figures for each file and fusion.
DropIn trtllmFigures(const Datasets& datasets, const ViewSpec& asked);
/// For Dynamo's plot_pareto.py: a figure and its CSV. The statistic is taken literally, even of a rate.
DropIn dynamoPareto(const Datasets& datasets, const ViewSpec& asked);

} // namespace ringside
