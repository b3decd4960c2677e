#include "pages/method/method_tab.h"

#include <jitlens/model/error.h>
#include <jitlens/model/load.h>
#include <jitlens/ui/job.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QFontDatabase>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace jitlens {
namespace {

/// The text, or why it cannot be had.
using LogText = std::variant<QString, NotRecorded>;

LogText logTextOf(const Place& place) {
    if (!place.compilation) {
        return whyNoCompilation(place);
    }
    const SourceSpan& span = place.run->compilations[place.compilation].log;
    if (span.length == 0) {
        return NotRecorded{"The logs hold no text of their own for this compilation."};
    }
    try {
        return toQt(readSourceText(*place.run, span));
    } catch (const Error& error) {
        return NotRecorded{error.what()};
    }
}

class LogTab : public Page {
public:
    explicit LogTab(Workspace& workspace) : Page(workspace, "log", "Raw log", Aspect::Selection), m_job(workspace) {}

    bool canShow(const Run& run) const override {
        return std::ranges::any_of(run.compilations, [](const Compilation& each) { return each.log.length > 0; });
    }

protected:
    void build() override {
        m_search = new QLineEdit;
        m_search->setObjectName("logSearch");
        m_search->setAccessibleName("Find in the text");
        m_search->setPlaceholderText("Find in the text; Enter finds the next");
        connect(m_search, &QLineEdit::textEdited, this, [this] { findFrom(m_text->textCursor().selectionStart()); });
        connect(m_search, &QLineEdit::returnPressed, this, [this] { findFrom(m_text->textCursor().selectionEnd()); });
        m_text = new QPlainTextEdit;
        m_text->setObjectName("logText");
        m_text->setAccessibleName("The compilation as it stands in the log");
        m_text->setReadOnly(true);
        m_text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
        m_text->setFrameShape(QFrame::NoFrame);
        m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
        m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        m_notice = new Notice;
        m_notice->hide();

        auto* content = new QWidget;
        auto* layout = new QVBoxLayout(content);
        layout->setContentsMargins({});
        layout->addWidget(m_search);
        layout->addWidget(m_text, 1);
        layout->addWidget(m_notice, 1);
        makePageLayout(this)->addWidget(new Card({}, content));
    }

    void refresh() override {
        m_job.start([place = workspace().selection()](const std::stop_token&) { return logTextOf(place); },
                    [this](const LogText& result) { showText(result); });
    }

private:
    void showText(const LogText& result) {
        const auto* text = std::get_if<QString>(&result);
        if (text == nullptr) {
            m_notice->setNotice(std::get<NotRecorded>(result));
        } else if (*text != m_text->toPlainText()) {
            m_text->setPlainText(*text);
        }
        m_notice->setVisible(text == nullptr);
        m_search->setVisible(text != nullptr);
        m_text->setVisible(text != nullptr);
    }

    void findFrom(int position) {
        const QTextDocument& document = *m_text->document();
        QTextCursor found = document.find(m_search->text(), position);
        found = found.isNull() ? document.find(m_search->text()) : found;
        m_text->setTextCursor(found.isNull() ? QTextCursor(m_text->document()) : found);
    }

    Job m_job;
    QLineEdit* m_search = nullptr;
    QPlainTextEdit* m_text = nullptr;
    Notice* m_notice = nullptr;
};

} // namespace

std::unique_ptr<Page> makeLogTab(Workspace& workspace) {
    return std::make_unique<LogTab>(workspace);
}

} // namespace jitlens
