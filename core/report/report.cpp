#include "core/report/report.h"

#include "core/base/error.h"
#include "core/base/markup.h"
#include "core/base/units.h"
#include "core/report/provenance.h"
#include "core/views/family.h"

#include <algorithm>
#include <utility>

namespace ringside {
namespace {

std::string readable(const std::string& column, const Value& cell) {
    if (!cell.isNumber()) {
        return printable(cell.text());
    }
    return column == "bytes" ? formatBytes(cell.number()) : formatRounded(cell.number());
}

void addKeyTable(ReportFigure& figure) {
    constexpr std::size_t mostRows = 12;
    const Analysis& analysis = figure.analysis;
    const Table& key = analysis.result.key.names().empty() ? analysis.result.table : analysis.result.key;
    Rows rows = key.allRows();
    if (rows.size() > mostRows) {
        figure.keyRemark = fmt::format("The first {} of {}.", mostRows, countOf(rows.size(), "row"));
        rows.resize(mostRows);
    }
    figure.keyRows.resize(rows.empty() ? 0 : rows.size() + 1);
    for (const std::string& column : key.names()) {
        // The caption names the slice and the source.
        const bool captioned =
            std::ranges::count(analysis.spec.slice, column, &Filter::column) > 0 || column == "source";
        if (key[column].distinct(rows).size() <= (captioned ? 1U : 0U)) {
            continue;
        }
        figure.keyRows.front().push_back(printable(headingOfColumn(column)));
        for (const Row row : rows) {
            const Value cell = key[column].at(row);
            figure.keyRows[row + 1].push_back(analysis.spec.edits.style.renamedInProse(
                readable(column, column == "source" ? analysis.subject.nameOf(cell.text()) : cell)));
        }
    }
}

class ReportMaker {
public:
    ReportMaker(const ViewSpec& asked, std::stop_token stop) : m_asked(asked), m_stop(std::move(stop)) {}

    void addView(const View& view, const Datasets& datasets, const ViewSpec& own) {
        ViewSpec taken = m_asked;
        taken.shared = std::exchange(taken.where, {});
        taken.by = view.takes("by") ? taken.by : Names();
        taken.stat = view.kind && familyOf(*view.kind).hasStatistics ? taken.stat : "avg";
        const ViewSpec conditions{
            .shared = taken.shared, .excluded = taken.excluded, .brush = taken.brush, .edits = taken.edits};
        ViewSpec withoutAxes = taken;
        withoutAxes.x = withoutAxes.y = "";

        std::string failure;
        for (const ViewSpec& attempt : {taken, withoutAxes, conditions}) {
            try {
                addSlices(SlicedView(datasets, overlaid(own, attempt)));
                for (const auto& [key, value] : attempt.settings()) {
                    addOnce(m_heeded, key);
                }
                return;
            } catch (const Error& error) {
                failure = error.what();
            }
        }
        m_report.notDrawn.push_back(fmt::format("{}: {}", view.shortTitle, failure));
    }

    /// Adds to `used` the sources that it draws from.
    void addBoard(const NamedBoard& board, const Exploration& exploration, const std::vector<ListedSource>& list,
                  std::vector<Source>& used) {
        ViewSpec taken{.shared = m_asked.where, .excluded = m_asked.excluded, .edits = m_asked.edits};
        try {
            std::vector<Analysis> panes;
            for (const View& pane : exploration.viewsOfPage(boardKey(board.name))) {
                throwIfStopped(m_stop);
                const std::vector<Source> sources = chosenSources(list, exploration.sourcesOf(pane));
                panes.push_back(analyseSlice(datasetsOf(sources), overlaid(exploration.specOf(pane), taken)));
                std::ranges::copy_if(sources, std::back_inserter(used), [&used](const Source& source) {
                    return std::ranges::none_of(used, [&source](const Source& one) {
                        return one.datasets == source.datasets && one.isBaseline == source.isBaseline;
                    });
                });
            }
            m_report.boards.push_back({board.name, printedBoard(board.layout, panes)});
            for (const Analysis& pane : panes) {
                m_columns = unionOf(m_columns, pane.subject.table.names());
                addOnce(m_origins, pane.origin);
            }
        } catch (const Error& error) {
            m_report.notDrawn.push_back(fmt::format("{}: {}", board.name, error.what()));
        }
    }

    Report finish() {
        if (m_report.figures.empty()) {
            m_report.figures = std::move(m_trivial);
        }
        if (m_report.figures.empty() && m_report.boards.empty()) {
            throw Error("there is nothing to draw{}",
                        m_report.notDrawn.empty() ? "" : ". " + m_report.notDrawn.front());
        }
        for (const auto& [key, value] : m_asked.settings()) {
            if (!isOneOf(key, m_heeded)) {
                throw Error("no view of these inputs takes {} {}", key, excerpt(value));
            }
        }
        for (const Filter& filter : m_asked.where) {
            if (!isOneOf(filter.column, m_columns)) {
                throw Error("there is no column {}; the columns are: {}", excerpt(filter.column),
                            join(m_columns, ", "));
            }
        }
        for (const ReportFigure& figure : m_report.figures) {
            addOnce(m_origins, figure.analysis.origin);
        }
        m_report.title = m_origins.size() == 1 ? "Report on " + m_origins.front() : "Ringside report";
        return std::move(m_report);
    }

private:
    void addSlices(const SlicedView& view) {
        std::vector<ReportFigure> figures;
        std::vector<ReportFigure> trivial;
        Names leftOut;
        for (std::size_t slice = 0; slice < view.slices().size(); ++slice) {
            throwIfStopped(m_stop);
            ReportFigure figure{view.analyse(slice)};
            Analysis& analysis = figure.analysis;
            m_columns = unionOf(m_columns, analysis.subject.table.names());
            if (analysis.result.table.rowCount() == 0) {
                leftOut.push_back(headingOf(figure) + ". " + analysis.result.finding);
            } else {
                // A zoom is in the units of the slice that it was made on.
                analysis.spec.zoom = slice == view.chosen() ? analysis.spec.zoom : Zoom();
                figure.fileName = safeFileName(analysis.spec.view + " " + view.slices()[slice].label);
                addKeyTable(figure);
                figure.isUsual = slice == view.chosen();
                (analysis.result.trivial || analysis.result.uneventful ? trivial : figures)
                    .push_back(std::move(figure));
            }
        }
        std::ranges::move(figures, std::back_inserter(m_report.figures));
        if (!trivial.empty() && !figures.empty()) {
            leftOut.push_back(fmt::format("{}: {} with nothing to compare or explain.",
                                          trivial.front().analysis.result.title, countOf(trivial.size(), "slice")));
        }
        std::ranges::move(trivial, std::back_inserter(m_trivial));
        m_report.notDrawn = unionOf(m_report.notDrawn, leftOut);
    }

    const ViewSpec& m_asked;
    std::stop_token m_stop;
    Report m_report;
    /// They are shown only where there are no others.
    std::vector<ReportFigure> m_trivial;
    /// The asked settings that some view took, and the columns that some view had.
    Names m_heeded;
    Names m_columns;
    Names m_origins;
};

} // namespace

Report makeReport(const std::vector<ListedSource>& list, const Exploration& exploration, const ViewSpec& asked,
                  const std::stop_token& stop) {
    std::vector<Source> sources = shownSources(list);
    const Datasets datasets = datasetsOf(sources);
    // The title that is asked for is the report's own.
    ViewSpec ofFigures = asked;
    ofFigures.edits.title.clear();
    ReportMaker maker(ofFigures, stop);
    for (const NamedBoard& board : exploration.boards) {
        maker.addBoard(board, exploration, list, sources);
    }
    for (const View& view : allViews()) {
        if (applies(view, datasets) && (!asked.kind || asked.kind == view.kind)) {
            maker.addView(view, datasets, exploration.specOf(view));
        }
    }
    Report report = maker.finish();
    report.title = asked.edits.title.empty() ? report.title : asked.edits.title;
    report.provenance = provenanceOf(sources);
    report.provenance.push_back({"Made with", {"Ringside " RINGSIDE_VERSION}});
    return report;
}

std::vector<Highlight> overviewOf(const Report& report) {
    std::vector<Candidate> candidates;
    candidates.reserve(report.figures.size());
    for (const ReportFigure& figure : report.figures) {
        candidates.push_back({&figure.analysis, figure.isUsual});
    }
    return highlightsOf(candidates);
}

std::string titleOf(const ReportFigure& figure) {
    const std::string& own = figure.analysis.spec.edits.title;
    return own.empty() ? figure.analysis.result.title : own;
}

std::string findingOf(const ReportFigure& figure) {
    return figure.analysis.spec.edits.style.renamedInProse(figure.analysis.result.finding);
}

std::string headingOf(const ReportFigure& figure) {
    const Analysis& analysis = figure.analysis;
    return join({titleOf(figure), analysis.slices[analysis.shown].label}, ": ");
}

} // namespace ringside
