#pragma once

#include "core/report/report.h"
#include "ui/export/page.h"

#include <memory>

namespace ringside {

/// A finding of the overview, with a small picture of its figure.
struct ReportCard {
    static constexpr QSizeF sketchSize{440, 260};

    Highlight highlight;
    Figure sketch;
};

/// One way to write a report. It leaves nothing behind unless it is finished. GUI thread only.
class ReportFormat {
public:
    ReportFormat() = default;
    ReportFormat(const ReportFormat&) = delete;
    ReportFormat& operator=(const ReportFormat&) = delete;
    virtual ~ReportFormat() = default;

    /// Whether `add` would have to wait.
    virtual bool isBusy() const { return false; }
    // These are called in this order: once, for each board, and for each figure.
    virtual void addOverview(const std::vector<ReportCard>& cards) = 0;
    virtual void addBoard(const std::string& name, const Drawing& board) = 0;
    virtual void add(std::size_t index, const Figure& figure) = 0;
    virtual void finish() = 0;
};

struct ReportTarget {
    /// A .pdf, a .html, or else a folder.
    std::string path;
    /// Of the figures in a folder.
    std::string format = "png";
    PageSetup options;
};

// Both arguments must outlive the result.
std::unique_ptr<ReportFormat> pdfReport(const Report& report, const ReportTarget& target);
std::unique_ptr<ReportFormat> htmlReport(const Report& report, const ReportTarget& target);
std::unique_ptr<ReportFormat> folderReport(const Report& report, const ReportTarget& target);

/// For where the report has a heading above it.
Figure withoutTitle(const Figure& figure);

} // namespace ringside
