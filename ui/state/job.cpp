#include <jitlens/model/error.h>
#include <jitlens/ui/job.h>

namespace jitlens {

void Job::launch(std::function<Delivery(const std::stop_token&)> work) {
    cancel();
    m_stop = {};
    ++m_workspace.m_jobCount;
    m_workspace.m_pool.start([workspace = &m_workspace, runs = m_workspace.runs(), stop = m_stop.get_token(),
                              work = std::move(work)]() mutable {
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
