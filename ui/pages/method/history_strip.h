#pragma once

#include <jitlens/model/method_history.h>

#include <QListWidget>

namespace jitlens {

/// A method's history from left to right, one chip for each event.
class HistoryStrip : public QListWidget {
    Q_OBJECT

public:
    HistoryStrip();

    void setEvents(std::vector<HistoryEvent> events);
    /// Marks the selected compilation, and brings it into sight.
    void setSelected(const Place& place);

signals:
    void placeChosen(const jitlens::Place& place);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    class ChipDelegate;

    std::vector<HistoryEvent> m_events;
    Place m_selected;
};

} // namespace jitlens
