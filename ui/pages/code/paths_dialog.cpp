#include "paths_dialog.h"

#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>

namespace jitlens {
namespace {

constexpr const char* classpathSetting = "code/classpath";
constexpr const char* sourcesSetting = "code/sources";

/// One to a line, or as a class path is written. They are remembered, so they must not depend on the current folder.
std::vector<std::filesystem::path> pathsIn(const QPlainTextEdit& list) {
    std::vector<std::filesystem::path> paths;
    for (const QString& line : list.toPlainText().replace(QDir::listSeparator(), '\n').split('\n')) {
        QString path = line.trimmed();
        if (path.startsWith("~/")) {
            path.replace(0, 1, QDir::homePath());
        }
        if (!path.isEmpty()) {
            paths.push_back(pathFromQt(QFileInfo(path).absoluteFilePath()));
        }
    }
    return paths;
}

std::vector<std::filesystem::path> readPaths(const char* key) {
    std::vector<std::filesystem::path> paths;
    std::ranges::transform(QSettings().value(key).toStringList(), std::back_inserter(paths), pathFromQt);
    return paths;
}

void writePaths(const char* key, const std::vector<std::filesystem::path>& paths) {
    QStringList list;
    std::ranges::transform(paths, std::back_inserter(list), pathToQt);
    QSettings().setValue(key, list);
}

} // namespace

CodePaths rememberedCodePaths() {
    return {readPaths(classpathSetting), readPaths(sourcesSetting)};
}

void rememberCodePaths(const CodePaths& paths) {
    writePaths(classpathSetting, paths.classpath);
    writePaths(sourcesSetting, paths.sources);
}

PathsDialog::PathsDialog(const CodePaths& paths, QWidget* parent) : QDialog(parent) {
    setWindowTitle("Classes and sources");
    auto* layout = new QVBoxLayout(this);
    m_classpath = addList("classpath", "Classes",
                          "Folders, jars, or lib/* for a folder's jars, one to a line. Folders are searched at any "
                          "depth, so your project's folder is enough for its classes and its sources.",
                          paths.classpath);
    m_sources = addList("sources", "Sources",
                        "More folders, source jars or a src.zip. The JDK's own classes and sources need no entry.",
                        paths.sources);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    layout->addWidget(buttons);
    resize(640, 440);
}

CodePaths PathsDialog::paths() const {
    return {pathsIn(*m_classpath), pathsIn(*m_sources)};
}

QPlainTextEdit* PathsDialog::addList(const QString& name, const QString& title, const QString& help,
                                     const std::vector<std::filesystem::path>& paths) {
    auto* list = new QPlainTextEdit;
    list->setObjectName(name);
    list->setAccessibleName(title);
    list->setLineWrapMode(QPlainTextEdit::NoWrap);
    list->setTabChangesFocus(true);
    for (const std::filesystem::path& path : paths) {
        list->appendPlainText(pathToQt(path));
    }
    auto* addFolder = new QPushButton("Add folder…");
    connect(addFolder, &QPushButton::clicked, this, [this, list] {
        if (const QString folder = QFileDialog::getExistingDirectory(this, "Add a folder"); !folder.isEmpty()) {
            list->appendPlainText(folder);
        }
    });
    auto* addJars = new QPushButton("Add jars…");
    connect(addJars, &QPushButton::clicked, this, [this, list] {
        for (const QString& jar : QFileDialog::getOpenFileNames(this, "Add jars", {}, "Archives (*.jar *.war *.zip)")) {
            list->appendPlainText(jar);
        }
    });

    auto* header = new QHBoxLayout;
    header->addWidget(makeLabel(title, TextRole::Heading), 1);
    for (QPushButton* button : {addFolder, addJars}) {
        button->setAutoDefault(false);
        header->addWidget(button);
    }
    auto* column = static_cast<QBoxLayout*>(layout());
    column->addLayout(header);
    column->addWidget(makeLabel(help, TextRole::Muted));
    column->addWidget(list, 1);
    return list;
}

} // namespace jitlens
