#include "core/base/files.h"
#include "ui/export/html_page.h"
#include "ui/export/report_format.h"

namespace ringside {
namespace {

class HtmlReport : public ReportFormat {
public:
    HtmlReport(const Report& report, const ReportTarget& target) : m_target(target), m_page(report) {}

    void addOverview(const std::vector<ReportCard>& cards) override { m_page.addOverview(cards); }
    void addBoard(const std::string& name, const Drawing& board) override {
        m_page.addBoard(name, board, m_target.options);
    }
    void add(std::size_t index, const Figure& figure) override { m_page.add(index, figure, m_target.options); }
    void finish() override { replaceFile(m_target.path, m_page.finish()); }

private:
    const ReportTarget& m_target;
    HtmlPage m_page;
};

} // namespace

std::unique_ptr<ReportFormat> htmlReport(const Report& report, const ReportTarget& target) {
    return std::make_unique<HtmlReport>(report, target);
}

} // namespace ringside
