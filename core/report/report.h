#pragma once

#include "core/report/overview.h"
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
    /// Its view opens on this slice.
    bool isUsual = false;
};

/// A board of the workspace.
struct ReportBoard {
    std::string name;
    Board board;
};

/// A heading and its lines.
using Passage = std::pair<std::string, Names>;

/// All that a report says, whatever it is written as. It has no date, so the same input gives the same bytes.
struct Report {
    std::string title;
    std::vector<ReportFigure> figures;
    /// They stand before the figures.
    std::vector<ReportBoard> boards;
    /// Each figure that applies but has nothing to show, with the reason.
    Names notDrawn;
    std::vector<Passage> provenance;
};

/// The boards, and every slice of every view that applies to the selected sources. Each view takes what it can of
/// `asked`, on top of the exploration. Throws an Error if there is no figure, or if no view takes something that is
/// asked; Cancelled when stopped.
Report makeReport(const std::vector<ListedSource>& list, const Exploration& exploration, const ViewSpec& asked = {},
                  const std::stop_token& stop = {});

/// The cards that the report opens with. Their candidates are its figures.
std::vector<Highlight> overviewOf(const Report& report);

// These two are as the user has edited them.
std::string titleOf(const ReportFigure& figure);
std::string findingOf(const ReportFigure& figure);
/// "Fastest strategy: 8 ranks · no fusion"
std::string headingOf(const ReportFigure& figure);

} // namespace ringside
