#pragma once

#include <jitlens/model/query.h>

#include <QDialog>

class QPlainTextEdit;

namespace jitlens {

/// The paths last chosen in the window, in this or an earlier session.
CodePaths rememberedCodePaths();
void rememberCodePaths(const CodePaths& paths);

/// Edits where classes and sources are looked for.
class PathsDialog : public QDialog {
public:
    PathsDialog(const CodePaths& paths, QWidget* parent);

    CodePaths paths() const;

private:
    QPlainTextEdit* addList(const QString& name, const QString& title, const QString& help,
                            const std::vector<std::filesystem::path>& paths);

    QPlainTextEdit* m_classpath = nullptr;
    QPlainTextEdit* m_sources = nullptr;
};

} // namespace jitlens
