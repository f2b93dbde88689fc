#include "ui/figures/figure_view.h"

#include "ui/figures/style.h"

#include <QMouseEvent>
#include <QPainter>

namespace ringside {
namespace {

void paintCard(QPainter& painter, const QStringList& lines, QPointF pointer, const QRectF& bounds) {
    constexpr double padding = 8;
    const QFont plain = figureFont(bodyTextSize);
    const QFont bold = figureFont(bodyTextSize, true);
    const double lineHeight = textSize(plain, "x").height() + 2;
    double width = textSize(bold, lines.front()).width();
    for (const QString& line : lines.mid(1)) {
        width = std::max(width, textSize(plain, QString(line).remove('\t')).width() + 18);
    }

    QRectF card(pointer + QPointF(14, 14),
                QSizeF(width + 2 * padding, lineHeight * static_cast<double>(lines.size()) + 2 * padding));
    if (card.right() > bounds.right()) {
        card.moveLeft(std::max(pointer.x() - 14 - card.width(), bounds.left()));
    }
    if (card.bottom() > bounds.bottom()) {
        card.moveTop(std::max(pointer.y() - 14 - card.height(), bounds.top()));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours::ink);
    painter.drawRoundedRect(card, 5, 5);

    QRectF row(card.topLeft() + QPointF(padding, padding), QSizeF(width, lineHeight));
    painter.setPen(colours::paper);
    painter.setFont(bold);
    painter.drawText(row, Qt::AlignVCenter, lines.front());
    painter.setFont(plain);
    for (const QString& line : lines.mid(1)) {
        row.translate(0, lineHeight);
        painter.setPen(blend(colours::ink, colours::paper, 0.7));
        painter.drawText(row, Qt::AlignVCenter, line.section('\t', 0, 0));
        painter.setPen(colours::paper);
        painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, line.section('\t', 1));
    }
}

} // namespace

FigureView::FigureView(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
    setMinimumSize(480, 320);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

void FigureView::setFigure(Figure figure) {
    m_figure = std::move(figure);
    m_drag.reset();
    setAccessibleName(m_figure.scene().title);
    setAccessibleDescription(m_figure.scene().finding);
    invalidate();
}

void FigureView::resetZoom() {
    m_figure.resetZoom();
    invalidate();
}

void FigureView::invalidate() {
    m_picture = {};
    m_hover.reset();
    update();
    emit zoomChanged();
}

const std::vector<Frame>& FigureView::frames() {
    if (const QSize pixels = size() * devicePixelRatioF(); m_picture.size() != pixels) {
        m_picture = QPixmap(pixels);
        m_frames = m_figure.paint(m_picture, size(), devicePixelRatioF());
        m_picture.setDevicePixelRatio(devicePixelRatioF());
        m_hover.reset();
    }
    return m_frames;
}

QStringList FigureView::hoverText() const {
    return m_hover ? m_figure.scene().describe(m_hover->id) : QStringList();
}

std::optional<std::size_t> FigureView::panelAt(QPointF place) {
    for (std::size_t panel = 0; panel < frames().size(); ++panel) {
        if (m_frames[panel].rect.contains(place)) {
            return panel;
        }
    }
    return std::nullopt;
}

void FigureView::zoomTo(std::size_t panel, const Frame& frame, const QRectF& pageRect) {
    const auto xAt = [&frame](double x) { return frame.x.valueAt((x - frame.rect.left()) / frame.rect.width()); };
    const auto yAt = [&frame](double y) { return frame.y.valueAt((frame.rect.bottom() - y) / frame.rect.height()); };
    m_figure.zoomTo(panel,
                    {{xAt(pageRect.left()), xAt(pageRect.right())}, {yAt(pageRect.bottom()), yAt(pageRect.top())}});
    invalidate();
}

void FigureView::paintEvent(QPaintEvent* /*event*/) {
    frames();
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_picture);
    if (!m_hover) {
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.strokePath(m_hover->outline, QPen(colours::paper, 4));
    painter.strokePath(m_hover->outline, QPen(colours::ink, 2));
    paintCard(painter, hoverText(), m_pointer, rect());
}

void FigureView::mouseMoveEvent(QMouseEvent* event) {
    m_pointer = event->position();
    if (m_drag) {
        zoomTo(m_drag->panel, m_drag->frame, m_drag->frame.rect.translated(m_drag->start - m_pointer));
        return;
    }
    const std::optional<std::size_t> panel = panelAt(m_pointer);
    m_hover = panel ? hitTest(m_figure.scene().panels[*panel], m_frames[*panel], m_pointer) : std::nullopt;
    update();
}

void FigureView::mousePressEvent(QMouseEvent* event) {
    if (const auto panel = panelAt(event->position());
        panel && event->button() == Qt::LeftButton && !m_figure.zoom().empty()) {
        m_drag = Drag{*panel, m_frames[*panel], event->position()};
        setCursor(Qt::ClosedHandCursor);
    }
}

void FigureView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    m_drag.reset();
    unsetCursor();
}

void FigureView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    resetZoom();
}

void FigureView::wheelEvent(QWheelEvent* event) {
    const QPointF pivot = event->position();
    const std::optional<std::size_t> panel = panelAt(pivot);
    if (!panel) {
        return;
    }
    const double factor = std::pow(0.8, (event->angleDelta().x() + event->angleDelta().y()) / 120.0);
    QTransform about = QTransform::fromTranslate(pivot.x(), pivot.y());
    about.scale(event->modifiers().testFlag(Qt::ControlModifier) ? 1 : factor,
                event->modifiers().testFlag(Qt::ShiftModifier) ? 1 : factor);
    about.translate(-pivot.x(), -pivot.y());
    zoomTo(*panel, m_frames[*panel], about.mapRect(m_frames[*panel].rect));
}

void FigureView::leaveEvent(QEvent* /*event*/) {
    m_hover.reset();
    update();
}

} // namespace ringside
