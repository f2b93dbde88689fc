#pragma once

#include "core/workspace/workspace.h"

namespace ringside {

struct ReportFigure {
    Analysis analysis;
    /// Safe as the name of a file, and without a suffix.
    std::string fileName;
    /// The key table as text: its headings, then its first rows.
    std::vector<Names> keyRows;
    /// Says so if there are more rows.
    std::string keyRemark;
};

/// A heading and its lines.
using Passage = std::pair<std::string, Names>;

/// All that a report says, whatever it is written as. It has no date, so the same input gives the same bytes.
struct Report {
    std::string title;
    std::vector<ReportFigure> figures;
    /// Each figure that applies but has nothing to show, with the reason.
    Names notDrawn;
    std::vector<Passage> provenance;
};

/// Every slice of every view that applies. Each view takes what it can of `asked`, on top of the exploration.
/// Throws an Error if there is no figure, or if no view takes something that is asked; Cancelled when stopped.
Report makeReport(const std::vector<Source>& sources, const Exploration& exploration, const ViewSpec& asked = {},
                  const std::stop_token& stop = {});

/// "Fastest strategy: 8 ranks · no fusion"
std::string headingOf(const ReportFigure& figure);

} // namespace ringside
