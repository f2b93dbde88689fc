#include "ui/plot/board_figure.h"

#include "ui/plot/canvas.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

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
    std::vector<QRectF> placed;
    for (double top = 0; placed.size() < m_figures.size(); top = placed.back().bottom()) {
        const auto row =
            std::span(m_figures).subspan(placed.size(), std::min(columns, m_figures.size() - placed.size()));
        double height = 0;
        for (const Figure& figure : row) {
            height = std::max(height, figure.naturalHeight(cellWidth));
        }
        for (std::size_t column = 0; column < row.size(); ++column) {
            placed.emplace_back(cellWidth * static_cast<double>(column), top, cellWidth, height);
        }
    }
    return placed;
}

double BoardFigure::naturalHeight(double width) const {
    constexpr double ample = 2000;
    const QRectF room = m_heading.roomForOthers({width, ample});
    return ample - room.height() + naturalCells(room.width()).back().bottom();
}

std::vector<QRectF> BoardFigure::cells(QSizeF size) const {
    const QRectF room = m_heading.roomForOthers(size);
    std::vector<QRectF> placed = naturalCells(room.width());
    const double stretch = room.height() / placed.back().bottom();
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
