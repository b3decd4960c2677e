#include "pages/method/history_strip.h"

#include <jitlens/ui/theme.h>
#include <jitlens/ui/widgets.h>

#include <QPainter>
#include <QResizeEvent>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace jitlens {
namespace {

constexpr int chipGap = 12;
constexpr int chipPadding = 9;
constexpr int chipMark = 13;
constexpr int widestChipText = 360;

int chipHeight(const QFontMetrics& metrics) {
    return 2 * metrics.height() + 12;
}

QFont emphasised(QFont font) {
    font.setWeight(QFont::DemiBold);
    return font;
}

} // namespace

class HistoryStrip::ChipDelegate : public QStyledItemDelegate {
public:
    explicit ChipDelegate(HistoryStrip* strip) : QStyledItemDelegate(strip), m_strip(*strip) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const HistoryEvent& event = m_strip.m_events[index.row()];
        const int text = std::max(QFontMetrics(emphasised(option.font)).horizontalAdvance(toQt(event.title)) + chipMark,
                                  option.fontMetrics.horizontalAdvance(toQt(event.summary)));
        return {std::min(text, widestChipText) + 2 * chipPadding + chipGap + 2, chipHeight(option.fontMetrics)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const HistoryEvent& event = m_strip.m_events[index.row()];
        const QPalette& palette = option.palette;
        QRect chip = option.rect.adjusted(0, 0, -chipGap, 0);
        chip.setHeight(chipHeight(option.fontMetrics));
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (index.row() + 1 < m_strip.count()) {
            painter->fillRect(chip.right() + 1, chip.center().y(), chipGap, 2, palette.mid());
        }
        drawChip(*painter, chip, event, option);

        const QRect top(chip.left() + chipPadding, chip.top() + 6, chip.width() - 2 * chipPadding,
                        option.fontMetrics.height());
        drawMark(*painter, QPointF(top.left() + 4, top.center().y() + 1), event, colourOf(event.colour, palette));
        painter->setPen(palette.color(QPalette::PlaceholderText));
        painter->drawText(top.translated(0, top.height()), Qt::TextSingleLine,
                          option.fontMetrics.elidedText(toQt(event.summary), Qt::ElideMiddle, top.width()));
        painter->setPen(palette.color(QPalette::Text));
        painter->setFont(event.kind == HistoryEvent::Kind::Compilation ? emphasised(option.font) : option.font);
        painter->drawText(top.adjusted(chipMark, 0, 0, 0), Qt::TextSingleLine, toQt(event.title));
        painter->restore();
    }

private:
    void drawChip(QPainter& painter, const QRect& chip, const HistoryEvent& event,
                  const QStyleOptionViewItem& option) const {
        const QPalette& palette = option.palette;
        const QColor colour = colourOf(event.colour, palette);
        const bool isCompilation = event.kind == HistoryEvent::Kind::Compilation;
        const bool isSelected = isCompilation
                                    ? event.place.compilation == m_strip.m_selected.compilation
                                    : event.kind == HistoryEvent::Kind::Traps && event.place == m_strip.m_selected;
        const QColor fill = isCompilation ? blend(palette.color(QPalette::Base), colour, isSelected ? 0.14 : 0)
                                          : blend(palette.color(QPalette::Window), colour, 0.12);
        const bool isLit = isSelected || option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus);
        drawPanel(painter, chip, fill, isLit ? colour : isCompilation ? palette.color(QPalette::Mid) : fill);
        if (isSelected) {
            drawPanel(painter, chip.adjusted(1, 1, -1, -1), fill, colour, 7);
        }
        if (option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange)) {
            drawPanel(painter, chip.adjusted(3, 3, -3, -3), fill, palette.color(QPalette::Text), 5);
        }
    }

    /// Shapes as well as colours tell the kinds apart.
    static void drawMark(QPainter& painter, const QPointF& centre, const HistoryEvent& event, const QColor& colour) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        if (event.kind == HistoryEvent::Kind::Compilation) {
            painter.drawEllipse(centre, 4, 4);
        } else if (event.kind == HistoryEvent::Kind::Traps) {
            painter.drawPolygon(QPolygonF({{-4.5, 3.5}, {0, -4.5}, {4.5, 3.5}}).translated(centre));
        } else {
            painter.setPen(QPen(colour, 1.8, Qt::SolidLine, Qt::RoundCap));
            painter.drawLine(centre + QPointF(-3, -3), centre + QPointF(3, 3));
            painter.drawLine(centre + QPointF(-3, 3), centre + QPointF(3, -3));
        }
    }

    const HistoryStrip& m_strip;
};

HistoryStrip::HistoryStrip() {
    setObjectName("historyStrip");
    setAccessibleName("History of the method");
    setItemDelegate(new ChipDelegate(this));
    setFlow(LeftToRight);
    setFrameShape(NoFrame);
    setSelectionMode(NoSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAutoFillBackground(false);
    viewport()->setAttribute(Qt::WA_Hover);
    setFixedHeight(chipHeight(fontMetrics()) + horizontalScrollBar()->sizeHint().height());
    connect(this, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0 && hasFocus()) {
            emit placeChosen(m_events[row].place);
        }
    });
    connect(this, &QListWidget::clicked, this,
            [this](const QModelIndex& index) { emit placeChosen(m_events[index.row()].place); });
}

void HistoryStrip::setEvents(std::vector<HistoryEvent> events) {
    const QSignalBlocker notTheUser(this);
    clear();
    m_events = std::move(events);
    for (const HistoryEvent& event : m_events) {
        auto* chip = new QListWidgetItem(toQt(event.title + ", " + event.summary));
        chip->setToolTip(plainToolTip(toQt(event.title + '\n' + event.detail).replace(" · ", "\n")));
        addItem(chip);
    }
}

void HistoryStrip::setSelected(const Place& place) {
    const QSignalBlocker notTheUser(this);
    m_selected = place;
    if (currentRow() < 0 || (m_events[currentRow()].place != place && m_events[currentRow()].place.compilation)) {
        auto found = std::ranges::find(m_events, place, &HistoryEvent::place);
        if (found == m_events.end()) {
            found = std::ranges::find(m_events, place.compilation,
                                      [](const HistoryEvent& each) { return each.place.compilation; });
        }
        setCurrentRow(found == m_events.end() ? -1 : static_cast<int>(found - m_events.begin()));
    }
    if (const QRect chip = visualRect(currentIndex()); chip.left() < 0 || chip.right() > viewport()->width()) {
        scrollTo(currentIndex(), PositionAtCenter);
    }
    viewport()->update();
}

void HistoryStrip::resizeEvent(QResizeEvent* event) {
    QListWidget::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) {
        scrollTo(currentIndex(), PositionAtCenter);
    }
}

} // namespace jitlens
