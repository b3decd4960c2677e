#include "tables/row_actions.h"

#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QLineEdit>

namespace jitlens {

TablePane::TablePane(Workspace& workspace, const QString& name) : TablePane(workspace, name, Options()) {}

TablePane::TablePane(Workspace& workspace, const QString& name, Options options)
    : m_workspace(workspace), m_options(std::move(options)),
      m_model(new TableModel(m_options.columns, m_options.topRows, this)),
      m_view(new RowView(*m_model, name, m_options)), m_notice(new Notice), m_note(new Notice(Qt::Horizontal)) {
    setObjectName(name);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    if (m_options.searchable) {
        layout->addWidget(makeSearchBox());
    }
    layout->addWidget(m_view, 1);
    layout->addWidget(m_notice, 1);
    layout->addWidget(m_note);
    if (m_options.topRows > 0) {
        layout->addStretch();
    }
    m_notice->hide();
    m_note->hide();
    setFocusProxy(m_view);
    connectView();
}

QWidget* TablePane::makeSearchBox() {
    m_search = new QLineEdit;
    m_search->setObjectName(objectName() + "Search");
    m_search->setPlaceholderText("Search these rows");
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setClearButtonEnabled(true);
    // Queued, so that keys typed during a slow search cost one more search and not one each.
    const auto search = [this, searched = std::string()]() mutable {
        const std::string text = m_search->text().trimmed().toStdString();
        if (text != std::exchange(searched, text)) {
            m_model->setSearch(text);
            showRows();
        }
    };
    connect(m_search, &QLineEdit::textChanged, this, search, Qt::QueuedConnection);
    return m_search;
}

void TablePane::connectView() {
    addRowActions(*m_view, *m_model, m_workspace);
    connect(m_view, &RowView::followed, this, &TablePane::activate);
    connect(m_view, &RowView::entered, this,
            [this](const QModelIndex& index) { emit rowHovered(TableModel::rowOf(index)); });
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (index.isValid()) {
            emit currentRowChanged(TableModel::rowOf(index));
        }
    });
}

void TablePane::activate(const QModelIndex& index) {
    const Place place = m_model->placeOf(index);
    const QModelIndex first = index.siblingAtColumn(0);
    if (!place && m_model->hasChildren(first)) {
        m_view->setExpanded(first, !m_view->isExpanded(first));
    }
    emit rowActivated(TableModel::rowOf(index));
    if (m_options.lead != Lead::Never) {
        m_workspace.goTo(place);
    }
}

void TablePane::setTable(Table table, std::function<std::string(std::size_t row)> explain) {
    m_view->setAccessibleName(toQt(table.title));
    m_model->setTable(std::move(table), std::move(explain));
    showRows();
}

void TablePane::showRows() {
    const Table& shown = table();
    const bool hasRows = m_model->shownRowCount() > 0;
    if (shown.rowCount > 0) {
        m_notice->setNotice({"No row holds this text."});
    } else if (shown.notRecorded) {
        m_notice->setNotice(*shown.notRecorded);
    } else if (!shown.note.empty()) {
        m_notice->setNotice({shown.note});
    } else {
        m_notice->setNotice({m_workspace.filter() != Filter() ? "None passes the filter."
                             : shown.title.empty()            ? "There are none."
                                                              : shown.title + ": there are none."});
    }
    NotRecorded note = shown.notRecorded.value_or(NotRecorded());
    note.sentence.insert(0, shown.note.empty() || note.sentence.empty() ? shown.note : shown.note + ' ');
    m_note->setNotice(note);
    m_note->setVisible(hasRows && !note.sentence.empty());
    m_notice->setVisible(!hasRows);
    m_view->setVisible(hasRows);
    if (m_search != nullptr) {
        m_search->setVisible(shown.rowCount > 0);
    }
    m_view->showRows();
}

const Table& TablePane::table() const {
    return m_model->table();
}

void TablePane::expand(int levels) {
    m_view->expandToDepth(levels - 1);
}

std::optional<std::size_t> TablePane::currentRow() const {
    const QModelIndex index = m_view->currentIndex();
    return index.isValid() ? std::optional(TableModel::rowOf(index)) : std::nullopt;
}

void TablePane::setCurrentRow(std::size_t row) {
    m_view->makeCurrent(row);
}

bool TablePane::setCurrentPlace(const std::function<bool(const Place&)>& test) {
    for (std::size_t row = 0; table().place && row < table().rowCount; ++row) {
        if (test(table().place(row)) && m_model->indexOf(row).isValid()) {
            setCurrentRow(row);
            return true;
        }
    }
    m_view->selectionModel()->clear();
    return false;
}

} // namespace jitlens
