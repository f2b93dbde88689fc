#include "ui/common/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

#include <map>

namespace ringside {

namespace {

/// As SVG paths in a square of 16.
const std::map<std::string_view, const char*> iconOutlines{
    {"add", "M8 3v10M3 8h10"},
    {"board", "M2 2.5h5v4.5H2zM9 2.5h5v4.5H9zM2 9h5v4.5H2zM9 9h5v4.5H9z"},
    {"caution", "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1"},
    {"chart", "M2.5 2.5v11h11M5 10.5l2.5-3.5 2 2 3.5-4.5"},
    {"close", "M4 4l8 8M12 4l-8 8"},
    {"comm-log", "M2.5 5.5h10M10 3l2.5 2.5L10 8M13.5 10.5h-10M6 8l-2.5 2.5L6 13"},
    {"copy", "M5.5 5.5h8v8h-8zM10.5 3v-.5h-8v8H3"},
    {"delete", "M3 4.5h10M6 4.5v-2h4v2M4.5 4.5l.5 9h6l.5-9"},
    {"edit", "M2.5 13.5l.7-3.2 7.8-7.8 2.5 2.5-7.8 7.8zM9.5 4l2.5 2.5"},
    {"export", "M8 10V2.5M5 5.5l3-3 3 3M2.5 9.5v4h11v-4"},
    {"file", "M3.5 2h6l3 3v9h-9zM9.5 2v3h3"},
    {"filter", "M2 3h12L9.5 8.5V13l-3-1.5v-3z"},
    {"fit", "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10"},
    {"folder", "M1.5 3.5H6l1.5 1.5h7v8h-13z"},
    {"info", "M8 2a6 6 0 100 12A6 6 0 008 2zM8 7.5V11M8 5v.1"},
    {"left", "M10 3.5L5.5 8l4.5 4.5"},
    {"links", "M2 2.5h3.5V6H2zM10.5 2.5H14V6h-3.5zM6.2 10h3.6v3.5H6.2zM5.5 4.2h5M4.5 6L7 10M11.5 6L9 10"},
    {"overview", "M2 2.5h12V7H2zM2 9.5h7M2 12.5h10"},
    {"plain", "M2 3h12v10H2zM2 6.5h12M2 9.8h12M6.5 3v10"},
    {"problem", "M8 2a6 6 0 100 12A6 6 0 008 2zM8 5v3.7M8 11v.1"},
    {"redo", "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 000 7h2"},
    {"report", "M3.5 2h9v12h-9zM6 5h4M6 11.5v-2M8 11.5v-4M10 11.5v-3"},
    {"right", "M6 3.5L10.5 8 6 12.5"},
    {"save", "M2.5 2.5h9l2 2v9h-11zM5 2.5v3h5v-3M5 13.5V9h6v4.5"},
    {"search", "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.3 10.3l3.2 3.2"},
    {"serving", "M2.5 2.5h11V7h-11zM2.5 9h11v4.5h-11zM5 4.8h.1M5 11.2h.1"},
    {"side-left", "M2 3h12v10H2zM6 3v10"},
    {"side-right", "M2 3h12v10H2zM10 3v10"},
    {"start", "M4.5 2.5l8.5 5.5-8.5 5.5z"},
    {"stop", "M4 4h8v8H4z"},
    {"sweep", "M2.5 2.5h11v11h-11zM6.2 2.5v11M9.8 2.5v11M2.5 6.2h11M2.5 9.8h11"},
    {"training", "M8 2l6 3-6 3-6-3zM2 8l6 3 6-3M2 11l6 3 6-3"},
    {"undo", "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 010 7H8"}};

/// Paints anew each time, so that it follows the theme and the screen's scale.
class OutlineIcon : public QIconEngine {
public:
    OutlineIcon(const char* outline, const QColor& colour) : m_outline(outline), m_colour(colour) {}

    QIconEngine* clone() const override { return new OutlineIcon(m_outline, m_colour); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        const QPalette palette = QGuiApplication::palette();
        QColor colour =
            palette.color(state == QIcon::On || mode == QIcon::Selected ? QPalette::Link : QPalette::PlaceholderText);
        colour = m_colour.isValid() ? m_colour : colour;
        QSvgRenderer(QString(R"(<svg viewBox="0 0 16 16"><path d="%1" fill="none" stroke="%2" stroke-opacity="%3" )"
                             R"(stroke-width="1.25" stroke-linecap="round" stroke-linejoin="round"/></svg>)")
                         .arg(m_outline, colour.name(), mode == QIcon::Disabled ? "0.35" : "1")
                         .toUtf8())
            .render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    const char* m_outline;
    /// Invalid for the palette's.
    QColor m_colour;
};

} // namespace

QIcon iconNamed(std::string_view name) {
    return iconNamed(name, {});
}

QIcon iconNamed(std::string_view name, const QColor& colour) {
    return QIcon(new OutlineIcon(iconOutlines.at(name), colour));
}

QIcon swatchIcon(const QColor& colour) {
    QPixmap picture(32, 32);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(QRectF(3, 3, 26, 26), 6, 6);
    QIcon icon(picture);
    // A selected row would otherwise tint it.
    icon.addPixmap(picture, QIcon::Selected);
    return icon;
}

} // namespace ringside
