#include "ui/export/html_page.h"

#include "core/base/markup.h"
#include "ui/export/figure_file.h"
#include "ui/export/report_format.h"

#include <fmt/core.h>

#include <algorithm>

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

} // namespace

HtmlPage::HtmlPage(const Report& report)
    : m_report(report), m_html(fmt::format("{0}<title>{1}</title>\n</head>\n<body>\n<h1>{1}</h1>\n<ol>\n", head,
                                           escapeHtml(report.title))) {
    for (std::size_t at = 0; at < report.figures.size(); ++at) {
        m_html += fmt::format("<li><a href=\"#figure-{}\">{}</a><br/>{}</li>\n", at + 1,
                              escapeHtml(headingOf(report.figures[at])),
                              escapeHtml(report.figures[at].analysis.result.finding));
    }
    m_html += "</ol>\n<p><a href=\"#provenance\">Provenance</a></p>\n";
}

void HtmlPage::add(std::size_t index, const Figure& figure, const FigureOptions& options, const Names& files) {
    const ReportFigure& entry = m_report.figures[index];
    const Figure untitled = withoutTitle(figure);
    const Page page = pageFor(untitled, options);
    const std::string svg = paintSvg(untitled, page);
    // On a screen, a layout unit is a pixel.
    m_html += fmt::format(
        "<section id=\"figure-{0}\">\n<h2>{0}. {1}</h2>\n<figure style=\"max-width:{2:.0f}px\">\n{3}</figure>\n",
        index + 1, escapeHtml(entry.analysis.result.title), page.layout.width() * 1.15,
        std::string_view(svg).substr(svg.find("<svg")));
    m_html += tableOf(entry.keyRows);
    Names remarks{escapeHtml(entry.keyRemark)};
    for (const std::string& file : files) {
        remarks.push_back(fmt::format("<a href=\"{}\">{}</a>", escapeHtml(file), formatOf(file)));
    }
    m_html += fmt::format("<p class=\"remark\">{}</p>\n</section>\n", join(remarks, " · "));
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
