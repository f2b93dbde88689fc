#pragma once
#include "ui/export/report_format.h"

namespace ringside {

/// A report as one HTML file that needs no other, runs no script and fetches nothing.
class HtmlPage {
public:
    explicit HtmlPage(const Report& report);

    void addOverview(const std::vector<ReportCard>& cards);
    // `files` are linked under the figure.
    void addBoard(const std::string& name, const Drawing& board, const PageSetup& options, const Names& files = {});
    void add(std::size_t index, const Figure& figure, const PageSetup& options, const Names& files = {});
    std::string finish() const;

private:
    const Report& m_report;
    std::string m_html;
};

} // namespace ringside
