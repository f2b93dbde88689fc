#pragma once

#include "ui/figures/figure.h"
#include "ui/figures/hit_test.h"

#include <QPixmap>
#include <QWidget>

namespace ringside {

/// A figure on the screen. Pointing shows values, the wheel zooms, dragging pans, and a double click shows everything.
class FigureView : public QWidget {
    Q_OBJECT

public:
    explicit FigureView(QWidget* parent = nullptr);

    void setFigure(Figure figure);
    const Figure& figure() const { return m_figure; }
    void resetZoom();

    /// Where the panels are now.
    const std::vector<Frame>& frames();
    /// What the card beside the pointer says.
    QStringList hoverText() const;

signals:
    void zoomChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Drag {
        std::size_t panel;
        Frame frame;
        QPointF start;
    };

    std::optional<std::size_t> panelAt(QPointF place);
    void zoomTo(std::size_t panel, const Frame& frame, const QRectF& pageRect);
    void invalidate();

    Figure m_figure;
    /// Hovering repaints only the card over this.
    QPixmap m_picture;
    std::vector<Frame> m_frames;
    std::optional<Hit> m_hover;
    QPointF m_pointer;
    std::optional<Drag> m_drag;
};

} // namespace ringside
