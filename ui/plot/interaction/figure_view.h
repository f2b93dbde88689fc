#pragma once

#include "core/table/filter.h"
#include "ui/plot/figure.h"
#include "ui/plot/interaction/axis_gesture.h"
#include "ui/plot/marks/hit_test.h"

#include <QPixmap>
#include <QWidget>

namespace ringside {

/// What a menu was asked for.
struct Pointed {
    /// On the screen.
    QPoint place;
    std::optional<Spot> spot;
    /// Nothing outside the panels.
    std::optional<std::size_t> panel;
    /// In that panel: of the dot that is pointed at, or else of the pointer.
    Position data;
    /// The row of the view's table.
    MarkId mark;
    /// What the mark's card says.
    QStringList values;
};

/// A figure on the screen. Pointing or the arrow keys show values, a click or Enter chooses a mark, the wheel or plus
/// and minus zoom, dragging pans, and a double click shows everything.
/// Along time, W and S zoom and A and D pan too, and dragging chooses a range unless it pans.
/// A click on the legend hides a series, and a double click on it or on any other text is for editing.
class FigureView : public QWidget {
    Q_OBJECT

public:
    explicit FigureView(QWidget* parent = nullptr);

    void setFigure(Figure figure);
    const Figure& figure() const { return m_figure; }
    /// Does not signal, since it is not the user's doing.
    void setZoom(const Zoom& zoom);
    void resetZoom();
    /// Outlines the marks of these rows, which are in order.
    void setSelectedMarks(Rows marks);
    const Rows& selectedMarks() const { return m_selected; }

    /// Where the panels are now.
    const std::vector<Frame>& frames();
    /// Where its texts are now.
    const Spots& spots();
    /// What the card beside the pointer says.
    QStringList hoverText() const;
    /// The marks in other panels that stand where the pointer is in its own.
    const std::vector<Hit>& linkedHovers() const { return m_linked; }

    /// Many panels take more height than there is, and are then scrolled.
    int heightForWidth(int width) const override;

signals:
    /// It was given another figure.
    void replaced();
    void zoomed();
    /// Nothing for a click on no mark.
    void markChosen(ringside::MarkId mark);
    void brushed(const std::vector<ringside::Filter>& conditions);
    /// In the chart's `timeColumn`.
    void rangeChosen(ringside::Range range);
    /// By a double click. `value` is what the vertical axis reads there.
    void markOpened(std::size_t mark, double value);
    void axisMoved(std::size_t from, std::size_t to);
    void axisInverted(std::size_t axis);
    void spotClicked(const ringside::Spot& spot);
    void spotDoubleClicked(const ringside::Spot& spot);
    /// By the right button, or by the menu key for the mark that the arrows are on.
    void menuRequested(const ringside::Pointed& pointed);
    void focused();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    struct Drag {
        std::size_t panel;
        Frame frame;
        QPointF start;
        std::optional<AxisGesture> onAxis;
        QPixmap picture;
        bool moved = false;
        bool choosesRange = false;
    };

    std::optional<std::size_t> panelAt(QPointF place);
    std::optional<Spot> spotAt(QPointF place);
    void hover(std::optional<Hit> hit, std::size_t panel);
    void stepHover(QPointF direction);
    void choose();
    /// Returns whether the key was one of W, A, S and D in a chart along time.
    bool travel(int key, QPointF pivot);
    void zoomAbout(std::size_t panel, QPointF pivot, QSizeF factor);
    void zoomTo(std::size_t panel, const Frame& frame, const QRectF& pageRect);
    void invalidate();

    Figure m_figure;
    /// With the selection on it. Hovering repaints only the card over this.
    QPixmap m_picture;
    bool m_isSlowToPaint = false;
    std::vector<Frame> m_frames;
    Spots m_spots;
    Rows m_selected;
    std::optional<Hit> m_hover;
    std::vector<Hit> m_linked;
    /// Beside some of those.
    std::vector<std::pair<QRectF, QString>> m_remarks;
    QPointF m_pointer;
    std::optional<Drag> m_drag;
    bool m_isPressed = false;
};

/// Holds the view, and scrolls it where its figure is taller than the room.
QWidget* scrollingFigure(QWidget* view);

} // namespace ringside
