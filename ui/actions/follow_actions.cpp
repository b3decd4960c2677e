#include "actions/actions.h"

#include <jitlens/model/error.h>
#include <jitlens/model/follow.h>
#include <jitlens/ui/job.h>
#include <jitlens/ui/widgets.h>

#include <QMenu>
#include <QTimer>

namespace jitlens {
namespace {

/// Keeps every open run up to date with the files that its JVM is still writing.
class Following : public QObject {
public:
    Following(Workspace& workspace, QObject* parent) : QObject(parent), m_workspace(workspace), m_job(workspace) {
        m_timer.setInterval(std::chrono::seconds(1));
        connect(&m_timer, &QTimer::timeout, this, &Following::poll);
        connect(&workspace, &Workspace::changed, this, [this](Aspects aspects) {
            if (aspects.testFlag(Aspect::Runs)) {
                matchOpenRuns();
            }
        });
        matchOpenRuns();
    }

    void setEnabled(bool enabled) { enabled ? m_timer.start() : m_timer.stop(); }

private:
    struct Followed {
        RunPtr run;
        std::shared_ptr<RunFollower> follower; ///< null if there is nothing to follow
        RunFollower::News news;
        std::string failure;
    };

    void matchOpenRuns() {
        std::erase_if(m_followed, [this](const auto& each) { return m_workspace.find(each.first) == nullptr; });
        for (const LabelledRun& open : m_workspace.runs()) {
            if (!m_followed.contains(open.run.get())) {
                m_followed[open.run.get()] = {open.run, RunFollower::of(open.run)};
            }
        }
    }

    void poll() {
        std::vector<Followed> due;
        for (const auto& [run, followed] : m_followed) {
            if (followed.follower) {
                due.push_back(followed);
            }
        }
        if (m_polling || due.empty()) {
            return;
        }
        m_polling = true;
        const auto readNews = [due](const std::stop_token& stop) {
            std::vector<Followed> polled = due;
            for (Followed& each : polled) {
                try {
                    each.news = each.follower->poll({.stop = stop});
                } catch (const Error& error) {
                    each.failure = error.what();
                }
            }
            return polled;
        };
        m_job.start(readNews, [this](std::vector<Followed> polled) {
            m_polling = false;
            std::ranges::for_each(polled, [this](Followed& each) { apply(each); });
        });
    }

    void apply(Followed& polled) {
        const auto entry = m_followed.find(polled.run.get());
        if (entry == m_followed.end()) { // closed meanwhile
            return;
        }
        if (polled.news.run) {
            m_followed[polled.news.run.get()] = {polled.news.run, polled.follower};
            m_workspace.replaceRun(polled.run.get(), polled.news.run);
        } else if (!polled.news.successors.empty()) {
            entry->second.follower = nullptr;
            const QString label = toQt(polled.news.successors.front().label);
            m_workspace.addRuns(std::move(polled.news.successors));
            emit m_workspace.announced(QString("%1 was overwritten by a new run").arg(label));
        } else if (!polled.failure.empty()) {
            entry->second.follower = nullptr;
            emit m_workspace.failed(QString("Stopped following: %1").arg(toQt(polled.failure)));
        }
    }

    Workspace& m_workspace;
    Job m_job;
    QTimer m_timer;
    std::map<const Run*, Followed> m_followed;
    bool m_polling = false;
};

} // namespace

void addFollowActions(QMenu& menu, Workspace& workspace, QWidget& window) {
    auto* following = new Following(workspace, &window);
    QAction* follow = menu.addAction("Follow Running &JVMs");
    follow->setToolTip("Read what a JVM adds to an open log, once a second");
    follow->setCheckable(true);
    QObject::connect(follow, &QAction::toggled, following, &Following::setEnabled);
    follow->setChecked(true);
}

} // namespace jitlens
