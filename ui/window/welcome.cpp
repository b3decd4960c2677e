#include "window/welcome.h"

#include "window/files.h"

#include <jitlens/model/views.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QTabWidget>

namespace jitlens {
namespace {

constexpr int welcomeWidth = 720;

QWidget* makeInputList(const QString& title, const QFileInfoList& inputs, Workspace& workspace) {
    auto* list = new QListWidget;
    list->setObjectName(title.toLower());
    list->setAccessibleName(title);
    list->setFrameShape(QFrame::NoFrame);
    list->setContentsMargins(3, 0, 0, 0);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setTextElideMode(Qt::ElideMiddle);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->viewport()->setCursor(Qt::PointingHandCursor);
    const int rowHeight = list->fontMetrics().height() + 8;
    for (const QFileInfo& input : inputs) {
        auto* item = new QListWidgetItem(input.fileName(), list);
        item->setToolTip(plainToolTip(input.absoluteFilePath()));
        item->setSizeHint({0, rowHeight});
        item->setForeground(list->palette().link());
    }
    list->setMinimumHeight(rowHeight * static_cast<int>(inputs.size()));
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    // One click may be reported as both, and a double click twice over.
    const auto open = [&workspace, inputs](const QModelIndex& index) {
        if (!workspace.isBusy()) {
            workspace.open({pathFromQt(inputs[index.row()].filePath())});
        }
    };
    QObject::connect(list, &QListWidget::clicked, list, open);
    QObject::connect(list, &QListWidget::activated, list, open);
    return new Card(title, list);
}

QLayout* makeMasthead() {
    auto* icon = new QLabel;
    icon->setPixmap(programIcon().pixmap(QSize(64, 64), icon->devicePixelRatio()));
    QLabel* name = makeLabel("jitlens", TextRole::Title);
    QFont font = name->font();
    font.setPointSizeF(font.pointSizeF() * 1.5);
    name->setFont(font);
    name->setIndent(2);
    auto* words = new QVBoxLayout;
    words->setSpacing(0);
    words->addStretch();
    words->addWidget(name);
    words->addWidget(makeLabel("See what a JVM compiled, inlined, threw away and compiled again.", TextRole::Muted));
    words->addStretch();
    auto* masthead = new QHBoxLayout;
    masthead->addWidget(icon);

    masthead->addLayout(words, 1);
    return masthead;
}

} // namespace

QWidget* makeRecordingHelp() {
    auto* tabs = new QTabWidget;
    tabs->setAccessibleName("Kinds of log");
    // Each table knows the flags that would fill it.
    const Run nothing;
    for (const auto& [title, table] :
         {std::pair("Compilations", "compilations"), std::pair("Graal's metrics", "metrics"),
          std::pair("G1 refinement", "refinement")}) {
        auto* notice = new Notice;
        notice->setNotice({"Start the JVM with these flags, and open what it writes.",
                           tableView(table).make(nothing, {}).notRecorded.value_or(NotRecorded()).flags});
        tabs->addTab(notice, title);
    }
    return new Card("Record a log", tabs);
}

bool Welcome::event(QEvent* event) {
    // The recent files change while it is hidden, and the colour of its links with the theme.
    if ((event->type() == QEvent::Show && !event->spontaneous()) ||
        (event->type() == QEvent::PaletteChange && isVisible())) {
        QMetaObject::invokeMethod(this, &Welcome::renew,
                                  event->type() == QEvent::Show ? Qt::DirectConnection : Qt::QueuedConnection);
    }
    return QWidget::event(event);
}

void Welcome::renew() {
    if (layout() == nullptr) {
        (new QVBoxLayout(this))->setContentsMargins({});
    }
    delete m_content;
    m_content = makeContent();
    layout()->addWidget(m_content);
    m_content->show();
}

QWidget* Welcome::makeContent() {
    auto* openFiles = new QPushButton("Open logs…");
    auto* openFolder = new QPushButton("Open a folder…");
    connect(openFiles, &QPushButton::clicked, this, [this] { askForFiles(m_workspace, *window()); });
    connect(openFolder, &QPushButton::clicked, this, [this] { askForFolder(m_workspace, *window()); });
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(openFiles);
    buttons->addWidget(openFolder);
    buttons->addWidget(makeLabel("or drop files and folders on this window.", TextRole::Muted), 1);

    auto* lists = new QHBoxLayout;
    for (const auto& [title, inputs] : {std::pair("Recent", recentInputs()), std::pair("Examples", exampleInputs())}) {
        if (!inputs.isEmpty()) {
            lists->addWidget(makeInputList(title, inputs, m_workspace), 1);
        }
    }

    auto* column = new QWidget;
    column->setMaximumWidth(welcomeWidth);
    QBoxLayout* parts = makePageLayout(column);
    parts->setSpacing(14);
    parts->addLayout(makeMasthead());
    parts->addLayout(buttons);
    parts->addLayout(lists);
    parts->addWidget(makeRecordingHelp());

    auto* centred = new QHBoxLayout;
    centred->addStretch();
    centred->addWidget(column, 1);
    centred->addStretch();
    auto* content = new QWidget;
    content->setAccessibleName("Welcome");
    QBoxLayout* page = makeScrollingPageLayout(content);
    page->addStretch(2);
    page->addLayout(centred);
    page->addStretch(3);
    return content;
}

} // namespace jitlens
