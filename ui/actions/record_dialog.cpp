#include "actions/record_dialog.h"

#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFontDatabase>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProcess>
#include <QPushButton>
#include <QSpinBox>
#include <QStringDecoder>

#include <mutex>

namespace jitlens {
namespace {

QLineEdit* makeRecordField(const QString& name, const QString& placeholder = {}) {
    auto* const field = new QLineEdit;
    field->setObjectName(name);
    field->setPlaceholderText(placeholder);
    return field;
}

void addFolderRow(QFormLayout& form, const QString& title, QLineEdit* field) {
    auto* const choose = new QPushButton("Choose…");
    choose->setAutoDefault(false);
    QObject::connect(choose, &QPushButton::clicked, field, [field] {
        const QString folder = QFileDialog::getExistingDirectory(field, {}, field->text());
        field->setText(folder.isEmpty() ? field->text() : QDir::toNativeSeparators(folder));
    });
    auto* const row = new QHBoxLayout;
    row->addWidget(field);
    row->addWidget(choose);
    auto* const label = new QLabel(title);
    label->setBuddy(field);
    form.addRow(label, row);
}

/// The name with the first number that no folder has yet, in place of any that it ends in.
QString unusedFolderName(const QDir& parent, QString name) {
    while (!name.isEmpty() && (name.back().isDigit() || name.back() == '-')) {
        name.chop(1);
    }
    int number = 1;
    while (parent.exists(name + '-' + QString::number(number))) {
        ++number;
    }
    return name + '-' + QString::number(number);
}

} // namespace

/// What the window's thread shares with the one that waits for the program.
struct RecordDialog::Session {
    void append(std::string_view text) {
        // Only the end of a flood of output is shown.
        constexpr std::size_t mostBytes = 32U << 10U;
        const std::scoped_lock lock(mutex);
        output += text;
        output.erase(0, output.size() - std::min(output.size(), mostBytes));
    }

    std::atomic<RecordWish> wish = RecordWish::GoOn;
    std::mutex mutex;
    std::string output;
    QStringDecoder decoder{QStringDecoder::System};
};

RecordDialog::RecordDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent), m_workspace(workspace), m_job(workspace) {
    constexpr int linesKept = 2000;
    setWindowTitle("Record a Java program");
    m_form = makeForm();
    m_output = new QPlainTextEdit;
    m_output->setObjectName("output");
    m_output->setReadOnly(true);
    m_output->setMaximumBlockCount(linesKept);
    m_output->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_output->setPlaceholderText("The program's output appears here.");
    m_status = makeLabel("jitlens adds the flags that make this JVM log, and changes no compiler or collector.");
    m_status->setObjectName("status");

    auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    m_stop = buttons->addButton("&Stop", QDialogButtonBox::ActionRole);
    m_stop->setObjectName("stop");
    m_start = buttons->addButton("&Record", QDialogButtonBox::AcceptRole);
    m_start->setObjectName("start");
    m_start->setDefault(true);

    auto* const layout = new QVBoxLayout(this);
    layout->addWidget(m_form);
    layout->addWidget(m_output, 1);
    layout->addWidget(m_status);
    layout->addWidget(buttons);
    resize(720, 480);

    connect(buttons, &QDialogButtonBox::accepted, this, &RecordDialog::start);
    connect(buttons, &QDialogButtonBox::rejected, this, &RecordDialog::reject);
    connect(m_stop, &QPushButton::clicked, this, &RecordDialog::stop);
    connect(m_command, &QLineEdit::textChanged, this, &RecordDialog::updateButtons);
    connect(m_folder, &QLineEdit::textChanged, this, &RecordDialog::updateButtons);
    connect(&m_outputTimer, &QTimer::timeout, this, &RecordDialog::showOutput);
    updateButtons();
}

QWidget* RecordDialog::makeForm() {
    constexpr int mostRuns = 100;
    m_command = makeRecordField("command", "java -jar app.jar");
    m_command->setToolTip("No shell reads this. Put double quotes around an argument with blanks.");
    m_workingFolder = makeRecordField("workingFolder");
    m_workingFolder->setText(QDir::toNativeSeparators(QDir::currentPath()));
    m_folder = makeRecordField("folder");
    m_folder->setText(unusedFolderName(QDir::current(), "recording"));
    m_folder->setToolTip("A new or empty folder, counted from the one that the program runs in.");
    m_assembly = makeRecordField("assembly", "Optional, as in java.util.HashMap::put*");
    m_runs = new QSpinBox;
    m_runs->setObjectName("runs");
    m_runs->setRange(1, mostRuns);
    m_runs->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);

    auto* const widget = new QWidget;
    auto* const form = new QFormLayout(widget);
    form->setContentsMargins({});
    form->addRow("C&ommand", m_command);
    addFolderRow(*form, "Run &in", m_workingFolder);
    addFolderRow(*form, "Save &logs to", m_folder);
    form->addRow("&Machine code of", m_assembly);
    form->addRow("R&uns", m_runs);
    return widget;
}

RecordRequest RecordDialog::request() const {
    const auto wordsOf = [](const QLineEdit* field) {
        std::vector<std::string> words;
        for (const QString& word : QProcess::splitCommand(field->text())) {
            words.push_back(word.toStdString());
        }
        return words;
    };
    const std::filesystem::path workingFolder = pathFromQt(m_workingFolder->text());
    return {workingFolder / pathFromQt(m_folder->text()), wordsOf(m_command), workingFolder, m_runs->value(),
            wordsOf(m_assembly)};
}

void RecordDialog::start() {
    constexpr int outputIntervalMs = 100;
    if (!QDir(m_workingFolder->text()).exists()) {
        m_status->setText(m_workingFolder->text() + ": no such folder");
        return;
    }
    const RecordRequest wanted = request();
    m_session = std::make_shared<Session>();
    m_output->clear();
    m_status->setText("Recording…");
    m_outputTimer.start(outputIntervalMs);
    updateButtons();

    const auto work = [wanted, session = m_session](const std::stop_token& abandoned) {
        RecordHooks hooks;
        hooks.output = [&](std::string_view text) { session->append(text); };
        hooks.note = [&](std::string_view text) { session->append("jitlens: " + std::string(text) + '\n'); };
        hooks.wish = [&] { return abandoned.stop_requested() ? RecordWish::Kill : session->wish.load(); };
        try {
            const std::optional<Launcher> launcher = launcherOf(wanted.command);
            return launcher ? Ending{.instructions = launcherInstructions(*launcher, wanted)}
                            : Ending{.result = record(wanted, hooks)};
        } catch (const std::runtime_error& error) {
            return Ending{.failure = error.what()};
        }
    };
    m_job.start(work, [this, folder = wanted.folder](const Ending& ending) { finish(ending, folder); });
}

/// A JVM that is asked to end completes its log, so it is killed only at the second press.
void RecordDialog::stop() {
    m_session->wish = m_session->wish == RecordWish::GoOn ? RecordWish::Terminate : RecordWish::Kill;
    m_status->setText("Waiting for the program to end…");
    updateButtons();
}

void RecordDialog::reject() {
    if (m_session && m_session->wish == RecordWish::GoOn) {
        stop();
    }
    QDialog::reject();
}

void RecordDialog::showOutput() {
    std::unique_lock lock(m_session->mutex);
    const QByteArray bytes = QByteArray::fromStdString(std::exchange(m_session->output, {}));
    lock.unlock();
    if (!bytes.isEmpty()) {
        m_output->moveCursor(QTextCursor::End);
        m_output->insertPlainText(m_session->decoder(bytes));
        m_output->ensureCursorVisible();
    }
}

void RecordDialog::finish(const Ending& ending, const std::filesystem::path& folder) {
    m_outputTimer.stop();
    showOutput();
    const bool stopped = std::exchange(m_session, nullptr)->wish != RecordWish::GoOn;
    updateButtons();
    const RecordResult& result = ending.result;
    if (!ending.failure.empty()) {
        m_status->setText(toQt(ending.failure));
    } else if (!ending.instructions.empty()) {
        m_output->setPlainText(toQt(ending.instructions));
        m_status->setText("Nothing was run: this command starts JVMs of its own, which need these flags.");
    } else if (result.runs == 0) {
        m_status->setText(QString("The JVM left no log, and ended with status %1.").arg(result.status));
    } else {
        const bool failed = result.status != 0 && !stopped;
        m_status->setText("Recorded " + toQt(formatCount(result.runs, "run")) + '.' +
                          (failed ? QString(" The program ended with status %1.").arg(result.status) : QString()));
        m_folder->setText(unusedFolderName(QDir(m_workingFolder->text()), m_folder->text()));
        m_workspace.open({folder});
        // The output of a program that failed stays on show.
        setVisible(failed && isVisible());
    }
}

void RecordDialog::updateButtons() {
    m_form->setEnabled(!m_session);
    m_start->setEnabled(!m_session && !m_command->text().trimmed().isEmpty() && !m_folder->text().isEmpty());
    m_stop->setEnabled(m_session != nullptr);
    m_stop->setText(m_session && m_session->wish != RecordWish::GoOn ? "&Kill" : "&Stop");
}

} // namespace jitlens
