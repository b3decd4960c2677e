#include "tables/column_layout.h"

#include <jitlens/ui/widgets.h>

#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>
#include <QSettings>
#include <QTreeView>

namespace jitlens {
namespace {

constexpr std::size_t sampledRows = 40;
constexpr int widestNatural = 520;
constexpr int widestProse = 1200;
constexpr int narrowestText = 110;
constexpr int widestKeptWhole = 150;
constexpr int narrowestTree = 280;

} // namespace

ColumnLayout::ColumnLayout(QTreeView& view, const TableModel& model, const CellDelegate& delegate, const QString& name,
                           std::vector<std::string> defaultKeys)
    : m_view(view), m_model(model), m_delegate(delegate), m_settingsKey("columns/" + name),
      m_defaultKeys(std::move(defaultKeys)) {
    const QSettings settings;
    m_chosenWidths = settings.value(m_settingsKey + "/widths").toMap();
    m_chosenVisibility = settings.value(m_settingsKey + "/shown").toMap();
    // The view may be resized before the next table is measured, and that may have other columns.
    QObject::connect(&model, &QAbstractItemModel::modelAboutToBeReset, &view, [this] { m_naturalWidths.clear(); });
    QObject::connect(view.header(), &QHeaderView::sectionResized, &view, [this](int section, int before, int now) {
        if (!m_adjusting && before > 0 && now > 0 && section < std::ssize(m_naturalWidths)) {
            m_chosenWidths[keyOf(section)] = now;
            remember();
        }
    });
}

QString ColumnLayout::keyOf(int section) const {
    return toQt(m_model.column(section).key);
}

void ColumnLayout::remember() const {
    QSettings settings;
    settings.setValue(m_settingsKey + "/widths", m_chosenWidths);
    settings.setValue(m_settingsKey + "/shown", m_chosenVisibility);
}

bool ColumnLayout::isShown(int section) const {
    const bool listed =
        m_defaultKeys.empty() || std::ranges::find(m_defaultKeys, m_model.column(section).key) != m_defaultKeys.end();
    // A column of nothing but dashes would take room from those that say something.
    return m_chosenVisibility.value(keyOf(section), listed && m_model.holdsAnything(section)).toBool();
}

int ColumnLayout::sampledWidth(int section) const {
    int width = 0;
    const auto measureRow = [&](const QModelIndex& index) {
        width = index.isValid() ? std::max(width, m_delegate.naturalWidth(index)) : width;
    };
    for (int row = 0; row < static_cast<int>(sampledRows / 2); ++row) {
        measureRow(m_model.index(row, section));
        // In a tree these are the rows below the first.
        measureRow(m_model.isTree() ? m_model.indexOf(static_cast<std::size_t>(row), section) : QModelIndex());
    }
    // The sample of a sparse column may hold nothing but dashes.
    measureRow(m_model.indexOf(m_model.longRow(section), section));
    const std::size_t rows = m_model.table().rowCount;
    for (std::size_t row = 0; row < rows; row += rows / sampledRows + 1) {
        measureRow(m_model.indexOf(rows - 1 - row, section));
    }
    // The sample may miss the longest number.
    const bool mayBeLonger = rows > sampledRows && m_model.holdsNumbers(section);
    return std::min(width + (mayBeLonger ? m_view.fontMetrics().horizontalAdvance('0') : 0),
                    m_model.column(section).style == ColumnStyle::Prose ? widestProse : widestNatural);
}

void ColumnLayout::measure() {
    const QScopedValueRollback adjusting(m_adjusting, true);
    m_naturalWidths.assign(m_model.columnCount(), 0);
    bool isFirst = true;
    for (int section = 0; section < m_model.columnCount(); ++section) {
        m_view.setColumnHidden(section, !isShown(section));
        if (isShown(section)) {
            if (std::exchange(isFirst, false)) {
                m_view.setTreePosition(section);
            }
            m_naturalWidths[section] = std::max(sampledWidth(section), m_view.header()->sectionSizeHint(section));
        }
    }
    fit();
}

int ColumnLayout::shorten(std::vector<int>& widths, const std::vector<int>& sections, int missing) const {
    std::vector<int> headings(widths.size());
    for (const int section : sections) {
        headings[section] = m_view.header()->sectionSizeHint(section);
    }
    // The column with the highest claim gives way first, and one with none never does.
    const auto claimOf = [&](int section) {
        const int width = widths[section];
        const bool isIndented = m_model.isTree() && section == m_view.treePosition();
        if (width <= std::max(narrowestText, headings[section])) {
            return 0;
        }
        if (m_naturalWidths[section] <= widestKeptWhole ||
            (isIndented && width <= std::min(m_view.viewport()->width() / 2, narrowestTree))) {
            return 1;
        }
        // Sentences wrap, and a method's name says most about its row.
        const ColumnStyle style = m_model.column(section).style;
        return style == ColumnStyle::Prose ? width / 2 : style == ColumnStyle::Method ? width * 2 / 3 : width;
    };
    int taken = 0;
    for (; taken < missing; ++taken) {
        const auto widest = std::ranges::max_element(sections, {}, claimOf);
        if (widest == sections.end() || claimOf(*widest) == 0) {
            break;
        }
        --widths[*widest];
    }
    return taken;
}

void ColumnLayout::fit() {
    const QScopedValueRollback adjusting(m_adjusting, true);
    std::vector<int> widths = m_naturalWidths;
    std::vector<int> elastic;
    for (int section = 0; section < std::ssize(widths); ++section) {
        const ColumnStyle style = m_model.column(section).style;
        const bool isLongText =
            style == ColumnStyle::Method || style == ColumnStyle::Prose ||
            (!m_model.holdsNumbers(section) &&
             (widths[section] > narrowestText || (section == m_view.treePosition() && style != ColumnStyle::Verdict)));
        if (widths[section] > 0 && m_chosenWidths.contains(keyOf(section))) {
            widths[section] = m_chosenWidths[keyOf(section)].toInt();
        } else if (widths[section] > 0 && isLongText) {
            elastic.push_back(section);
        }
    }
    int spare = m_view.viewport()->width() - std::reduce(widths.begin(), widths.end());
    if (elastic.empty() && spare > 0 && m_chosenWidths.isEmpty()) {
        for (int section = 0; section < std::ssize(widths); ++section) {
            elastic.push_back(section);
        }
    }
    spare += shorten(widths, elastic, -spare);
    // A table that scrolls sideways in any case gains nothing by cutting the names of its rows.
    if (const int names = m_view.treePosition(); spare < -narrowestText && std::ranges::count(elastic, names) > 0) {
        widths[names] = std::max(widths[names], std::min(m_naturalWidths[names], narrowestTree));
    }
    // Spare room goes to the texts by their width, and most to methods, which have parameters and a package to show.
    const auto weightOf = [&](int section) {
        return widths[section] * (m_model.column(section).style == ColumnStyle::Method ? 4 : 1);
    };
    int weights = std::transform_reduce(elastic.begin(), elastic.end(), 0, std::plus(), weightOf);
    for (const int section : elastic) {
        const int share = std::max(spare, 0) * weightOf(section) / std::max(weights, 1);
        weights -= weightOf(section);
        widths[section] += share;
        spare -= share;
    }
    for (int section = 0; section < std::ssize(widths); ++section) {
        if (widths[section] > 0) {
            m_view.setColumnWidth(section, widths[section]);
        }
    }
}

void ColumnLayout::widen(int section, int pixels) {
    m_view.setColumnWidth(section,
                          std::max(m_view.columnWidth(section) + pixels, m_view.header()->minimumSectionSize()));
    fit();
}

void ColumnLayout::addChoices(QMenu& menu) {
    const bool onlyOneShows = m_view.header()->count() - m_view.header()->hiddenSectionCount() == 1;
    for (int section = 0; section < m_model.columnCount(); ++section) {
        QAction* choice = menu.addAction(toQt(m_model.column(section).title).replace('&', "&&"), &m_view,
                                         [this, key = keyOf(section)](bool shown) {
                                             m_chosenVisibility[key] = shown;
                                             remember();
                                             measure();
                                         });
        choice->setCheckable(true);
        choice->setChecked(isShown(section));
        choice->setEnabled(!onlyOneShows || !isShown(section));
    }
    menu.addSeparator();
    menu.addAction("Reset columns", &m_view, [this] {
        m_chosenWidths.clear();
        m_chosenVisibility.clear();
        remember();
        measure();
    });
}

} // namespace jitlens
