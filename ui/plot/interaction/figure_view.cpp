#include "ui/plot/interaction/figure_view.h"

#include "ui/plot/interaction/hover_card.h"
#include "ui/plot/lettering.h"
#include "ui/plot/marks/span_lanes.h"
#include "ui/plot/palette.h"

#include <QBoxLayout>
#include <QContextMenuEvent>
#include <QElapsedTimer>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollArea>

#include <algorithm>
#include <ranges>
#include <utility>

namespace ringside {
namespace {

constexpr double zoomStep = 0.8;
constexpr int slowestFrameMs = 12;

void paintOutline(QPainter& painter, const QPainterPath& outline, double width) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.strokePath(outline, QPen(colours().paper, width + 2));
    painter.strokePath(outline, QPen(colours().ink, width));
}

/// Stands in for a slow figure during a pan. All but the panel is faded, since its ticks are out of date.
void paintSlid(QPainter& painter, const QPixmap& picture, const Frame& before, Frame now) {
    now.rect = before.rect;
    const QPointF shift = (now.toPage(before.toData(before.rect.center())) - before.rect.center()).toPoint();
    painter.drawPixmap(0, 0, picture);
    painter.fillRect(picture.rect(), withOpacity(colours().paper, 0.8));
    painter.fillRect(before.rect, colours().paper);
    painter.setClipRect(before.rect & before.rect.translated(shift));
    painter.drawPixmap(shift, picture);
}

void paintRemark(QPainter& painter, const QRectF& mark, const QString& text) {
    painter.setPen(QPen(colours().ink, 2.5));
    painter.drawRect(mark);
    painter.setFont(figureFont(tickTextSize, true));
    QRectF tag(QPointF(), textSize(painter.font(), text) + QSizeF(8, 2));
    tag.moveCenter(mark.center());
    tag.moveRight(mark.left() - 3);
    painter.fillRect(tag, colours().ink);
    painter.setPen(colours().paper);
    painter.drawText(tag, Qt::AlignCenter, text);
}

QPointF directionOf(int key) {
    const auto along = [key](Qt::Key forward, Qt::Key back) {
        return (key == forward ? 1.0 : 0.0) - (key == back ? 1.0 : 0.0);
    };
    return {along(Qt::Key_Right, Qt::Key_Left), along(Qt::Key_Down, Qt::Key_Up)};
}

} // namespace

FigureView::FigureView(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

void FigureView::setFigure(Figure figure) {
    m_figure = std::move(figure);
    m_drag.reset();
    m_selected.clear();
    setAccessibleName(plainText(m_figure.chart().title));
    setAccessibleDescription(plainText(m_figure.chart().finding));
    invalidate();
    updateGeometry();
    emit replaced();
}

void FigureView::setZoom(const Zoom& zoom) {
    const Zoom before = m_figure.zoom();
    if (zoom != before) {
        m_figure.restoreZoom(zoom);
    }
    if (m_figure.zoom() != before) {
        invalidate();
    }
}

void FigureView::resetZoom() {
    setZoom({});
    emit zoomed();
}

void FigureView::setSelectedMarks(Rows marks) {
    if (marks != m_selected) {
        m_selected = std::move(marks);
        m_picture = {};
        update();
    }
}

int FigureView::heightForWidth(int width) const {
    return static_cast<int>(m_figure.leastHeight(width));
}

void FigureView::invalidate() {
    m_picture = {};
    hover({}, 0);
}

const std::vector<Frame>& FigureView::frames() {
    const QSize pixels = size() * devicePixelRatioF();
    if (m_picture.size() == pixels || pixels.isEmpty()) {
        return m_frames;
    }

    QElapsedTimer painting;
    painting.start();
    m_picture = QPixmap(pixels);
    m_spots.clear();
    m_frames = m_figure.paint(m_picture, size(), devicePixelRatioF(), &m_spots);
    m_isSlowToPaint = painting.elapsed() > slowestFrameMs;
    m_picture.setDevicePixelRatio(devicePixelRatioF());
    const ThemeScope theme(m_figure.theme());
    QPainter painter(&m_picture);
    for (std::size_t panel = 0; panel < m_frames.size() && !m_selected.empty(); ++panel) {
        for (const Hit& mark : visibleMarks(m_figure.chart().panels[panel], m_frames[panel])) {
            if (std::ranges::binary_search(m_selected, mark.id)) {
                paintOutline(painter, mark.outline, 2.5);
            }
        }
    }
    return m_frames;
}

const Spots& FigureView::spots() {
    frames();
    return m_spots;
}

std::optional<Spot> FigureView::spotAt(QPointF place) {
    for (const Spot& spot : spots() | std::views::reverse) {
        if (spot.rect.contains(place) &&
            (spot.part != Spot::Part::Legend || !m_figure.chart().legend[spot.index].series.empty())) {
            return spot;
        }
    }
    return std::nullopt;
}

QStringList FigureView::hoverText() const {
    QStringList lines;
    for (const std::string& line : m_hover ? m_figure.chart().describe(m_hover->id) : Names()) {
        lines << QString::fromStdString(line);
    }
    return lines;
}

std::optional<std::size_t> FigureView::panelAt(QPointF place) {
    for (std::size_t panel = 0; panel < frames().size(); ++panel) {
        if (m_frames[panel].rect.contains(place)) {
            return panel;
        }
    }
    return std::nullopt;
}

void FigureView::hover(std::optional<Hit> hit, std::size_t panel) {
    m_hover = std::move(hit);
    m_linked.clear();
    const Chart& chart = m_figure.chart();
    m_remarks.clear();
    for (const Twin& twin : m_hover&& chart.twinsOf ? chart.twinsOf(m_hover->id) : std::vector<Twin>()) {
        const auto& [low, high] = twin.area;
        const QRectF rect = rectOfSpan({low.x, high.x}, {low.y, high.y}, m_frames[panel]);
        if (!rect.isEmpty()) {
            m_linked.emplace_back().outline.addRect(rect);
        }
        if (!rect.isEmpty() && !twin.remark.empty()) {
            m_remarks.emplace_back(rect, plainText(twin.remark));
        }
    }
    for (std::size_t other = 0; m_hover && chart.linked && other < m_frames.size(); ++other) {
        const QPointF place = m_frames[other].toPage(m_frames[panel].toData(m_hover->outline.boundingRect().center()));
        if (auto twin = other == panel ? std::nullopt : hitTest(chart.panels[other], m_frames[other], place)) {
            m_linked.push_back(std::move(*twin));
        }
    }
    update();
}

void FigureView::stepHover(QPointF direction) {
    std::optional<Hit> next;
    std::size_t panelOfNext = 0;
    double least = std::numeric_limits<double>::infinity();
    const QPointF from = m_hover ? m_hover->anchor : QPointF();
    for (std::size_t panel = 0; panel < frames().size(); ++panel) {
        for (const Hit& mark : visibleMarks(m_figure.chart().panels[panel], m_frames[panel])) {
            const QPointF way = mark.anchor - from;
            const double ahead = m_hover ? QPointF::dotProduct(way, direction) : way.manhattanLength();
            // A mark that is off to the side counts as farther.
            const double cost = 3 * way.manhattanLength() - 2 * ahead;
            if (ahead > 0.01 && cost < least) {
                std::tie(least, next, panelOfNext) = std::tuple(cost, mark, panel);
            }
        }
    }
    if (next) {
        m_pointer = next->anchor;
        hover(next, panelOfNext);
    }
}

void FigureView::choose() {
    const Chart& chart = m_figure.chart();
    const MarkId mark = m_hover ? MarkId(m_hover->id) : std::nullopt;
    emit markChosen(mark && chart.rowOf ? chart.rowOf(*mark) : mark);
}

void FigureView::zoomAbout(std::size_t panel, QPointF pivot, QSizeF factor) {
    QTransform about = QTransform::fromTranslate(pivot.x(), pivot.y());
    about.scale(factor.width(), factor.height()).translate(-pivot.x(), -pivot.y());
    zoomTo(panel, m_frames[panel], about.mapRect(m_frames[panel].rect));
}

void FigureView::zoomTo(std::size_t panel, const Frame& frame, const QRectF& pageRect) {
    const Position low = frame.toData(pageRect.bottomLeft());
    const Position high = frame.toData(pageRect.topRight());
    m_figure.zoomTo(panel, {{low.x, high.x}, {low.y, high.y}});
    invalidate();
    emit zoomed();
}

void FigureView::paintEvent(QPaintEvent* /*event*/) {
    const ThemeScope theme(m_figure.theme());
    QPainter painter(this);
    if (m_drag && m_picture.isNull() && m_isSlowToPaint) {
        paintSlid(painter, m_drag->picture, m_drag->frame, m_figure.unplacedFrames().at(m_drag->panel));
        return;
    }
    frames();
    painter.drawPixmap(0, 0, m_picture);
    if (m_drag && m_drag->onAxis && m_drag->moved) {
        painter.fillRect(m_drag->onAxis->preview(m_pointer, m_drag->frame), withOpacity(colours().blue, 0.4));
    } else if (m_drag && m_drag->choosesRange && m_drag->moved) {
        const QRectF& panel = m_drag->frame.rect;
        painter.fillRect(
            QRectF(QPointF(m_drag->start.x(), panel.top()), QPointF(m_pointer.x(), panel.bottom())).normalized() &
                panel,
            withOpacity(colours().blue, 0.25));
    } else if (m_hover) {
        for (const Hit& twin : m_linked) {
            paintOutline(painter, twin.outline, 1);
        }
        for (const auto& [mark, remark] : m_remarks) {
            paintRemark(painter, mark, remark);
        }
        paintOutline(painter, m_hover->outline, 2);
        paintHoverCard(painter, hoverText(), m_pointer, visibleRegion().boundingRect());
    }
}

void FigureView::mouseMoveEvent(QMouseEvent* event) {
    m_pointer = event->position();
    if (m_drag) {
        auto& drag = *m_drag;
        drag.moved = drag.moved || (m_pointer - drag.start).manhattanLength() > 4;
        if (drag.moved && !drag.onAxis && !drag.choosesRange && !m_figure.zoom().empty()) {
            setCursor(Qt::ClosedHandCursor);
            zoomTo(drag.panel, drag.frame, drag.frame.rect.translated(drag.start - m_pointer));
        }
        update();
        return;
    }
    const std::optional<std::size_t> panel = panelAt(m_pointer);
    const std::optional<AxisGesture> onAxis =
        panel ? AxisGesture::at(m_pointer, m_figure.chart(), m_frames[*panel]) : std::nullopt;
    const Qt::CursorShape shape = onAxis && onAxis->onTitle ? Qt::OpenHandCursor : Qt::CrossCursor;
    const std::optional<Spot> spot = panel ? std::nullopt : spotAt(m_pointer);
    const bool isOnLegend = spot && spot->part == Spot::Part::Legend;
    const Qt::CursorShape otherwise = isOnLegend ? Qt::PointingHandCursor : Qt::ArrowCursor;
    setCursor(onAxis ? shape : otherwise);
    setToolTip(isOnLegend ? "Click to hide or show it, double-click to see it alone, or right-click for its colour"
                          : "");
    hover(panel ? hitTest(m_figure.chart().panels[*panel], m_frames[*panel], m_pointer) : std::nullopt,
          panel.value_or(0));
}

void FigureView::mousePressEvent(QMouseEvent* event) {
    m_drag.reset();
    m_isPressed = true;
    mouseMoveEvent(event);
    if (const auto panel = panelAt(m_pointer); panel && event->button() == Qt::LeftButton) {
        m_drag = Drag{*panel, m_frames[*panel], m_pointer,
                      AxisGesture::at(m_pointer, m_figure.chart(), m_frames[*panel]), m_picture};
        m_drag->choosesRange = !m_figure.chart().timeColumn.empty() &&
                               (m_figure.zoom().empty() || event->modifiers().testFlag(Qt::ShiftModifier));
    }
}

void FigureView::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<Drag> drag = std::exchange(m_drag, {});
    unsetCursor();
    update();
    if (!drag) {
        // The second half of a double click is no click of its own.
        const bool isClick = std::exchange(m_isPressed, false) && event->button() == Qt::LeftButton;
        if (const std::optional<Spot> spot = isClick ? spotAt(event->position()) : std::nullopt) {
            emit spotClicked(*spot);
        }
        return;
    }
    const std::optional<AxisGesture>& gesture = drag->onAxis;
    if (gesture && gesture->onTitle && drag->moved) {
        emit axisMoved(gesture->axis, AxisGesture::nearestAxis(event->position(), m_figure.chart(), drag->frame));
    } else if (gesture && gesture->onTitle) {
        emit axisInverted(gesture->axis);
    } else if (gesture && drag->moved) {
        emit brushed(gesture->brush(event->position(), m_figure.chart(), drag->frame));
    } else if (drag->choosesRange && drag->moved) {
        const auto [from, to] =
            std::minmax({drag->frame.toData(drag->start).x, drag->frame.toData(event->position()).x});
        emit rangeChosen({from, to});
    } else if (!drag->moved) {
        choose();
    }
}

void FigureView::contextMenuEvent(QContextMenuEvent* event) {
    if (event->reason() == QContextMenuEvent::Mouse) {
        m_pointer = event->pos();
        const std::optional<std::size_t> panel = panelAt(m_pointer);
        hover(panel ? hitTest(m_figure.chart().panels[*panel], m_frames[*panel], m_pointer) : std::nullopt,
              panel.value_or(0));
    } else if (!m_hover && !frames().empty()) {
        m_pointer = m_frames.front().rect.center();
    }
    const Chart& chart = m_figure.chart();
    Pointed pointed{mapToGlobal(m_pointer).toPoint(), spotAt(m_pointer), panelAt(m_pointer), {}, {}, hoverText()};
    if (pointed.panel) {
        constexpr double largestDot = 24;
        const bool isOnDot = m_hover && m_hover->outline.boundingRect().height() < largestDot &&
                             m_hover->outline.boundingRect().width() < largestDot;
        pointed.data = m_frames[*pointed.panel].toData(isOnDot ? m_hover->anchor : m_pointer);
    }
    if (m_hover) {
        pointed.mark = chart.rowOf ? chart.rowOf(m_hover->id) : m_hover->id;
    }
    emit menuRequested(pointed);
}

void FigureView::focusInEvent(QFocusEvent* /*event*/) {
    emit focused();
}

void FigureView::mouseDoubleClickEvent(QMouseEvent* event) {
    m_isPressed = false;
    if (const std::optional<Spot> spot = spotAt(event->position())) {
        emit spotDoubleClicked(*spot);
        return;
    }
    const std::optional<std::size_t> panel = panelAt(event->position());
    const Chart& chart = m_figure.chart();
    const std::optional<Hit> hit =
        panel ? hitTest(chart.panels[*panel], m_frames[*panel], event->position()) : std::nullopt;
    if (panel && hit) {
        emit markOpened(chart.rowOf ? chart.rowOf(hit->id) : hit->id, m_frames[*panel].toData(hit->anchor).y);
    }
    resetZoom();
}

bool FigureView::travel(int key, QPointF pivot) {
    if (m_figure.chart().timeColumn.empty()) {
        return false;
    }
    const Frame frame = m_frames.front();
    if (key == Qt::Key_W || key == Qt::Key_S) {
        zoomAbout(0, pivot, {key == Qt::Key_W ? zoomStep * zoomStep : 1 / (zoomStep * zoomStep), 1});
    } else if (key == Qt::Key_A || key == Qt::Key_D) {
        zoomTo(0, frame, frame.rect.translated((key == Qt::Key_A ? -1 : 1) * frame.rect.width() / 5, 0));
    } else {
        return false;
    }
    return true;
}

void FigureView::wheelEvent(QWheelEvent* event) {
    const std::optional<std::size_t> panel = panelAt(event->position());
    // Elsewhere the wheel scrolls.
    event->setAccepted(panel.has_value());
    if (panel) {
        const double factor = std::pow(zoomStep, (event->angleDelta().x() + event->angleDelta().y()) / 120.0);
        zoomAbout(*panel, event->position(),
                  {event->modifiers().testFlag(Qt::ControlModifier) ? 1 : factor,
                   event->modifiers().testFlag(Qt::ShiftModifier) ? 1 : factor});
    }
}

void FigureView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const QPointF direction = directionOf(key);
    const std::optional<std::size_t> pointed = panelAt(m_pointer);
    if (m_frames.empty()) {
        event->ignore();
        return;
    }
    const std::size_t panel = pointed.value_or(0);
    const QRectF rect = m_frames[panel].rect;
    if (!direction.isNull() && event->modifiers().testFlag(Qt::ShiftModifier)) {
        zoomTo(panel, m_frames[panel],
               rect.translated(direction.x() * rect.width() / 5, direction.y() * rect.height() / 5));
    } else if (!direction.isNull()) {
        stepHover(direction);
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoomAbout(panel, pointed ? m_pointer : rect.center(),
                  QSizeF(1, 1) * (key == Qt::Key_Minus ? 1 / zoomStep : zoomStep));
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space) {
        choose();
    } else if (!travel(key, pointed ? m_pointer : rect.center())) {
        event->ignore();
    }
}

void FigureView::resizeEvent(QResizeEvent* /*event*/) {
    invalidate();
}

void FigureView::leaveEvent(QEvent* /*event*/) {
    hover({}, 0);
}

QWidget* scrollingFigure(QWidget* view) {
    // A scroll area asks only a layout for its height at some width.
    QSizePolicy tall(QSizePolicy::Expanding, QSizePolicy::Expanding);
    tall.setHeightForWidth(true);
    view->setSizePolicy(tall);
    auto* sheet = new QWidget;
    auto* onSheet = new QVBoxLayout(sheet);
    onSheet->setContentsMargins({});
    onSheet->addWidget(view);
    auto* scrolling = new QScrollArea;
    scrolling->setFrameShape(QFrame::NoFrame);
    scrolling->setFocusPolicy(Qt::NoFocus);
    scrolling->setWidgetResizable(true);
    scrolling->setMinimumSize(360, 160);
    scrolling->setWidget(sheet);
    return scrolling;
}

} // namespace ringside
