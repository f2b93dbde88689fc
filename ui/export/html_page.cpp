#include "ui/export/html_page.h"

#include "core/base/markup.h"
#include "ui/export/figure_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace ringside {
namespace {

constexpr const char* head = R"html(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>
<style>
body { font: 15px/1.45 "Liberation Sans", Arial, Helvetica, sans-serif; color: #1c2128; background: #fff;
       max-width: 1280px; margin: 2em auto; padding: 0 2em; overflow-wrap: anywhere; }
a { color: #0072b2; text-decoration: none; }
ol li { margin-bottom: .5em; }
section { border-top: 1px solid #d0d4da; margin-top: 2em; break-inside: avoid; }
h2 { margin-bottom: 0; }
h3 { font-size: 1em; margin-bottom: 0; }
ul { margin-top: .2em; }
figure { margin: 0 0 0 -18px; }
svg { width: 100%; height: auto; }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: .15em 1.4em .15em 0; text-align: left; overflow-wrap: normal; }
th { border-bottom: 1px solid #969da6; }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(290px, 1fr)); gap: 14px; margin: 1em 0; }
.card { border: 1px solid #d0d4da; border-radius: 8px; padding: 10px 14px; color: inherit; font-size: 14px; }
.card p { margin: .3em 0; }
.bad { border-top: 4px solid #b3261e; }
.caution { border-top: 4px solid #e69f00; }
.number { text-align: right; }
.remark { color: #5c6570; font-size: 13px; }
</style>
)html";

std::string tableOf(const std::vector<Names>& rows) {
    if (rows.empty()) {
        return {};
    }
    const auto holdsNumbers = [&rows](std::size_t column) {
        return std::all_of(rows.begin() + 1, rows.end(), [column](const Names& row) {
            return row[column].empty() || isDigit(row[column].front()) || row[column].starts_with("\u2212");
        });
    };
    std::string html = "<table>\n";
    for (const Names& row : rows) {
        html += "<tr>";
        for (std::size_t column = 0; column < row.size(); ++column) {
            html += fmt::format("<{0}{1}>{2}</{0}>", &row == &rows.front() ? "th" : "td",
                                holdsNumbers(column) ? " class=\"number\"" : "", escapeHtml(row[column]));
        }
        html += "</tr>\n";
    }
    return html + "</table>\n";
}

std::string inlineSvg(const Drawing& drawing, const Page& page) {
    const std::string svg = paintSvg(drawing, page);
    return svg.substr(svg.find("<svg"));
}

std::string figureElement(const Drawing& drawing, const PageSetup& options) {
    const Page page = pageFor(drawing, options);
    // On a screen, a layout unit is a pixel.
    return fmt::format("<figure style=\"max-width:{:.0f}px\">\n{}</figure>\n", page.layout.width() * 1.15,
                       inlineSvg(drawing, page));
}

std::string remarkElement(const std::string& remark, const Names& files) {
    Names remarks{escapeHtml(remark)};
    for (const std::string& file : files) {
        remarks.push_back(fmt::format("<a href=\"{}\">{}</a>", escapeHtml(file), formatOf(file)));
    }
    return fmt::format("<p class=\"remark\">{}</p>\n", join(remarks, " · "));
}

} // namespace

HtmlPage::HtmlPage(const Report& report)
    : m_report(report),
      m_html(fmt::format("{0}<title>{1}</title>\n</head>\n<body>\n<h1>{1}</h1>\n", head, escapeHtml(report.title))) {}

void HtmlPage::addOverview(const std::vector<ReportCard>& cards) {
    constexpr std::array classes{"card", "card caution", "card bad"};
    m_html += "<h2>Overview</h2>\n<div class=\"cards\">\n";
    for (const auto& [highlight, sketch] : cards) {
        m_html +=
            fmt::format("<a class=\"{}\" href=\"#figure-{}\">\n<h3>{}</h3>\n{}<p><strong>{}</strong> {}</p>\n</a>\n",
                        classes.at(static_cast<std::size_t>(highlight.news)), highlight.candidate + 1,
                        escapeHtml(headingOf(m_report.figures[highlight.candidate])),
                        inlineSvg(sketch, {ReportCard::sketchSize / layoutUnitsPerInch, ReportCard::sketchSize}),
                        escapeHtml(join({std::string(wordsOf(highlight.news)), highlight.trouble}, ": ")),
                        escapeHtml(join({highlight.finding, describeOthers(highlight)}, " ")));
    }
    m_html += "</div>\n<h2>All figures</h2>\n<ol>\n";
    for (std::size_t at = 0; at < m_report.figures.size(); ++at) {
        m_html += fmt::format("<li><a href=\"#figure-{}\">{}</a><br/>{}</li>\n", at + 1,
                              escapeHtml(headingOf(m_report.figures[at])), escapeHtml(findingOf(m_report.figures[at])));
    }
    m_html += "</ol>\n<p><a href=\"#provenance\">Provenance</a></p>\n";
}

void HtmlPage::addBoard(const std::string& name, const Drawing& board, const PageSetup& options, const Names& files) {
    m_html += fmt::format("<section>\n<h2>{}</h2>\n{}{}</section>\n", escapeHtml(name), figureElement(board, options),
                          remarkElement({}, files));
}

void HtmlPage::add(std::size_t index, const Figure& figure, const PageSetup& options, const Names& files) {
    const ReportFigure& entry = m_report.figures[index];
    m_html += fmt::format("<section id=\"figure-{0}\">\n<h2>{0}. {1}</h2>\n{2}{3}{4}</section>\n", index + 1,
                          escapeHtml(titleOf(entry)), figureElement(withoutTitle(figure), options),
                          tableOf(entry.keyRows), remarkElement(entry.keyRemark, files));
}

std::string HtmlPage::finish() const {
    std::string end = "<section id=\"provenance\">\n<h2>Provenance</h2>\n";
    for (const auto& [heading, lines] : m_report.provenance) {
        end += fmt::format("<h3>{}</h3>\n<ul>\n", escapeHtml(heading));
        for (const std::string& line : lines) {
            end += fmt::format("<li>{}</li>\n", escapeHtml(line));
        }
        end += "</ul>\n";
    }
    return m_html + end + "</section>\n</body>\n</html>\n";
}

} // namespace ringside
