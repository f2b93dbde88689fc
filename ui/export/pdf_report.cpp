#include "core/base/files.h"
#include "ui/export/pdf_document.h"
#include "ui/export/report_format.h"
#include "ui/plot/inset.h"
#include "ui/plot/lettering.h"
#include "ui/plot/theme.h"

#include <fmt/core.h>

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
    }

    void addOverview(const std::vector<ReportCard>& cards) override {
        heading("Overview");
        for (const ReportCard& card : cards) {
            addCard(card);
        }
        makeRoom(120);
        heading("All figures");
        m_top += 8;
        for (std::size_t at = 0; at < m_report.figures.size(); ++at) {
            makeRoom(50);
            paragraph(std::to_string(at + 1) + ". " + headingOf(m_report.figures[at]), figureFont(13, true),
                      colours().ink, 1);
            paragraph(findingOf(m_report.figures[at]), figureFont(13), colours().ink, 8);
        }
    }

    void addBoard(const std::string& name, const Drawing& board) override { addDrawing(name, board, 0); }

    void add(std::size_t index, const Figure& figure) override {
        const ReportFigure& entry = m_report.figures[index];
        const Inset& table = entry.keyRows;

        addDrawing(std::to_string(index + 1) + ". " + titleOf(entry), withoutTitle(figure), insetHeight(table));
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
    void place(const Drawing& drawing, QSizeF layout, const QRectF& area) {
        m_painter.save();
        m_painter.translate(area.topLeft());
        m_painter.scale(area.width() / layout.width(), area.width() / layout.width());
        drawing.fill(m_pdf.canvas(), layout);
        m_painter.restore();
    }

    /// It starts a new page unless there is room for `below` under it too.
    void addDrawing(const std::string& title, const Drawing& drawing, double below) {
        PageSetup options = m_target.options;
        const QSizeF room(body.width() + 2 * overhang, body.height() - headingRoom);
        options.size = options.size.empty() ? std::to_string(room.width() / layoutUnitsPerInch) + "in" : options.size;
        const Page page = pageFor(drawing, options);
        const QSizeF asked = page.inches * layoutUnitsPerInch;
        const QSizeF size = asked * std::min({1.0, room.width() / asked.width(), room.height() / asked.height()});
        makeRoom(std::min(headingRoom + size.height() + below + 20, body.height() - 1));
        heading(title);
        place(drawing, page.layout, {QPointF(body.left() - overhang, m_top), size});
        m_top += size.height() - overhang;
    }

    void addCard(const ReportCard& card) {
        const Highlight& highlight = card.highlight;
        const QSizeF size = ReportCard::sketchSize * 0.55;
        makeRoom(size.height() + 12);
        const double top = m_top + 10;
        const int page = m_pages;
        place(card.sketch, ReportCard::sketchSize, {QPointF(body.left() - 8, top - 6), size});
        m_top = top;
        m_indent = size.width();
        paragraph(fmt::format("{}. {}", highlight.candidate + 1, headingOf(m_report.figures[highlight.candidate])),
                  figureFont(13, true), colours().ink, 3);
        paragraph(join({std::string(wordsOf(highlight.news)), highlight.trouble}, ": "), figureFont(bodyTextSize, true),
                  highlight.news == News::Bad ? colours().vermilion.darker(135) : colours().vermilion, 3);
        paragraph(join({highlight.finding, describeOthers(highlight)}, " "), figureFont(bodyTextSize), colours().ink,
                  0);
        m_indent = 0;
        m_top = page == m_pages ? std::max(m_top, top + size.height() - 6) : m_top;
    }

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
        const QString text = wrappedLines(font, plainText(words), body.width() - m_indent).join('\n');
        const int flags = static_cast<int>(Qt::AlignTop | Qt::AlignLeft) | Qt::TextDontClip;
        m_painter.setFont(font);
        const double height = m_painter.boundingRect(body, flags, text).height();
        makeRoom(height);
        m_painter.setFont(font);
        m_painter.setPen(colour);
        m_painter.drawText(QRectF(body.left() + m_indent, m_top, body.width() - m_indent, height), flags, text);
        m_top += height + gap;
    }

    const Report& m_report;
    const ReportTarget& m_target;
    PdfDocument m_pdf;
    QPainter& m_painter;
    double m_top = body.top();
    double m_indent = 0;
    int m_pages = 0;
};

} // namespace

std::unique_ptr<ReportFormat> pdfReport(const Report& report, const ReportTarget& target) {
    return std::make_unique<PdfReport>(report, target);
}

} // namespace ringside
