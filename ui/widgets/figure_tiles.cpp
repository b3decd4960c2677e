#include <jitlens/ui/widgets.h>

#include <QAbstractButton>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>

namespace jitlens {
namespace {

constexpr int tileSpacing = 10;

class Tile : public QAbstractButton {
public:
    explicit Tile(const Figure& figure) : m_leads(static_cast<bool>(figure.place)) {
        setObjectName(figure.title);
        setAccessibleName(figure.title + ": " + figure.value);
        setToolTip(plainToolTip(figure.help));
        setAttribute(Qt::WA_Hover, m_leads);
        setFocusPolicy(Qt::TabFocus);
        setCursor(m_leads ? Qt::PointingHandCursor : Qt::ArrowCursor);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(12, 8, 8, 8);
        layout->setSpacing(0);
        QLabel* title = makeLabel(figure.title, TextRole::Muted);
        title->setWordWrap(false);
        layout->addWidget(title);
        layout->addWidget(makeLabel(figure.value, TextRole::Title));
    }

    QSize sizeHint() const override { return layout()->sizeHint(); }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter ? click()
                                                                        : QAbstractButton::keyPressEvent(event);
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const bool isLit = hasFocus() || (m_leads && underMouse());
        drawPanel(painter, rect(), palette().color(QPalette::Base),
                  palette().color(isLit ? QPalette::Highlight : QPalette::Mid));
    }

private:
    bool m_leads;
};

} // namespace

FigureTiles::FigureTiles() : m_grid(new QGridLayout(this)) {
    m_grid->setContentsMargins({});
    m_grid->setSpacing(tileSpacing);
    m_grid->setSizeConstraint(QLayout::SetNoConstraint);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void FigureTiles::setFigures(const std::vector<Figure>& figures) {
    qDeleteAll(std::exchange(m_tiles, {}));
    for (const Figure& figure : figures) {
        auto* tile = new Tile(figure);
        if (figure.place) {
            connect(tile, &Tile::clicked, this, [this, place = figure.place] { emit placeClicked(place); });
        }
        m_tiles.push_back(tile);
    }
    m_columns = 0;
    arrange();
}

QSize FigureTiles::minimumSizeHint() const {
    return {0, m_grid->minimumSize().height()};
}

void FigureTiles::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void FigureTiles::arrange() {
    const int count = static_cast<int>(m_tiles.size());
    if (count == 0) {
        return;
    }
    int widest = 0;
    for (const QWidget* tile : m_tiles) {
        widest = std::max(widest, tile->sizeHint().width());
    }
    const int fitting = std::max(1, (width() + tileSpacing) / (widest + tileSpacing));
    const int rows = (count + fitting - 1) / fitting;
    const int columns = (count + rows - 1) / rows;
    if (columns == std::exchange(m_columns, columns)) {
        return;
    }
    for (int i = 0; i < count; ++i) {
        m_grid->removeWidget(m_tiles[i]);
        m_grid->addWidget(m_tiles[i], i / columns, i % columns);
        m_tiles[i]->show();
    }
    for (int column = 0; column < m_grid->columnCount(); ++column) {
        m_grid->setColumnStretch(column, column < columns ? 1 : 0);
    }
    updateGeometry();
}

} // namespace jitlens
