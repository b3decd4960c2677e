#include <jitlens/model/error.h>
#include <jitlens/ui/job.h>

#include <future>

namespace jitlens {

void Job::runToEnd(Workspace& workspace, std::function<QString()> work) {
    launch(workspace, {}, [&workspace, work = std::move(work)](const std::stop_token& /*stop*/) -> Delivery {
        return [&workspace, news = work()] { emit workspace.announced(news); };
    });
}

void Job::onWindowThread(Workspace& workspace, const std::function<void()>& task) {
    std::packaged_task<void()> packaged(task);
    std::future<void> outcome = packaged.get_future();
    QMetaObject::invokeMethod(
        &workspace, [&packaged] { packaged(); }, Qt::BlockingQueuedConnection);
    outcome.get();
}

void Job::launch(Workspace& owner, const std::stop_token& stop, std::function<Delivery(const std::stop_token&)> work) {
    ++owner.m_jobCount;
    owner.m_pool.start([workspace = &owner, runs = owner.runs(), stop, work = std::move(work)]() mutable {
        Delivery delivery = [] {};
        try {
            if (!stop.stop_requested()) {
                delivery = work(stop);
            }
        } catch (const Cancelled&) {
            // Whoever asked for the stop expects no result.
        } catch (const std::exception& error) {
            delivery = [workspace, message = QString::fromUtf8(error.what())] { emit workspace->failed(message); };
        }
        QMetaObject::invokeMethod(workspace, [workspace, stop, runs = std::move(runs), delivery = std::move(delivery)] {
            if (!stop.stop_requested()) {
                delivery();
            }
            if (--workspace->m_jobCount == 0) {
                emit workspace->becameIdle();
            }
        });
    });
}

} // namespace jitlens
