#include "ui/shell/flat_style.h"

#include "ui/plot/palette.h"

#include <QPainter>
#include <QPushButton>
#include <QStyleOption>
#include <QToolBar>

#include <map>

namespace ringside {

namespace {

constexpr int controlHeight = 26;

bool isIn(const QStyleOption& option, QStyle::StateFlag state) {
    return option.state.testFlag(state);
}

QColor veil(const QStyleOption& option, double opacity) {
    return withOpacity(option.palette.color(QPalette::Active, QPalette::Text), opacity);
}

void paintPlate(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& edge = Qt::transparent,
                double radius = 5) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge);
    painter.setBrush(fill);
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.restore();
}

void paintStroke(QPainter& painter, QPointF centre, const QPolygonF& shape, const QColor& colour) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(shape.translated(centre));
    painter.restore();
}

/// At 0 degrees it points down.
void paintChevron(QPainter& painter, const QStyleOption& option, const QRectF& rect, double degrees) {
    paintStroke(painter, rect.center(),
                QTransform().rotate(degrees).map(QPolygonF({{-3.5, -1.5}, {0, 2}, {3.5, -1.5}})),
                veil(option, isIn(option, QStyle::State_Enabled) ? 0.6 : 0.25));
}

void paintField(QPainter& painter, const QStyleOption& option) {
    const bool isEnabled = isIn(option, QStyle::State_Enabled);
    paintPlate(painter, option.rect, option.palette.color(isEnabled ? QPalette::Base : QPalette::Window),
               option.palette.color(isIn(option, QStyle::State_HasFocus) ? QPalette::Link : QPalette::Mid));
}

bool isMainButton(const QStyleOption& option) {
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(&option);
    return button != nullptr && button->features.testFlag(QStyleOptionButton::DefaultButton);
}

void paintButton(QPainter& painter, const QStyleOption& option, bool isFlat) {
    const bool hasKeys = isIn(option, QStyle::State_HasFocus) && isIn(option, QStyle::State_KeyboardFocusChange);
    const bool isEnabled = isIn(option, QStyle::State_Enabled);
    if (isMainButton(option)) {
        // White text must read on it in both themes.
        paintPlate(painter, option.rect, withOpacity(QColor(0, 114, 178), isEnabled ? 1 : 0.4),
                   hasKeys ? veil(option, 1) : Qt::transparent);
    } else {
        const QColor face = isFlat ? Qt::transparent : option.palette.color(QPalette::Button);
        const QColor edge = isFlat ? Qt::transparent : option.palette.color(QPalette::Mid);
        paintPlate(painter, option.rect,
                   isIn(option, QStyle::State_On) ? option.palette.color(QPalette::Highlight) : face,
                   hasKeys ? option.palette.color(QPalette::Link) : edge);
    }
    if (isEnabled && (isIn(option, QStyle::State_Sunken) || isIn(option, QStyle::State_MouseOver))) {
        paintPlate(painter, option.rect, veil(option, isIn(option, QStyle::State_Sunken) ? 0.14 : 0.07));
    }
}

void paintTick(QPainter& painter, const QStyleOption& option) {
    QRectF box(0, 0, 14, 14);
    box.moveCenter(QRectF(option.rect).center());
    const bool isOn = isIn(option, QStyle::State_On);
    const QColor accent =
        withOpacity(option.palette.color(QPalette::Link), isIn(option, QStyle::State_Enabled) ? 1 : 0.4);
    paintPlate(painter, box, isOn ? accent : option.palette.color(QPalette::Base),
               isOn ? Qt::transparent : veil(option, 0.4), 3);
    if (isOn) {
        paintStroke(painter, box.center(), QPolygonF({{-3, 0}, {-1, 2.5}, {3.2, -2.5}}),
                    option.palette.color(QPalette::Base));
    }
}

void paintHairlineUnder(QPainter& painter, const QStyleOption& option) {
    painter.fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), option.palette.midlight());
}

void paintTab(QPainter& painter, const QStyleOption& option) {
    paintHairlineUnder(painter, option);
    if (isIn(option, QStyle::State_Selected) || isIn(option, QStyle::State_MouseOver)) {
        painter.fillRect(option.rect.adjusted(6, option.rect.height() - 2, -6, 0),
                         isIn(option, QStyle::State_Selected) ? option.palette.link() : option.palette.mid());
    }
}

void paintProgress(QPainter& painter, const QStyleOptionProgressBar& bar) {
    QRectF done = bar.rect;
    // A bar with no end is shown as full, since it has no share to show.
    done.setWidth(bar.maximum > bar.minimum
                      ? done.width() * std::max(bar.progress - bar.minimum, 0) / (bar.maximum - bar.minimum)
                      : done.width());
    if (done.width() > 2) {
        paintPlate(painter, done, withOpacity(bar.palette.color(QPalette::Link), 0.35));
    }
}

} // namespace

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    switch (element) {
    case PE_PanelButtonCommand:
    case PE_PanelButtonTool:
        paintButton(*painter, *option, element == PE_PanelButtonTool && isIn(*option, State_AutoRaise));
        return;
    case PE_PanelLineEdit:
        if (frame != nullptr && frame->lineWidth > 0) {
            paintField(*painter, *option);
        }
        return;
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
        paintTick(*painter, *option);
        return;
    case PE_IndicatorBranch:
        if (isIn(*option, State_Children)) {
            paintChevron(*painter, *option, option->rect, isIn(*option, State_Open) ? 0 : -90);
        }
        return;
    case PE_IndicatorArrowDown:
    case PE_IndicatorArrowRight:
        paintChevron(*painter, *option, option->rect, element == PE_IndicatorArrowDown ? 0 : -90);
        return;
    case PE_PanelItemViewItem:
        if (isIn(*option, State_MouseOver) && !isIn(*option, State_Selected)) {
            painter->fillRect(option->rect, veil(*option, 0.05));
        }
        break;
    case PE_FrameFocusRect:
        if (isIn(*option, State_KeyboardFocusChange) && qobject_cast<const QPushButton*>(widget) == nullptr) {
            paintPlate(*painter, option->rect, Qt::transparent, option->palette.color(QPalette::Link), 3);
        }
        return;
    case PE_Frame:
        paintPlate(*painter, option->rect, Qt::transparent, option->palette.color(QPalette::Mid), 0);
        return;
    case PE_FrameTabBarBase:
        paintHairlineUnder(*painter, *option);
        return;
    case PE_IndicatorDockWidgetResizeHandle:
        painter->fillRect(option->rect, option->palette.midlight());
        return;
    case PE_IndicatorToolBarSeparator:
        painter->fillRect(QRect(option->rect.center().x(), option->rect.top() + 5, 1, option->rect.height() - 10),
                          option->palette.mid());
        return;
    case PE_FrameStatusBarItem:
    case PE_FrameDefaultButton:
        return;
    default:
        break;
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    switch (element) {
    case CE_PushButtonLabel: {
        QStyleOptionButton button = *qstyleoption_cast<const QStyleOptionButton*>(option);
        if (isMainButton(button)) {
            button.palette.setColor(QPalette::ButtonText, Qt::white);
        }
        // Fusion leaves almost no gap after the icon.
        button.text.prepend(button.icon.isNull() ? "" : " ");
        QProxyStyle::drawControl(element, &button, painter, widget);
        return;
    }
    case CE_ToolButtonLabel: {
        QStyleOptionToolButton button = *qstyleoption_cast<const QStyleOptionToolButton*>(option);
        button.rect.translate(button.toolButtonStyle == Qt::ToolButtonTextBesideIcon ? 4 : 0, 0);
        button.text.prepend(button.toolButtonStyle == Qt::ToolButtonTextBesideIcon ? " " : "");
        QProxyStyle::drawControl(element, &button, painter, widget);
        return;
    }
    case CE_TabBarTabShape:
        paintTab(*painter, *option);
        return;
    case CE_Splitter:
        painter->fillRect(option->rect, option->palette.midlight());
        return;
    case CE_ToolBar:
        // One bar may lie within another.
        if (widget == nullptr || qobject_cast<const QToolBar*>(widget->parent()) == nullptr) {
            paintHairlineUnder(*painter, *option);
        }
        return;
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
        painter->fillRect(option->rect, option->palette.window());
        paintHairlineUnder(*painter, *option);
        return;
    case CE_MenuBarEmptyArea:
        painter->fillRect(option->rect, option->palette.window());
        return;
    case CE_MenuBarItem:
        painter->fillRect(option->rect,
                          isIn(*option, State_Selected) ? option->palette.highlight() : option->palette.window());
        drawItemText(painter, option->rect, static_cast<int>(Qt::AlignCenter) | Qt::TextShowMnemonic, option->palette,
                     true, qstyleoption_cast<const QStyleOptionMenuItem*>(option)->text, QPalette::Text);
        return;
    case CE_ProgressBarGroove:
        paintPlate(*painter, option->rect, veil(*option, 0.08));
        return;
    case CE_ProgressBarContents:
        paintProgress(*painter, *qstyleoption_cast<const QStyleOptionProgressBar*>(option));
        return;
    case CE_ProgressBarLabel:
        drawItemText(painter, option->rect, Qt::AlignCenter, option->palette, true,
                     qstyleoption_cast<const QStyleOptionProgressBar*>(option)->text, QPalette::Text);
        return;
    default:
        break;
    }
    QProxyStyle::drawControl(element, option, painter, widget);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    if (control == CC_ComboBox) {
        paintField(*painter, *option);
        paintChevron(*painter, *option, subControlRect(control, option, SC_ComboBoxArrow, widget), 0);
    } else if (control == CC_SpinBox) {
        paintField(*painter, *option);
        paintChevron(*painter, *option, subControlRect(control, option, SC_SpinBoxUp, widget), 180);
        paintChevron(*painter, *option, subControlRect(control, option, SC_SpinBoxDown, widget), 0);
    } else if (control == CC_ScrollBar) {
        painter->fillRect(option->rect, option->palette.window());
        paintPlate(*painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2),
                   veil(*option, isIn(*option, State_MouseOver) ? 0.4 : 0.22), Qt::transparent, 3);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                                  const QWidget* widget) const {
    const QSize usual = QProxyStyle::sizeFromContents(type, option, contents, widget);
    switch (type) {
    case CT_PushButton:
        return QSize(contents.width() + 24, usual.height()).expandedTo({0, controlHeight});
    case CT_ComboBox:
    case CT_LineEdit:
    case CT_SpinBox:
    case CT_ToolButton:
        return (usual + QSize(4, 0)).expandedTo({controlHeight, controlHeight});
    case CT_ItemViewItem:
        return usual.expandedTo({0, 23});
    case CT_MenuItem:
    case CT_TabBarTab:
        return usual + QSize(6, 4);
    default:
        return usual;
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    static const std::map<PixelMetric, int> own{{PM_ScrollBarExtent, 11},          {PM_SplitterWidth, 1},
                                                {PM_DockWidgetSeparatorExtent, 1}, {PM_ToolBarIconSize, 16},
                                                {PM_ToolBarItemSpacing, 3},        {PM_ToolBarItemMargin, 3},
                                                {PM_TabBarTabShiftVertical, 0},    {PM_TabBarBaseOverlap, 1}};
    const auto found = own.find(metric);
    return found == own.end() ? QProxyStyle::pixelMetric(metric, option, widget) : found->second;
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* result) const {
    const bool isOff =
        hint == SH_ComboBox_Popup || hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText;
    return isOff ? 0 : QProxyStyle::styleHint(hint, option, widget, result);
}

} // namespace ringside
