#include "core/base/error.h"
#include "core/base/markup.h"
#include "core/table/writers/table_writer.h"
#include "ui/export/figure_folder.h"
#include "ui/export/html_page.h"
#include "ui/export/report_format.h"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace ringside {
namespace {

namespace fs = std::filesystem;

fs::path markerIn(const fs::path& folder) {
    return folder / "tables" / reportMarker;
}

/// Returns the folder, unless a report would replace or hide something in it that no report wrote.
std::string checkedFolder(const std::string& folder) {
    std::error_code ignored;
    for (const char* name : {"index.html", "tables"}) {
        if (fs::exists(fs::path(folder) / name, ignored) && !fs::exists(markerIn(folder), ignored)) {
            throw Error(
                "{} already holds {}, which is not a report's; choose another folder, so that nothing is overwritten",
                folder, name);
        }
    }
    return folder;
}

/// The figures and tables of the report that the folder holds. Its page links to each, and the user may have added
/// others.
Names filesOfEarlierReport(const fs::path& folder) {
    std::ostringstream page;
    page << std::ifstream(folder / "index.html").rdbuf();
    const std::string html = page.str();
    Names files;
    std::error_code ignored;
    for (const std::string within : {"", "tables/"}) {
        for (const fs::directory_entry& entry : fs::directory_iterator(folder / within, ignored)) {
            if (const std::string name = within + entry.path().filename().string();
                containsInLongText(html, "href=\"" + name + "\"")) {
                files.push_back(name);
            }
        }
    }
    return files;
}

class FolderReport : public ReportFormat {
public:
    FolderReport(const Report& report, const ReportTarget& target)
        : m_report(report), m_target(target), m_folder(checkedFolder(target.path)), m_index(report),
          m_outdated(filesOfEarlierReport(target.path)) {}

    bool isBusy() const override { return m_folder.isBusy(); }

    void addOverview(const std::vector<ReportCard>& cards) override { m_index.addOverview(cards); }

    void addBoard(const std::string& name, const Drawing& board) override {
        const std::string file = fmt::format("board{}-{}.{}", ++m_boards, safeFileName(name), m_target.format);
        m_folder.add(file, paintAs(m_target.format, board, m_target.options));
        std::erase(m_outdated, file);
        m_index.addBoard(name, board, m_target.options, {file});
    }

    void add(std::size_t index, const Figure& figure) override {
        const ReportFigure& entry = m_report.figures[index];
        const std::string stem = fmt::format("{:03}-{}", index + 1, entry.fileName);
        const Names files{stem + "." + m_target.format, "tables/" + stem + ".csv"};
        m_folder.add(files[0], paintAs(m_target.format, figure, m_target.options));
        m_folder.add(files[1], [table = entry.analysis.result.table] { return tableText(table, TableFormat::Csv); });
        m_outdated = without(m_outdated, files);
        m_index.add(index, figure, m_target.options, files);
    }

    void finish() override {
        m_folder.add("index.html", [html = m_index.finish()] { return html; });
        m_folder.add(fmt::format("tables/{}", reportMarker), [] { return std::string(); });
        m_folder.publish();
        for (const std::string& name : m_outdated) {
            std::error_code ignored;
            fs::remove(fs::path(m_target.path) / name, ignored);
        }
    }

private:
    const Report& m_report;
    const ReportTarget& m_target;
    FigureFolder m_folder;
    HtmlPage m_index;
    Names m_outdated;
    std::size_t m_boards = 0;
};

} // namespace

std::unique_ptr<ReportFormat> folderReport(const Report& report, const ReportTarget& target) {
    return std::make_unique<FolderReport>(report, target);
}

} // namespace ringside
