#include "window/flat_style.h"

#include <jitlens/ui/theme.h>
#include <jitlens/ui/widgets.h>

#include <QPainter>
#include <QScrollBar>
#include <QStyleOption>

namespace jitlens {
namespace {

constexpr double controlRadius = 5;
constexpr int headerPadding = 7;
constexpr int sortMarkRoom = 10;

QColor shade(const QStyleOption& option, QPalette::ColorRole role, double share) {
    return blend(option.palette.color(role), option.palette.color(QPalette::Text), share);
}

bool hasKeyboardFocus(const QStyleOption& option) {
    return option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

bool isHovered(const QStyleOption& option) {
    return option.state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled);
}

bool hasInstantMenu(const QStyleOption* option) {
    const auto* button = qstyleoption_cast<const QStyleOptionToolButton*>(option);
    return button != nullptr && button->features.testFlag(QStyleOptionToolButton::HasMenu) &&
           !button->features.testFlag(QStyleOptionToolButton::MenuButtonPopup);
}

void drawButtonPanel(const QStyleOption& option, QPainter& painter) {
    const bool isDown = option.state.testAnyFlags(QStyle::State_Sunken | QStyle::State_On);
    const QColor fill = shade(option, QPalette::Button, isDown ? 0.12 : isHovered(option) ? 0.06 : 0);
    const QColor outline =
        hasKeyboardFocus(option) ? option.palette.color(QPalette::Highlight) : shade(option, QPalette::Mid, 0.08);
    drawPanel(painter, option.rect, fill, outline, controlRadius);
}

void drawChevron(QPainter& painter, const QPointF& centre, bool pointsUp, const QColor& colour) {
    const double rise = pointsUp ? -1.6 : 1.6;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF({{-3.2, -rise}, {0, rise}, {3.2, -rise}}).translated(centre));
    painter.restore();
}

void drawCheckBox(const QStyleOption& option, QPainter& painter) {
    const bool isOn = option.state.testFlag(QStyle::State_On);
    const QColor accent = option.palette.color(QPalette::Highlight);
    drawPanel(painter, option.rect, isOn ? accent : option.palette.color(QPalette::Base),
              isOn || hasKeyboardFocus(option) ? accent : shade(option, QPalette::Mid, 0.25), 3);
    if (isOn) {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(option.palette.highlightedText(), 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(QPolygonF({{-3.2, 0}, {-1, 2.4}, {3.2, -2.4}}).translated(QRectF(option.rect).center()));
        painter.restore();
    }
}

void drawTab(const QStyleOptionTab& tab, QPainter& painter) {
    const bool isSelected = tab.state.testFlag(QStyle::State_Selected);
    const QColor accent = tab.palette.color(QPalette::Highlight);
    if (isSelected || isHovered(tab)) {
        const QColor line = isSelected ? accent : shade(tab, QPalette::Mid, 0.15);
        drawPanel(painter, {tab.rect.left() + 8, tab.rect.bottom() - 2, tab.rect.width() - 16, 3}, line, line, 1);
    }
    if (hasKeyboardFocus(tab)) {
        drawPanel(painter, tab.rect.adjusted(2, 4, -2, -5), Qt::transparent, accent, controlRadius);
    }
    painter.setPen(tab.palette.color(isSelected || isHovered(tab) ? QPalette::Text : QPalette::PlaceholderText));
    painter.drawText(tab.rect, Qt::AlignCenter | Qt::TextHideMnemonic, tab.text);
}

void drawHeader(const QStyleOptionHeader& header, QPainter& painter) {
    const bool isSorted = header.sortIndicator != QStyleOptionHeader::None;
    const bool isRight = header.textAlignment.testFlag(Qt::AlignRight);
    const QRect room = header.rect.adjusted(headerPadding, 0, -headerPadding, 0);
    const QString text = header.fontMetrics.elidedText(header.text, Qt::ElideRight, room.width());
    const QColor ink = header.palette.color(isSorted || isHovered(header) ? QPalette::Text : QPalette::PlaceholderText);
    painter.setPen(ink);
    painter.drawText(room, static_cast<int>(Qt::AlignVCenter | (isRight ? Qt::AlignRight : Qt::AlignLeft)), text);
    if (isSorted) {
        const int offset = header.fontMetrics.horizontalAdvance(text) + sortMarkRoom - 2;
        // Qt's "down" is ascending.
        drawChevron(painter, QPointF(isRight ? room.right() - offset : room.left() + offset, room.center().y() + 1),
                    header.sortIndicator == QStyleOptionHeader::SortDown, ink);
    }
    if (isHovered(header)) {
        painter.fillRect(header.rect.adjusted(header.rect.width() - 1, 5, 0, -5), header.palette.mid());
    }
}

} // namespace

void FlatStyle::polish(QWidget* widget) {
    QProxyStyle::polish(widget);
    if (qobject_cast<QScrollBar*>(widget) != nullptr) {
        widget->setAttribute(Qt::WA_OpaquePaintEvent, false);
    }
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    const QPalette& palette = option->palette;
    switch (element) {
    case PE_PanelButtonCommand:
    case PE_PanelButtonTool: return drawButtonPanel(*option, *painter);
    case PE_IndicatorCheckBox: return drawCheckBox(*option, *painter);
    case PE_PanelLineEdit:
        if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option); frame && frame->lineWidth > 0) {
            const bool hasFocus = option->state.testFlag(State_HasFocus);
            return drawPanel(*painter, option->rect, palette.color(QPalette::Base),
                             hasFocus ? palette.color(QPalette::Highlight) : shade(*option, QPalette::Mid, 0.08),
                             controlRadius);
        }
        break;
    case PE_Frame: return drawPanel(*painter, option->rect, Qt::transparent, palette.color(QPalette::Mid), 0);
    case PE_FrameTabWidget:
    case PE_FrameTabBarBase:
    case PE_PanelScrollAreaCorner: return;
    default: break;
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    const QRect& rect = option->rect;
    switch (element) {
    case CE_TabBarTab: return drawTab(*qstyleoption_cast<const QStyleOptionTab*>(option), *painter);
    case CE_Header:
        drawControl(CE_HeaderEmptyArea, option, painter, widget);
        return drawHeader(*qstyleoption_cast<const QStyleOptionHeader*>(option), *painter);
    case CE_HeaderEmptyArea:
        painter->fillRect(rect, option->palette.base());
        return painter->fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), option->palette.mid());
    case CE_Splitter:
        if (isHovered(*option)) {
            const QSize size = rect.width() < rect.height() ? QSize(3, 36) : QSize(36, 3);
            const QColor grip = shade(*option, QPalette::Mid, 0.3);
            drawPanel(*painter, alignedRect(Qt::LeftToRight, Qt::AlignCenter, size, rect), grip, grip, 1);
        }
        return;
    default: QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    if (control == CC_ScrollBar) {
        const QColor fill =
            shade(*option, QPalette::Mid, option->state.testAnyFlags(State_MouseOver | State_Sunken) ? 0.35 : 0.12);
        drawPanel(*painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(3, 3, -2, -2), fill,
                  fill, 3);
    } else if (hasInstantMenu(option)) {
        QStyleOptionToolButton button = *qstyleoption_cast<const QStyleOptionToolButton*>(option);
        button.features.setFlag(QStyleOptionToolButton::HasMenu, false);
        // The blanks leave room for the chevron.
        button.text += "    ";
        QProxyStyle::drawComplexControl(control, &button, painter, widget);
        drawChevron(*painter, QPointF(option->rect.right() - 9, option->rect.center().y() + 1), false,
                    option->palette.color(QPalette::PlaceholderText));
    } else if (const auto* box = qstyleoption_cast<const QStyleOptionComboBox*>(option); box && !box->editable) {
        drawButtonPanel(*option, *painter);
        drawChevron(*painter, QRectF(subControlRect(control, option, SC_ComboBoxArrow, widget)).center(), false,
                    option->palette.color(QPalette::PlaceholderText));
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const {
    const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    const int line = option == nullptr ? 0 : option->fontMetrics.height();
    switch (type) {
    case CT_TabBarTab: return {usual.width(), line + 18};
    case CT_HeaderSection:
        return {option->fontMetrics.horizontalAdvance(qstyleoption_cast<const QStyleOptionHeader*>(option)->text) +
                    2 * headerPadding + sortMarkRoom / 2,
                line + 10};
    case CT_PushButton: return {usual.width() + 10, std::max(usual.height(), line + 11)};
    case CT_ToolButton: return {usual.width() + (hasInstantMenu(option) ? 16 : 2), usual.height()};
    case CT_LineEdit:
    case CT_ComboBox: return {usual.width(), std::max(usual.height(), line + 11)};
    default: return usual;
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const {
    const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
    if (control != CC_ScrollBar || bar == nullptr) {
        return QProxyStyle::subControlRect(control, option, part, widget);
    }
    // A scroll bar without arrows is the usual one, longer by an arrow at each end.
    if (part == SC_ScrollBarAddLine || part == SC_ScrollBarSubLine) {
        return {};
    }
    const int arrow = pixelMetric(PM_ScrollBarExtent, option, widget);
    const QPoint along = bar->orientation == Qt::Horizontal ? QPoint(arrow, 0) : QPoint(0, arrow);
    QStyleOptionSlider longer = *bar;
    longer.rect.setBottomRight(longer.rect.bottomRight() + 2 * along);
    return QProxyStyle::subControlRect(control, &longer, part, widget).translated(-along);
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const {
    const QRect usual = QProxyStyle::subElementRect(element, option, widget);
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    return element == SE_LineEditContents && frame != nullptr && frame->lineWidth > 0 ? usual.adjusted(4, 0, -2, 0)
                                                                                      : usual;
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    return metric == PM_ScrollBarExtent ? 11 : QProxyStyle::pixelMetric(metric, option, widget);
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* result) const {
    const bool isDeclined = hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_ComboBox_Popup;
    return isDeclined ? 0 : QProxyStyle::styleHint(hint, option, widget, result);
}

} // namespace jitlens
