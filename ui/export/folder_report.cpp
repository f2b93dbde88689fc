#include "core/table/writers/table_writer.h"
#include "ui/export/figure_folder.h"
#include "ui/export/html_page.h"
#include "ui/export/report_format.h"

#include <fmt/core.h>

namespace ringside {
namespace {

class FolderReport : public ReportFormat {
public:
    FolderReport(const Report& report, const ReportTarget& target)
        : m_report(report), m_target(target), m_folder(target.path), m_index(report) {}

    bool isBusy() const override { return m_folder.isBusy(); }

    void add(std::size_t index, const Figure& figure) override {
        const ReportFigure& entry = m_report.figures[index];
        const std::string stem = fmt::format("{:03}-{}", index + 1, entry.fileName);
        const Names files{stem + "." + m_target.format, "tables/" + stem + ".csv"};
        m_folder.add(files[0], paintAs(m_target.format, figure, m_target.options));
        m_folder.add(files[1], [table = entry.analysis.result.table] { return tableText(table, TableFormat::Csv); });
        m_index.add(index, figure, m_target.options, files);
    }

    void finish() override {
        m_folder.add("index.html", [html = m_index.finish()] { return html; });
        m_folder.add(fmt::format("tables/{}", reportMarker), [] { return std::string(); });
        m_folder.publish();
    }

private:
    const Report& m_report;
    const ReportTarget& m_target;
    FigureFolder m_folder;
    HtmlPage m_index;
};

} // namespace

std::unique_ptr<ReportFormat> folderReport(const Report& report, const ReportTarget& target) {
    return std::make_unique<FolderReport>(report, target);
}

} // namespace ringside
