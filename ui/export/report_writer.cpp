#include "ui/export/report_writer.h"

#include "core/base/error.h"
#include "core/chart/editing.h"
#include "core/views/analysis_chart.h"
#include "ui/export/figure_file.h"
#include "ui/plot/board_figure.h"

namespace ringside {

Figure withoutTitle(const Figure& figure) {
    Chart chart = figure.chart();
    chart.title.clear();
    return {std::move(chart), figure.zoom()};
}

void checkTarget(const ReportTarget& target) {
    checkOptions(target.options);
    if (!isOneOf(target.format, figureFormats)) {
        throw Error("a report's figures are {}, not {}", join(figureFormats, ", "), excerpt(target.format));
    }
    if (isOneOf(formatOf(target.path), Spellings{"png", "svg", "csv"})) {
        throw Error("{}: a report is a .pdf, a .html or a folder", target.path);
    }
}

ReportWriter::ReportWriter(Report report, ReportTarget target, const Edits& typed)
    : m_report(std::move(report)), m_target(std::move(target)) {
    checkTarget(m_target);
    Names failures;
    std::vector<ReportFigure> entries;
    std::vector<Chart> charts;
    const auto attempt = [&failures](const ReportFigure& entry, const auto& work) {
        try {
            work();
        } catch (const Error& error) {
            failures.push_back(fmt::format("{}: {}", headingOf(entry), error.what()));
        }
    };
    for (ReportFigure& entry : std::exchange(m_report.figures, {})) {
        attempt(entry, [&] {
            charts.push_back(printedChart(entry.analysis));
            entries.push_back(std::move(entry));
        });
    }
    for (const ReportBoard& board : m_report.boards) {
        std::ranges::copy(board.board.charts, std::back_inserter(charts));
    }
    checkEditsTaken(charts, typed);
    for (std::size_t at = 0; at < entries.size(); ++at) {
        attempt(entries[at], [&] {
            m_figures.push_back(Figure::zoomedLike(std::move(charts[at]), entries[at].analysis.spec.zoom));
            m_report.figures.push_back(std::move(entries[at]));
        });
    }
    if (m_figures.empty() && m_report.boards.empty()) {
        throw Error("there is nothing to draw. {}", join(failures, ". "));
    }
    m_report.notDrawn = unionOf(m_report.notDrawn, failures);
    if (!m_report.notDrawn.empty()) {
        m_report.provenance.emplace_back("Not drawn", m_report.notDrawn);
    }
}

bool ReportWriter::step() {
    if (!m_format) {
        const std::string format = formatOf(m_target.path);
        const auto single = format == "pdf" ? pdfReport : htmlReport;
        m_format = (isOneOf(format, Spellings{"pdf", "html", "htm"}) ? single : folderReport)(m_report, m_target);
        std::vector<ReportCard> cards;
        for (const Highlight& highlight : overviewOf(m_report)) {
            cards.push_back({highlight, {sketchOf(m_figures[highlight.candidate].chart()), {}}});
        }
        m_format->addOverview(cards);
        for (const auto& [name, board] : m_report.boards) {
            m_format->addBoard(name, BoardFigure(board));
        }
    }
    if (m_done == m_figures.size()) {
        m_format->finish();
        return false;
    }
    m_format->add(m_done, m_figures[m_done]);
    ++m_done;
    return true;
}

} // namespace ringside
