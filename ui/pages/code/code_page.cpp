#include "compilation_view.h"
#include "frame_bar.h"
#include "pages/pages.h"
#include "paths_dialog.h"

#include <jitlens/model/method_index.h>
#include <jitlens/ui/widgets.h>

#include <QBoxLayout>
#include <QComboBox>
#include <QSettings>
#include <QToolButton>

namespace jitlens {
namespace {

constexpr const char* attSyntaxSetting = "code/attSyntax";

class CodePage : public Page {
public:
    explicit CodePage(Workspace& workspace) : Page(workspace, "code", "Code", Aspect::Selection | Aspect::CodePaths) {}

    bool canShow(const Run& run) const override { return !run.compilations.empty(); }

protected:
    void build() override {
        if (workspace().codePaths() == CodePaths()) {
            workspace().setCodePaths(rememberedCodePaths());
        }
        m_main = new CompilationView(workspace());
        m_main->setObjectName("mainCompilation");
        m_beside = new CompilationView(workspace());
        m_beside->setObjectName("besideCompilation");
        m_beside->hide();
        m_beside->frameBar()->hide();
        m_syntax = QSettings().value(attSyntaxSetting).toBool() ? AssemblySyntax::Att : AssemblySyntax::Intel;
        connectView(m_main, m_beside);
        connectView(m_beside, m_main);

        auto* grid = new QGridLayout(this);
        grid->setContentsMargins(12, 6, 12, 12);
        grid->setVerticalSpacing(6);
        grid->setHorizontalSpacing(12);
        m_toolRow = new QHBoxLayout;
        m_toolRow->setSpacing(4);
        addTools();
        grid->addLayout(m_toolRow, 0, 0, 1, 2);
        grid->addWidget(m_beside->frameBar(), 1, 1);
        grid->addWidget(m_main, 2, 0);
        grid->addWidget(m_beside, 2, 1);
        grid->setRowStretch(2, 1);
        m_grid = grid;
    }

    void refresh() override {
        const Place& place = workspace().selection();
        if (!m_session || m_session->run.get() != place.run || m_session->paths != workspace().codePaths()) {
            m_session = std::make_shared<CodeSession>(workspace().currentRun()->run, workspace().codePaths());
        } else if (place == m_place) {
            return;
        }
        if (place.run != m_place.run || place.method != m_place.method) {
            m_besideId = {};
        }
        const Place shown = place == m_place ? placeInFocus() : place;
        m_place = place;
        offerCompilations();
        openViews(shown);
    }

private:
    void addTools() {
        m_toolRow->addStretch();
        m_besideBox = new QComboBox;
        m_besideBox->setObjectName("besideBox");
        m_besideBox->setAccessibleName("Compilation to show beside this one");
        m_besideBox->setToolTip("Shows another compilation of this method beside this one");
        m_besideBox->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        connect(m_besideBox, &QComboBox::activated, this, [this](int index) {
            m_besideId = index == 0 ? CompilationId() : CompilationId(m_besideBox->itemData(index).toUInt());
            openViews(placeInFocus());
        });
        addPaneButton(CodePane::Source, "Source");
        addPaneButton(CodePane::Bytecode, "Bytecode");
        addPaneButton(CodePane::Machine, "Machine code");
        m_toolRow->addSpacing(8);
        m_toolRow->addWidget(m_besideBox);
        auto* paths = new QToolButton;
        paths->setObjectName("codePaths");
        paths->setText("Paths…");
        paths->setToolTip("Where classes and sources are looked for");
        connect(paths, &QToolButton::clicked, this, &CodePage::editPaths);
        m_toolRow->addWidget(paths);
    }

    void addPaneButton(CodePane pane, const QString& title) {
        auto* button = new QToolButton;
        button->setObjectName("show" + QString(title).remove(' '));
        button->setText(title);
        button->setToolTip("Shows or hides this pane");
        button->setCheckable(true);
        button->setChecked(true);
        connect(button, &QToolButton::toggled, this, [this, pane, button](bool shown) {
            if (std::ranges::none_of(m_paneButtons, &QToolButton::isChecked)) {
                button->setChecked(true);
                return;
            }
            m_main->setPaneShown(pane, shown);
            m_beside->setPaneShown(pane, shown);
        });
        m_paneButtons.push_back(button);
        m_toolRow->addWidget(button);
    }

    void connectView(CompilationView* view, CompilationView* other) {
        connect(view, &CompilationView::pathsWanted, this, &CodePage::editPaths);
        connect(view, &CompilationView::syntaxChosen, this, [this](AssemblySyntax syntax) {
            m_syntax = syntax;
            QSettings().setValue(attSyntaxSetting, syntax == AssemblySyntax::Att);
            openViews(placeInFocus());
        });
        connect(view, &CompilationView::moved, this, [this, view, other] {
            if (m_besideId) {
                other->follow(*view);
            }
            // The workspace learns of the frame but not of each line, so that Back retraces steps in and out.
            m_place.frame = m_main->focus().frame;
            m_place.bci = {};
            m_place.topic = Topic::Code;
            workspace().select(m_place);
        });
    }

    Place placeInFocus() const {
        Place place = m_place;
        place.frame = m_main->focus().frame;
        place.bci = m_main->focus().bcis.empty() ? MaybeInt() : m_main->focus().bcis.front();
        return place;
    }

    void offerCompilations() {
        m_besideBox->clear();
        m_besideBox->addItem("Compare with…");
        if (m_place.method && m_place.compilation) {
            for (const CompilationId id : run().index<MethodHistories>().of(m_place.method)) {
                if (id != m_place.compilation && run().compilations[id].began()) {
                    m_besideBox->addItem(compilationCaption(run().compilations[id]), id.index());
                }
            }
        }
        const int index = m_besideId ? m_besideBox->findData(m_besideId.index()) : -1;
        m_besideId = index < 0 ? CompilationId() : m_besideId;
        m_besideBox->setCurrentIndex(std::max(index, 0));
        m_besideBox->setEnabled(m_besideBox->count() > 1);
    }

    void openViews(const Place& place) {
        const bool two(m_besideId);
        m_besideBox->setItemText(0, two ? "No comparison" : "Compare with…");
        // Alone, a compilation's frames share the row of tools, which leaves more room for code.
        m_toolRow->removeWidget(m_main->frameBar());
        m_grid->removeWidget(m_main->frameBar());
        if (two) {
            m_grid->addWidget(m_main->frameBar(), 1, 0);
        } else {
            m_toolRow->insertWidget(0, m_main->frameBar(), 1);
        }
        m_grid->addWidget(m_main, 2, 0, 1, two ? 1 : 2);
        m_grid->setColumnStretch(0, 1);
        m_grid->setColumnStretch(1, 1);
        m_beside->setVisible(two);
        m_beside->frameBar()->setVisible(two);

        m_main->open(m_session, place, m_syntax);
        if (two) {
            m_beside->open(m_session, {place.run, place.method, m_besideId}, m_syntax);
            m_beside->follow(*m_main);
        }
    }

    void editPaths() {
        auto* dialog = new PathsDialog(workspace().codePaths(), this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QDialog::accepted, this, [this, dialog] {
            // The same paths may hold other files by now.
            m_session.reset();
            workspace().setCodePaths(dialog->paths());
            rememberCodePaths(dialog->paths());
            invalidate();
        });
        dialog->open();
    }

    QGridLayout* m_grid = nullptr;
    QBoxLayout* m_toolRow = nullptr;
    QComboBox* m_besideBox = nullptr;
    std::vector<QToolButton*> m_paneButtons;
    CompilationView* m_main = nullptr;
    CompilationView* m_beside = nullptr;

    std::shared_ptr<CodeSession> m_session;
    Place m_place; ///< the workspace's selection, as last seen or set
    CompilationId m_besideId;
    AssemblySyntax m_syntax = AssemblySyntax::Intel;
};

} // namespace

std::unique_ptr<Page> makeCodePage(Workspace& workspace) {
    return std::make_unique<CodePage>(workspace);
}

} // namespace jitlens
