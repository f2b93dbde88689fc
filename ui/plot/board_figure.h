#pragma once

#include "core/chart/board.h"
#include "ui/plot/figure.h"

namespace ringside {

/// How many of so many figures stand in a row of that width, unless the user has `asked` for more than 0.
std::size_t boardColumns(std::size_t figures, double width, std::size_t asked);
/// The cells of figures that need these heights, in rows from the origin. A figure beside a much taller one is not
/// stretched to match it.
std::vector<QRectF> boardCells(const std::vector<double>& heights, std::size_t columns, double cellWidth);
double bottomOf(const std::vector<QRectF>& cells);

/// A board as a grid of figures, which has fewer columns on a narrow page. GUI thread only.
class BoardFigure : public Drawing {
public:
    /// The board has at least one chart.
    explicit BoardFigure(Board board);

    std::string title() const override { return m_heading.title(); }
    QSizeF naturalSize() const override;
    double naturalHeight(double width) const override;
    bool fits(QSizeF size) const override;
    void fill(Canvas& canvas, QSizeF size) const override;

private:
    std::size_t mostColumns() const;
    /// Where each figure stands if each row has the height that suits it.
    std::vector<QRectF> naturalCells(double width) const;
    std::vector<QRectF> cells(QSizeF size) const;

    /// A figure that has only the board's title and the legend that its figures share.
    Figure m_heading;
    std::vector<Figure> m_figures;
    std::size_t m_columns;
};

} // namespace ringside
