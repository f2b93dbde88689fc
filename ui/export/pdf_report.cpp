#include "core/base/files.h"
#include "ui/export/pdf_document.h"
#include "ui/export/report_format.h"
#include "ui/plot/inset.h"
#include "ui/plot/lettering.h"
#include "ui/plot/theme.h"

namespace ringside {
namespace {

constexpr QSizeF paperInches{210 / millimetresPerInch, 297 / millimetresPerInch};
constexpr QSizeF paper = paperInches * layoutUnitsPerInch;
constexpr QRectF body{66, 62, paper.width() - 132, paper.height() - 136};
/// A figure has a margin of its own, by which it stands out from the text.
constexpr double overhang = 16;
constexpr double headingRoom = 44;

class PdfReport : public ReportFormat {
public:
    PdfReport(const Report& report, const ReportTarget& target)
        : m_report(report), m_target(target), m_pdf(plainText(report.title), paperInches, paper.width()),
          m_painter(m_pdf.canvas().painter()) {
        paragraph(report.title, figureFont(26, true), colours().ink, 16);
        for (std::size_t at = 0; at < report.figures.size(); ++at) {
            makeRoom(50);
            paragraph(std::to_string(at + 1) + ". " + headingOf(report.figures[at]), figureFont(13, true),
                      colours().ink, 1);
            paragraph(report.figures[at].analysis.result.finding, figureFont(13), colours().ink, 8);
        }
    }

    void add(std::size_t index, const Figure& titled) override {
        const ReportFigure& entry = m_report.figures[index];
        const Figure figure = withoutTitle(titled);
        FigureOptions options = m_target.options;
        const QSizeF room(body.width() + 2 * overhang, body.height() - headingRoom);
        options.size = options.size.empty() ? std::to_string(room.width() / layoutUnitsPerInch) + "in" : options.size;
        const Page page = pageFor(figure, options);
        const QSizeF asked = page.inches * layoutUnitsPerInch;
        const QSizeF size = asked * std::min({1.0, room.width() / asked.width(), room.height() / asked.height()});
        const Inset& table = entry.keyRows;

        makeRoom(std::min(headingRoom + size.height() + insetHeight(table) + 20, body.height() - 1));
        heading(std::to_string(index + 1) + ". " + entry.analysis.result.title);
        m_painter.save();
        m_painter.translate(body.left() - overhang, m_top);
        m_painter.scale(size.width() / page.layout.width(), size.width() / page.layout.width());
        figure.paint(m_pdf.canvas(), page.layout);
        m_painter.restore();
        m_top += size.height() - overhang;

        makeRoom(insetHeight(table) + 20);
        QRectF area(body.left(), m_top, body.width(), insetHeight(table));
        m_top = area.bottom() + 4;
        paintInset(m_painter, table, area);
        paragraph(entry.keyRemark, figureFont(tickTextSize), colours().muted, 0);
    }

    void finish() override {
        makeRoom(200);
        heading("Provenance");
        for (const auto& [title, lines] : m_report.provenance) {
            m_top += 10;
            makeRoom(40);
            paragraph(title, figureFont(bodyTextSize, true), colours().ink, 2);
            for (const std::string& line : lines) {
                paragraph(line, figureFont(bodyTextSize), colours().ink, 1);
            }
        }
        numberPage();
        replaceFile(m_target.path, m_pdf.finish());
    }

private:
    void numberPage() {
        m_painter.setFont(figureFont(tickTextSize));
        m_painter.setPen(colours().muted);
        m_painter.drawText(QRectF(body.left(), body.bottom() + 16, body.width(), 20), Qt::AlignCenter,
                           QString::number(++m_pages));
    }

    void makeRoom(double height) {
        if (m_top + height > body.bottom() && m_top > body.top()) {
            numberPage();
            m_pdf.newPage();
            m_top = body.top();
        }
    }

    void heading(const std::string& text) {
        m_top += m_top > body.top() ? 22 : 0;
        paragraph(text, figureFont(17, true), colours().ink, 0);
    }

    void paragraph(const std::string& words, const QFont& font, const QColor& colour, double gap) {
        if (words.empty()) {
            return;
        }
        const QString text = plainText(words);
        QTextOption wrapping;
        wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        m_painter.setFont(font);
        const double height = m_painter.boundingRect(body, text, wrapping).height();
        makeRoom(height);
        m_painter.setFont(font);
        m_painter.setPen(colour);
        m_painter.drawText(QRectF(body.left(), m_top, body.width(), height + 1), text, wrapping);
        m_top += height + gap;
    }

    const Report& m_report;
    const ReportTarget& m_target;
    PdfDocument m_pdf;
    QPainter& m_painter;
    double m_top = body.top();
    int m_pages = 0;
};

} // namespace

std::unique_ptr<ReportFormat> pdfReport(const Report& report, const ReportTarget& target) {
    return std::make_unique<PdfReport>(report, target);
}

} // namespace ringside
