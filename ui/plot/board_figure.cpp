#include "ui/plot/board_figure.h"

#include "ui/plot/canvas.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <span>

namespace ringside {

namespace {

/// Two of these fit across a page of a paper.
constexpr double narrowestCell = 360;

} // namespace

std::size_t boardColumns(std::size_t figures, double width, std::size_t asked) {
    // Three in a row leave no hole, which two and one would.
    const auto most = figures == 3 ? figures : static_cast<std::size_t>(std::ceil(std::sqrt(figures)));
    const auto fitting = static_cast<std::size_t>(std::min(width / narrowestCell, 100.0));
    return std::max<std::size_t>(1, asked > 0 ? std::min(asked, figures) : std::min(fitting, most));
}

std::vector<QRectF> boardCells(const std::vector<double>& heights, std::size_t columns, double cellWidth) {
    constexpr double mostStretch = 1.5;
    // One that only says why it is empty needs no height of its own.
    constexpr double shortest = 200;
    std::vector<QRectF> cells;
    while (cells.size() < heights.size()) {
        const auto row = std::span(heights).subspan(cells.size(), std::min(columns, heights.size() - cells.size()));
        const double top = bottomOf(cells);
        const double tallest = std::max(std::ranges::max(row), shortest);
        for (std::size_t column = 0; column < row.size(); ++column) {
            cells.emplace_back(cellWidth * static_cast<double>(column), top, cellWidth,
                               std::min(tallest, mostStretch * std::max(row[column], shortest)));
        }
    }
    return cells;
}

double bottomOf(const std::vector<QRectF>& cells) {
    return cells.empty() ? 0 : std::ranges::max(cells, {}, &QRectF::bottom).bottom();
}

BoardFigure::BoardFigure(Board board) : m_heading(std::move(board.heading), {}), m_columns(board.columns) {
    for (std::size_t at = 0; at < board.charts.size(); ++at) {
        m_figures.push_back(Figure::zoomedLike(std::move(board.charts[at]), board.zooms.at(at)));
    }
}

std::size_t BoardFigure::mostColumns() const {
    return boardColumns(m_figures.size(), std::numeric_limits<double>::infinity(), m_columns);
}

QSizeF BoardFigure::naturalSize() const {
    QSizeF largest(0, 0);
    for (const Figure& figure : m_figures) {
        largest = largest.expandedTo(figure.naturalSize());
    }
    const auto columns = static_cast<double>(mostColumns());
    // Side by side at their full width, the figures would make a page too wide to print or to show.
    const double width = std::round(largest.width() * columns * (columns > 1 ? 0.65 : 1));
    return {width, naturalHeight(width)};
}

std::vector<QRectF> BoardFigure::naturalCells(double width) const {
    const std::size_t columns = boardColumns(m_figures.size(), width, m_columns);
    const double cellWidth = std::floor(width / static_cast<double>(columns));
    std::vector<double> heights(m_figures.size());
    std::ranges::transform(m_figures, heights.begin(),
                           [cellWidth](const Figure& figure) { return figure.naturalHeight(cellWidth); });
    return boardCells(heights, columns, cellWidth);
}

double BoardFigure::naturalHeight(double width) const {
    constexpr double ample = 2000;
    const QRectF room = m_heading.roomForOthers({width, ample});
    return ample - room.height() + bottomOf(naturalCells(room.width()));
}

std::vector<QRectF> BoardFigure::cells(QSizeF size) const {
    const QRectF room = m_heading.roomForOthers(size);
    std::vector<QRectF> placed = naturalCells(room.width());
    const double stretch = room.height() / bottomOf(placed);
    for (QRectF& cell : placed) {
        // Whole units keep the hard lines of every figure crisp.
        cell = {cell.left(), std::round(room.top() + cell.top() * stretch), cell.width(), cell.height() * stretch};
    }
    return placed;
}

bool BoardFigure::fits(QSizeF size) const {
    return std::ranges::equal(m_figures, cells(size),
                              [](const Figure& figure, const QRectF& cell) { return figure.fits(cell.size()); });
}

void BoardFigure::fill(Canvas& canvas, QSizeF size) const {
    m_heading.fill(canvas, size);
    const std::vector<QRectF> placed = cells(size);
    for (std::size_t at = 0; at < placed.size(); ++at) {
        canvas.painter().save();
        canvas.painter().translate(placed[at].topLeft());
        m_figures[at].fill(canvas, placed[at].size());
        canvas.painter().restore();
    }
}

} // namespace ringside
