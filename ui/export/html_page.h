#pragma once

#include "core/report/report.h"
#include "ui/export/page.h"

namespace ringside {

/// A report as one HTML file that needs no other, runs no script and fetches nothing.
class HtmlPage {
public:
    explicit HtmlPage(const Report& report);

    /// `files` are linked under it.
    void add(std::size_t index, const Figure& figure, const FigureOptions& options, const Names& files = {});
    std::string finish() const;

private:
    const Report& m_report;
    std::string m_html;
};

} // namespace ringside
