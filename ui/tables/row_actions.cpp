#include "tables/row_actions.h"

#include "tables/glossary.h"
#include "tables/row_order.h"
#include "widgets/saving.h"

#include <jitlens/model/method_names.h>
#include <jitlens/model/output.h>
#include <jitlens/ui/widgets.h>

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QMenu>
#include <QToolTip>

namespace jitlens {
namespace {

class RowActions : public QObject {
public:
    RowActions(RowView& view, const TableModel& model, Workspace& workspace)
        : QObject(&view), m_view(view), m_model(model), m_workspace(workspace) {
        m_columnActions = {
            addAction("Next column", Qt::CTRL | Qt::Key_Right, [this] { m_view.stepColumn(1); }),
            addAction("Previous column", Qt::CTRL | Qt::Key_Left, [this] { m_view.stepColumn(-1); }),
            addAction("Widen this column", Qt::CTRL | Qt::SHIFT | Qt::Key_Right, [this] { m_view.resizeColumn(1); }),
            addAction("Narrow this column", Qt::CTRL | Qt::SHIFT | Qt::Key_Left, [this] { m_view.resizeColumn(-1); })};
        addAction("Explain this row", Qt::SHIFT | Qt::Key_F1, &RowActions::explainRow);
        addAction("Copy rows", QKeySequence::Copy, &RowActions::copyRows);
        m_copyPattern =
            addAction("Copy as CompileCommand pattern", Qt::CTRL | Qt::SHIFT | Qt::Key_C, &RowActions::copyPattern);
        view.addAction("Export as JSON…", this, [this] { exportTable("table.json"); });
        view.addAction("Export as CSV…", this, [this] { exportTable("table.csv"); });
        view.setContextMenuPolicy(Qt::CustomContextMenu);
        view.header()->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(&view, &QWidget::customContextMenuRequested, this, &RowActions::showRowMenu);
        connect(view.header(), &QWidget::customContextMenuRequested, this, [this](const QPoint& position) {
            QMenu* menu = makeMenu();
            m_view.columns().addChoices(*menu);
            menu->popup(m_view.header()->mapToGlobal(position));
        });
    }

private:
    template <class Slot>
    QAction* addAction(const QString& text, const QKeySequence& key, Slot slot) {
        QAction* action = m_view.addAction(text, key, this, slot);
        action->setShortcutContext(Qt::WidgetShortcut);
        return action;
    }

    QMenu* makeMenu() const {
        auto* menu = new QMenu(&m_view);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        return menu;
    }

    void showRowMenu(const QPoint& position) {
        QMenu* menu = makeMenu();
        const Place method = currentMethod();
        if (method.method) {
            const QString name = toQt(method.run->index<MethodNames>().brief(method.method)).replace('&', "&&");
            menu->addAction("Go to " + name, this, [this, method] { m_workspace.goTo(method); });
            menu->addSeparator();
        }
        for (QAction* action : m_view.actions()) {
            if ((action != m_copyPattern || method.method) && !m_columnActions.contains(action)) {
                menu->addAction(action);
            }
        }
        menu->addSeparator();
        if (m_model.isTree()) {
            menu->addAction("Expand all", &m_view, &QTreeView::expandAll);
            menu->addAction("Collapse all", &m_view, &QTreeView::collapseAll);
        }
        addSortChoices(*menu->addMenu("Sort by"));
        QMenu* columns = menu->addMenu("Columns");
        m_view.columns().addChoices(*columns);
        columns->addActions(m_columnActions);
        menu->popup(m_view.viewport()->mapToGlobal(position));
    }

    void addSortChoices(QMenu& menu) {
        for (const int section : m_view.shownSections()) {
            menu.addAction(toQt(m_model.column(section).title).replace('&', "&&"), this,
                           [this, section] { emit m_view.header()->sectionClicked(section); });
        }
    }

    /// The method named in the current cell, or else that of the row's place.
    Place currentMethod() const {
        const QModelIndex index = m_view.currentIndex();
        const Place place = m_model.placeOf(index);
        const Run* run = place ? place.run : m_workspace.selection().run;
        if (!index.isValid() || m_workspace.find(run) == nullptr) {
            return {};
        }
        if (m_model.column(index.column()).style == ColumnStyle::Method) {
            const Cell name = m_model.cell(index);
            const auto& names = run->index<MethodNames>();
            if (names.full(place.method) != name.text()) {
                for (const MethodId method : run->methods.ids()) {
                    if (names.full(method) == name.text()) {
                        return Place::of(*run, method);
                    }
                }
            }
        }
        return Place::of(*run, place.method);
    }

    /// What the mouse finds in the tooltips of the row's cells and of their headings.
    void explainRow() {
        const QModelIndex row = m_view.currentIndex();
        if (!row.isValid()) {
            return;
        }
        // More would not fit on a small screen.
        constexpr std::ptrdiff_t mostCells = 10;
        const std::vector<int> shown = m_view.shownSections();
        const std::ptrdiff_t count = std::min(std::ssize(shown), mostCells);
        const auto first = std::min(std::ranges::lower_bound(shown, row.column()), shown.end() - count);
        QStringList lines;
        for (const int section : std::span(first, first + count)) {
            const Column& column = m_model.column(section);
            const QString meaning = toQt(meaningOf(column));
            lines += toQt(column.title) + ": " + row.siblingAtColumn(section).data().toString() +
                     (meaning.isEmpty() ? QString() : '\n' + meaning);
        }
        lines += row.data(Qt::WhatsThisRole).toString();
        QToolTip::showText(m_view.viewport()->mapToGlobal(m_view.visualRect(row).bottomLeft()),
                           plainToolTip(lines.join("\n\n").trimmed()), &m_view);
    }

    void copyPattern() {
        if (const Place place = currentMethod(); place.method) {
            const QString pattern = toQt(compileCommandPattern(*place.run, place.method));
            QApplication::clipboard()->setText(pattern);
            emit m_workspace.announced("Copied " + pattern);
        }
    }

    void copyRows() {
        std::vector<bool> selected(m_model.table().rowCount);
        for (const QItemSelectionRange& range : m_view.selectionModel()->selection()) {
            for (int row = range.top(); row <= range.bottom(); ++row) {
                selected[TableModel::rowOf(m_model.index(row, 0, range.parent()))] = true;
            }
        }
        const std::vector<int> sections = m_view.shownSections();
        std::string text;
        std::int64_t count = 0;
        for (const std::uint32_t row : m_model.rowsInOrder()) {
            if (!selected[row]) {
                continue;
            }
            text.append(2 * static_cast<std::size_t>(m_model.depthOf(row)), ' ');
            for (const int section : sections) {
                const Column& column = m_model.column(section);
                text += printable(displayText(column.cell(row), column.unit));
                text += section == sections.back() ? '\n' : '\t';
            }
            ++count;
        }
        if (count > 0) {
            QApplication::clipboard()->setText(toQt(text));
            emit m_workspace.announced("Copied " + toQt(formatCount(count, "row")));
        }
    }

    void exportTable(const QString& suggestedName) {
        saveAs(m_workspace, m_view, "Export the table", suggestedName,
               [table = withRows(m_model.table(), m_model.rowsInOrder()),
                runs = m_workspace.runs()](const std::filesystem::path& path) {
                   const bool isJson = pathToQt(path).endsWith(".json", Qt::CaseInsensitive);
                   writeFile(path, runs, [&](const TextSink& sink) {
                       TableWriter writer(isJson ? TableFormat::Json : TableFormat::Csv, sink);
                       writer.write(table);
                       writer.finish();
                   });
               });
    }

    RowView& m_view;
    const TableModel& m_model;
    Workspace& m_workspace;

    QAction* m_copyPattern = nullptr;
    QList<QAction*> m_columnActions;
};

} // namespace

void addRowActions(RowView& view, const TableModel& model, Workspace& workspace) {
    new RowActions(view, model, workspace);
}

} // namespace jitlens
