#pragma once

#include <jitlens/model/record.h>
#include <jitlens/ui/job.h>

#include <QDialog>
#include <QTimer>

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QSpinBox;

namespace jitlens {

/// Runs a Java command with the flags that make it log, shows its output, and opens what it leaves.
class RecordDialog : public QDialog {
    Q_OBJECT

public:
    RecordDialog(Workspace& workspace, QWidget* parent);

    /// Closing stops the program; what it has logged is still opened.
    void reject() override;

private:
    struct Session;
    struct Ending {
        RecordResult result;
        std::string instructions;
        std::string failure;
    };

    QWidget* makeForm();
    RecordRequest request() const;
    void start();
    void stop();
    void showOutput();
    void finish(const Ending& ending, const std::filesystem::path& folder);
    void updateButtons();

    Workspace& m_workspace;
    QWidget* m_form = nullptr;
    QLineEdit* m_command = nullptr;
    QLineEdit* m_workingFolder = nullptr;
    QLineEdit* m_folder = nullptr;
    QLineEdit* m_assembly = nullptr;
    QSpinBox* m_runs = nullptr;
    QPlainTextEdit* m_output = nullptr;
    QLabel* m_status = nullptr;
    QPushButton* m_start = nullptr;
    QPushButton* m_stop = nullptr;
    QTimer m_outputTimer;
    std::shared_ptr<Session> m_session; ///< null unless a recording is under way
    Job m_job;
};

} // namespace jitlens
