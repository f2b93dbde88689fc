#pragma once

#include "ui/export/report_format.h"

namespace ringside {

/// Writes a report a figure at a time, so that its caller can show progress. Destroying it cancels, and leaves whatever
/// was at the target as it was. Every function throws an Error that names the file and the cause.
class ReportWriter {
public:
    /// Lays the figures out, which any thread may do. Some figure must take each of the `typed` edits.
    ReportWriter(Report report, ReportTarget target, const Edits& typed = {});

    std::size_t figureCount() const { return m_figures.size(); }
    std::size_t figuresDone() const { return m_done; }
    const Report& report() const { return m_report; }
    /// Whether `step` would have to wait.
    bool isBusy() const { return m_format && m_format->isBusy(); }
    /// Returns false once the report is written. GUI thread only.
    bool step();
    /// Removes what is unfinished now, where others may still hold the writer.
    void abandon() { m_format.reset(); }

private:
    Report m_report;
    ReportTarget m_target;
    std::vector<Figure> m_figures;
    std::unique_ptr<ReportFormat> m_format;
    std::size_t m_done = 0;
};

/// Throws an Error if no report could be written so.
void checkTarget(const ReportTarget& target);

} // namespace ringside
