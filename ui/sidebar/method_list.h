#pragma once

#include <jitlens/ui/job.h>
#include <jitlens/ui/page.h>

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace jitlens {

class TablePane;

/// The filter's controls, and the tree of the methods that pass.
class MethodList : public Page {
public:
    explicit MethodList(Workspace& workspace);

    bool canShow(const Run& run) const override { return !run.compilations.empty(); }
    void focusSearch();

protected:
    void build() override;
    void refresh() override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLayout* makeFilterControls();
    void applyControls();
    void showFilter();
    void revealSelection();
    void lead(const Place& place);

    QLineEdit* m_search = nullptr;
    QComboBox* m_tier = nullptr;
    QCheckBox* m_hideJdk = nullptr;
    TablePane* m_tree = nullptr;
    Job m_job;
    std::optional<std::uint64_t> m_treeRevision;
};

} // namespace jitlens
