#pragma once

#include <jitlens/model/query.h>

#include <QFrame>
#include <QLabel>

class QBoxLayout;
class QGridLayout;

class QSplitter;
class QToolButton;

// The small parts from which pages are made, so that they all look alike.
namespace jitlens {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
/// Bytes that are no UTF-8 are replaced, so open a file by its path and not by this text.
inline QString pathToQt(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
inline std::filesystem::path pathFromQt(const QString& path) {
    return path.toStdU16String();
}

/// The text in lines that suit a tooltip. Unlike Qt's wrapping, it also breaks a name that is longer than a line.
QString inShortLines(const QString& text);
/// Text as a tooltip that wraps, and in which "<init>" is no markup. Empty for empty text.
QString plainToolTip(const QString& text);

enum class TextRole : std::uint8_t { Body, Muted, Heading, Title };

/// A label that never takes its text for markup. Body and Muted wrap.
QLabel* makeLabel(const QString& text, TextRole role = TextRole::Body);

/// The text with a line break before each JVM flag that wrapping at this width would split at its hyphen.
QString withWholeFlags(QString text, const QFontMetrics& metrics, int width);

/// Plain sentences that wrap, keep JVM flags whole, and can be selected.
class Sentences : public QLabel {
public:
    explicit Sentences(QPalette::ColorRole colour = QPalette::WindowText);
    void setSentences(const QString& text);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QString m_sentences;
};

/// A flat button that shows only a sign, such as "✕". `meaning` is its tooltip and accessible name.
QToolButton* makeSignButton(const QString& sign, const QString& meaning);

/// Fills a rounded rectangle and draws its outline, the shape of every card, tile and field.
void drawPanel(QPainter& painter, const QRect& rect, const QColor& fill, const QColor& outline, double radius = 8);

/// A top-to-bottom layout on `page`, with the margins and spacing of all pages.
QBoxLayout* makePageLayout(QWidget* page);
/// The same, for content that may be taller than the window: the page scrolls.
QBoxLayout* makeScrollingPageLayout(QWidget* page);

/// Scrolls the areas around the widget to this part of it. The top wins if not all of it fits.
void scrollIntoView(const QWidget& widget, const QRect& part);

/// A splitter whose position is remembered under `name`. Each part comes with its share of the room.
QSplitter* makeSplitter(const QString& name, Qt::Orientation orientation,
                        std::initializer_list<std::pair<QWidget*, int>> parts);

/// A rounded panel around a table, a chart or any widget. An empty title takes no room, as for a chart with its own.
class Card : public QFrame {
    Q_OBJECT

public:
    Card(const QString& title, QWidget* content);

    void setTitle(const QString& title);
    /// Adds a control at the right of the title.
    void addControl(QWidget* control);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* m_title;
    QBoxLayout* m_header;
};

struct Figure {
    QString title;
    QString value;
    QString help; ///< the term in plain words
    Place place;  ///< optional: where a click leads
};

/// Key figures as tiles, in as many rows as the width calls for.
class FigureTiles : public QWidget {
    Q_OBJECT

public:
    FigureTiles();

    void setFigures(const std::vector<Figure>& figures);
    QSize minimumSizeHint() const override;

signals:
    void placeClicked(const jitlens::Place& place);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();

    QGridLayout* m_grid;
    std::vector<QWidget*> m_tiles;
    int m_columns = 0;
};

/// One centred sentence in place of missing content, with the JVM flags that would record it ready to copy.
class Notice : public QWidget {
    Q_OBJECT

public:
    /// Horizontal is one line, to go beside content that is only partly missing.
    explicit Notice(Qt::Orientation orientation = Qt::Vertical);

    void setNotice(const NotRecorded& why);

private:
    Sentences* m_sentence;
    QLabel* m_flags;
    QWidget* m_copy;
    Qt::Orientation m_orientation;
};

} // namespace jitlens
