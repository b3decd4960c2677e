#pragma once

#include <jitlens/model/table.h>

#include <QWidget>

namespace jitlens {

class Sentences;

/// The sentences of one row of a table, under its headline.
class RowDetails : public QWidget {
public:
    /// Both name columns by their keys.
    RowDetails(std::string headline, std::vector<std::string> sentences);

    /// Takes the height of the table's longest row, so that the page stays still from one row to the next.
    void makeRoomFor(const Table& table);
    void setRow(const Table& table, std::size_t row);
    std::string textOf(const Table& table, std::size_t row) const;

    QSize sizeHint() const override { return {fontMetrics().averageCharWidth() * 80, 0}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Texts {
        QString headline;
        QString sentences;
    };

    Texts textsOf(const Table& table, std::size_t row) const;
    void placeLabels();

    std::string m_headline;
    std::vector<std::string> m_sentences;
    Texts m_longest;
    Sentences* m_headlineLabel;
    Sentences* m_sentencesLabel;
};

} // namespace jitlens
