#pragma once

#include "core/chart/page_setup.h"
#include "core/formats/overrides.h"
#include "core/sweep/plan/plan.h"
#include "core/views/view_spec.h"

namespace ringside {

enum ExitStatus : std::uint8_t {
    Done = 0,
    /// A sweep had a wrong or failed point, or a comparison a regression.
    BadResult = 1,
    /// Bad usage, or nothing usable in the input.
    Unusable = 2,
    Interrupted = 130,
};

/// A parsed command line.
struct Request {
    ExitStatus (*command)(const Request&) = nullptr;
    std::string program;
    Names paths;
    /// Of each Google Sheet among the paths.
    Names tabs;
    /// What the sources at `paths` are compared with.
    Names baselines;
    /// `compare` fails on what is worse by more than this.
    double failOverPercent = unknown;
    /// Each as PATH=NAME.
    Names sourceNames;
    Overrides overrides;
    ViewSpec spec;
    /// The saved plan to start from, if any, and what the flags change.
    std::string planPath;
    /// A comm log whose sizes to start from.
    std::string likePath;
    std::vector<std::function<void(Plan&)>> planEdits;
    VariableAxes variables;
    std::string savePlanAs;
    std::string hostfile;
    std::string output;
    PageSetup page;
    /// From `--style`. It may name series that the data lacks, which the edits of `spec` may not.
    Style savedStyle;
    std::string boardName;
    /// Of a table, or of a report's figures. Empty for the usual one.
    std::string format;
    /// For the reports that stand in for TensorRT-LLM's and Dynamo's scripts.
    std::string dataDir;
    std::string artifactsRoot;
    bool json = false;
    bool examples = false;
    bool dryRun = false;
    bool resume = false;
    bool remeasure = false;
    /// `compare` also fails on a point of the baseline that is missing or inconclusive.
    bool requireAll = false;
    /// For `doctor`. A sweep has it in its plan.
    bool shareGpu = false;
};

/// Throws an Error on bad usage. `--help` and `--version` are answered here, and leave no command.
Request parseCommandLine(int argc, char** argv);

// A file each. They throw an Error for whatever ends in `Unusable`.
ExitStatus runWindow(const Request& request);
ExitStatus runInfo(const Request& request);
ExitStatus runTable(const Request& request);
ExitStatus runPlot(const Request& request);
ExitStatus runReport(const Request& request);
ExitStatus runCompare(const Request& request);
ExitStatus runTune(const Request& request);
ExitStatus runSweep(const Request& request);
ExitStatus runDoctor(const Request& request);

} // namespace ringside
