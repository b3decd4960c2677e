#pragma once

#include <jitlens/model/compare.h>
#include <jitlens/ui/workspace.h>

#include <QWidget>

namespace jitlens {

class Card;
class ChartPane;
class TablePane;

/// One method on both sides of a comparison: its inlining trees merged, its histories and its node curves.
class ChangeDetails : public QWidget {
public:
    explicit ChangeDetails(Workspace& workspace);

    /// Where one of the places is empty, that side's best code for the other's method stands in.
    void showPlaces(const Comparison& comparison, Place base, Place next);

private:
    void showTree(const Comparison& comparison, const Place& base, const Place& next);
    void showCharts(const Comparison& comparison, const Place& subject);

    TablePane* m_tree;
    Card* m_treeCard;
    ChartPane* m_histories;
    ChartPane* m_nodes;
};

} // namespace jitlens
