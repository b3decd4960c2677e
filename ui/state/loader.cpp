#include "state/loader.h"

#include <jitlens/model/error.h>
#include <jitlens/model/load.h>
#include <jitlens/ui/widgets.h>

#include <QDir>
#include <QFileInfo>

#include <atomic>

namespace jitlens {

void Workspace::Loader::add(Batch batch) {
    m_batches.push_back(std::move(batch));
    if (m_batches.size() == 1) {
        startNext();
    }
}

void Workspace::Loader::cancel() {
    m_job.cancel();
    m_batches.clear();
    emit m_workspace.loadEnded();
}

void Workspace::Loader::startNext() {
    m_job.start([this, batch = m_batches.front()](const std::stop_token& stop) { return load(batch, stop); },
                [this](Result result) { finish(std::move(result)); });
}

Workspace::Loader::Result Workspace::Loader::load(const Batch& batch, const std::stop_token& stop) {
    Result result;
    for (std::size_t i = 0; i < batch.inputs.size(); ++i) {
        const std::filesystem::path& input = batch.inputs[i];
        const QString name = input == "-" ? "standard input" : QFileInfo(QDir::cleanPath(pathToQt(input))).fileName();
        std::atomic<int> shownPercent = -1;
        const auto progress = [&](double share) {
            const double overall = (static_cast<double>(i) + share) / static_cast<double>(batch.inputs.size());
            const int percent = static_cast<int>(overall * 100);
            if (shownPercent.exchange(percent) == percent) {
                return;
            }
            QMetaObject::invokeMethod(&m_workspace, [this, name, overall, stop] {
                if (!stop.stop_requested()) {
                    emit m_workspace.loadProgressed(name, overall);
                }
            });
        };
        progress(0);
        try {
            for (LabelledRun& run : loadRuns(input, {.stop = stop, .progress = progress})) {
                // A snapshot brings its own groups.
                run.group = batch.group == RunGroup::None ? run.group : batch.group;
                result.runs.push_back(std::move(run));
            }
            result.opened.push_back(input);
        } catch (const Error& error) {
            result.errors.emplace_back(error.what());
        } catch (const std::bad_alloc&) {
            result.errors.push_back(name.toStdString() + ": out of memory");
        } catch (const Cancelled&) {
            throw;
        } catch (const std::exception& error) {
            result.errors.push_back(name.toStdString() + ": " + error.what());
        }
    }
    return result;
}

void Workspace::Loader::finish(Result result) {
    m_batches.pop_front();
    if (!m_batches.empty()) {
        startNext();
    }
    m_workspace.addRuns(std::move(result.runs));
    for (const std::filesystem::path& input : result.opened) {
        emit m_workspace.opened(input);
    }
    for (const std::string& error : result.errors) {
        emit m_workspace.failed(toQt(error));
    }
    if (m_batches.empty()) {
        emit m_workspace.loadEnded();
    }
}

} // namespace jitlens
