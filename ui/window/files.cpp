#include "window/files.h"

#include <jitlens/ui/widgets.h>

#include <QApplication>
#include <QFileDialog>
#include <QSettings>

namespace jitlens {
namespace {

constexpr const char* recentKey = "recentInputs";
constexpr qsizetype mostRecentInputs = 8;

QString dataFolder() {
    return QApplication::applicationDirPath() + "/../share/jitlens";
}

QString lastFolder() {
    const QFileInfoList recent = recentInputs();
    return recent.isEmpty() ? QString() : recent.front().absolutePath();
}

} // namespace

void askForFiles(Workspace& workspace, QWidget& window) {
    std::vector<std::filesystem::path> inputs;
    for (const QString& name : QFileDialog::getOpenFileNames(&window, "Open logs or snapshots", lastFolder())) {
        inputs.push_back(pathFromQt(name));
    }
    workspace.open(std::move(inputs));
}

void askForFolder(Workspace& workspace, QWidget& window) {
    const QString name = QFileDialog::getExistingDirectory(&window, "Open a folder of logs", lastFolder());
    if (!name.isEmpty()) {
        workspace.open({pathFromQt(name)});
    }
}

QFileInfoList recentInputs() {
    QFileInfoList inputs;
    for (const QString& path : QSettings().value(recentKey).toStringList()) {
        if (QFileInfo::exists(path)) {
            inputs.emplace_back(path);
        }
    }
    return inputs;
}

void rememberInput(const std::filesystem::path& input) {
    const QFileInfo file(QDir::cleanPath(pathToQt(input)));
    // Standard input and pipes cannot be read again.
    if (!file.isFile() && !file.isDir()) {
        return;
    }
    QSettings settings;
    QStringList paths = settings.value(recentKey).toStringList();
    paths.removeAll(file.absoluteFilePath());
    paths.prepend(file.absoluteFilePath());
    settings.setValue(recentKey, paths.mid(0, mostRecentInputs));
}

void forgetRecentInputs() {
    QSettings().remove(recentKey);
}

QFileInfoList exampleInputs() {
    return QDir(dataFolder() + "/examples").entryInfoList(QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name);
}

QIcon programIcon() {
    return QIcon(dataFolder() + "/icons/jitlens.svg");
}

} // namespace jitlens
